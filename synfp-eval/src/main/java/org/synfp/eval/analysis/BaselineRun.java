package org.synfp.eval.analysis;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.encoding.support.Json;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.format.ReportFormat;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.ErrorRateDifference;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.PairedBootstrap;

/** An earlier run on the same pairs, to which a new one is compared. */
record BaselineRun(String matcher, String digest, RawScores results) {
  static BaselineRun read(Path reportPath, ComparisonPlan plan) throws IOException {
    PairGenerator protocol = plan.protocol();
    Path file =
        Files.isDirectory(reportPath) ? reportPath.resolve(ReportFormat.JSON_FILE) : reportPath;
    Json json = Json.read(file);
    try {
      json.checkFormat(ReportFormat.VERSION);
      String baselineProtocol = json.get("protocol").asText();
      long pairCount =
          json.get("genuinePairs").asLong(0, Integer.MAX_VALUE)
              + json.get("impostorPairs").asLong(0, Integer.MAX_VALUE);
      RawScores results =
          new RawScores(plan.prints(), plan.pairs(), json.get("higherIsBetter").asBoolean());
      int expectedCount = plan.selectAttempts(results).pairs.size();
      if (!baselineProtocol.equals(protocol.getLabel()) || pairCount != expectedCount) {
        throw new IOException(
            "%s: the baseline has %s pairs of protocol %s, and this run %s of %s; they must be the same"
                .formatted(file, pairCount, baselineProtocol, expectedCount, protocol.getLabel()));
      }
      if (protocol == PairGenerator.MULTI_TOUCH) {
        long touchCount = json.get("enrolledTouches").asLong(1, Integer.MAX_VALUE);
        checkArgument(
            touchCount == plan.touchCount(),
            "it enrols %s touches, and this run %s",
            touchCount,
            plan.touchCount());
      }
      ScoreReader.read(file.resolveSibling(ScoreFileWriter.SCORES_FILE), results);
      results.inputFiles.addAll(List.of(file, file.resolveSibling(ScoreFileWriter.SCORES_FILE)));
      return new BaselineRun(
          json.get("matcher").asText(), json.get("digest").asText(), plan.selectAttempts(results));
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": cannot be a baseline: " + e.getMessage(), e);
    }
  }

  /** The primary metric is first: the rank-1 miss rate in a 1:N protocol, and otherwise the EER. */
  BaselineComparison compareWith(ScoredRun currentRun, PairGenerator protocol) {
    // A digest of images is not comparable with a digest of templates.
    boolean comparable =
        !digest.isEmpty() && getDigestPrefix(digest).equals(getDigestPrefix(currentRun.digest()));
    checkArgument(
        !comparable || digest.equals(currentRun.digest()),
        "the baseline was computed on different prints with the same names, for example from"
            + " another seed or release");
    List<ErrorRateDifference> differences = new ArrayList<>();
    if (protocol.isIdentification()) {
      differences.add(
          PairedBootstrap.compareMissRates(
              "Misses at rank 1",
              new IdentificationCalculator(results).collectRankOneTrials(),
              new IdentificationCalculator(currentRun.results()).collectRankOneTrials()));
    }
    differences.addAll(
        PairedBootstrap.compareVerificationRates(
            results.computeDetCurve(ResultSubgroup.ALL.pairs()),
            currentRun.results().computeDetCurve(ResultSubgroup.ALL.pairs()),
            VerificationMetrics.FMRS));
    if (hasFailedPair(results) || hasFailedPair(currentRun.results())) {
      differences.add(
          PairedBootstrap.compareMissRates(
              BaselineComparison.FAILED_PAIRS_MEASURE,
              collectSuccessTrials(results),
              collectSuccessTrials(currentRun.results())));
    }
    return new BaselineComparison(matcher, List.copyOf(differences));
  }

  private static boolean hasFailedPair(RawScores results) {
    return results.scores.stream().anyMatch(Double::isNaN);
  }

  private static ComparisonTrials collectSuccessTrials(RawScores results) {
    return results.collectTrials(
        ResultSubgroup.ALL.pairs(),
        pair -> Double.isNaN(results.scores.get(pair)) ? Double.NaN : 0);
  }

  private static String getDigestPrefix(String digest) {
    return digest.substring(0, digest.indexOf(':') + 1);
  }
}
