package org.synfp.eval.analysis;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;
import org.synfp.eval.statistics.ComparisonTrials;

/**
 * The match rates of rebuilt images with their own originals ({@code type1}) and with other
 * impressions ({@code type2}), and of mated {@code originals}.
 *
 * @param missingCount the number of originals without a rebuilt image
 */
public record ReconstructionResult(
    ScoredRun scored,
    List<Provenance> provenance,
    double threshold,
    Rate type1,
    Rate type2,
    Rate originals,
    int missingCount) {
  public static ReconstructionResult of(PairScorer pairScorer, PrintSet rebuilt, PrintSet originals)
      throws IOException {
    Map<String, PrintHandle> unpairedByName = new HashMap<>();
    rebuilt.getAll().forEach(print -> unpairedByName.put(print.name(), print));
    List<PrintHandle> rebuiltHandles = new ArrayList<>();
    int[] rebuiltIndices = new int[originals.size()];
    for (int i = 0; i < rebuiltIndices.length; i++) {
      PrintHandle original = originals.get(i);
      PrintHandle rebuiltPrint = unpairedByName.remove(original.name());
      rebuiltIndices[i] = rebuiltPrint == null ? -1 : originals.size() + rebuiltHandles.size();
      if (rebuiltPrint != null) {
        rebuiltHandles.add(
            new PrintHandle(
                "rebuilt/" + rebuiltPrint.name(), original.finger(), null, rebuiltPrint.source()));
      }
    }
    // The further impressions of a rebuilt finger, such as 101_1-2, belong to neither rate.
    Set<String> names =
        originals.getAll().stream().map(PrintHandle::name).collect(Collectors.toSet());
    unpairedByName.keySet().removeIf(name -> names.contains(name.replaceFirst("-[0-9]+$", "")));
    checkArgument(
        unpairedByName.isEmpty(),
        "there is no original named %s",
        unpairedByName.keySet().stream().sorted().findFirst().orElse(""));
    ScoredRun scored =
        pairScorer.scorePairs(
            originals.concat(rebuiltHandles),
            hasThreshold -> createPairs(originals, rebuiltIndices, hasThreshold),
            null);
    return computeRates(
        scored, originals, rebuiltIndices, originals.size() - rebuiltHandles.size());
  }

  private static ReconstructionResult computeRates(
      ScoredRun scored, PrintSet originalPrints, int[] rebuiltIndices, int missingCount)
      throws IOException {
    scored.results().checkAnySuccess();
    double threshold = scored.threshold().orElseThrow();
    RawScores results = scored.results();
    int trialCount =
        originalPrints.getPrintIndicesByFinger().stream()
            .mapToInt(finger -> finger.size() * finger.size())
            .sum();
    ComparisonTrials.Builder type1Trials = ComparisonTrials.builder(originalPrints.size());
    ComparisonTrials.Builder type2Trials =
        ComparisonTrials.builder(trialCount - originalPrints.size());
    for (int print = 0; print < originalPrints.size(); print++) {
      int finger = originalPrints.getFingerIndex(print);
      for (int original : originalPrints.getPrintIndicesByFinger().get(finger)) {
        double score =
            rebuiltIndices[print] < 0
                ? Double.NaN
                : results.getSimilarity(results.pairs.indexOf(original, rebuiltIndices[print]));
        (original == print ? type1Trials : type2Trials).add(score, finger, finger);
      }
    }
    double minSimilarity = results.higherIsBetter ? threshold : -threshold;
    Rate type1 = type1Trials.build().computeMatchRate(minSimilarity);
    Rate type2 = type2Trials.build().computeMatchRate(minSimilarity);
    Rate originals =
        results
            .collectTrials(p -> results.pairs.getCandidate(p) < originalPrints.size())
            .computeMatchRate(minSimilarity);
    return new ReconstructionResult(
        scored,
        ProvenanceResolver.findAll(results.prints),
        threshold,
        type1,
        type2,
        originals,
        missingCount);
  }

  private static ComparisonPairs createPairs(
      PrintSet originals, int[] rebuiltIndices, boolean hasThreshold) {
    checkArgument(hasThreshold, "the matcher has no default threshold, so one must be specified");
    return ComparisonPairs.of(
        sink -> {
          PairGenerator.addMatedPairs(originals, sink);
          for (int print = 0; print < rebuiltIndices.length; print++) {
            int rebuiltIndex = rebuiltIndices[print];
            if (rebuiltIndex >= 0) {
              originals
                  .getPrintIndicesByFinger()
                  .get(originals.getFingerIndex(print))
                  .forEach(o -> sink.add(o, rebuiltIndex));
            }
          }
        });
  }
}
