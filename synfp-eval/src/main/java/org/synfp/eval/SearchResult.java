package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.eval.analysis.ProbeRanking;
import org.synfp.eval.analysis.ScoreHistogram;
import org.synfp.eval.engine.FailureLog;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.report.SearchReport;
import org.synfp.eval.statistics.ConfidenceIntervals;

/**
 * The result of a {@link GallerySearch}. Its size is independent of the gallery size, and it is
 * serializable, for transfer between the machines of one job.
 *
 * @param matcher the matcher's name
 * @param input a description of the matcher's input
 * @param higherIsBetter whether scores are similarities, and not distances
 * @param threshold the worst score that is a match; NaN if neither user nor matcher specifies one
 * @param gallery the number of gallery entries
 * @param failedToEnrol the number of those that the matcher failed to enrol
 * @param probes the non-mated probes, followed by the mated ones
 * @param nonMatedScoreCounts the number of the non-mated probes' comparisons at each score, negated
 *     if lower is better, and rounded up by at most 0.1%
 * @param failureDetails the first few causes of the matcher's failures, in alphabetical order
 * @param provenance what generated the prints, and the limitations of rates on them
 */
public record SearchResult(
    String matcher,
    String input,
    boolean higherIsBetter,
    double threshold,
    long gallery,
    long failedToEnrol,
    List<ProbeResult> probes,
    Map<Double, Long> nonMatedScoreCounts,
    List<MatcherFailure> failureDetails,
    List<Provenance> provenance)
    implements ReportableResult, Serializable {
  /** Copies the collections. */
  public SearchResult {
    probes = List.copyOf(probes);
    nonMatedScoreCounts = ImmutableSortedMap.copyOf(nonMatedScoreCounts);
    provenance = List.copyOf(provenance);
    failureDetails = FailureLog.mergeFailures(failureDetails);
  }

  /** The causes in {@link #failureDetails}. */
  public List<String> failures() {
    return failureDetails.stream().map(MatcherFailure::cause).distinct().toList();
  }

  /**
   * Collects the scores of a run whose first {@code probeCount} prints are probes, of which the
   * first {@code nonMatedCount} are non-mated.
   */
  static SearchResult of(
      ScoredRun scored, int nonMatedCount, int probeCount, List<Provenance> provenance) {
    RawScores results = scored.results();
    double threshold = scored.threshold().orElse(Double.NaN);
    double minSimilarity = results.higherIsBetter ? threshold : -threshold;
    int printCount = results.prints.size();
    return new SearchResult(
        scored.matcher(),
        scored.input(),
        results.higherIsBetter,
        threshold,
        printCount - probeCount,
        IntStream.range(probeCount, printCount)
            .filter(entry -> results.failedToEnrol[entry])
            .count(),
        IntStream.range(0, probeCount)
            .mapToObj(
                probe ->
                    ProbeRanking.collectScores(
                        results, probe, probe >= nonMatedCount, minSimilarity))
            .toList(),
        ScoreHistogram.countScores(results, nonMatedCount),
        results.listFailures(),
        provenance);
  }

  /**
   * Merges the result of the same search in another partition of the gallery. The operation is
   * commutative.
   *
   * @throws IllegalArgumentException if {@code other} has different probes, or a different matcher
   *     or threshold
   */
  public SearchResult plus(SearchResult other) {
    checkArgument(
        listProbeNames().equals(other.listProbeNames())
            && matcher.equals(other.matcher)
            && Double.compare(threshold, other.threshold) == 0
            && (input.equals(other.input) || gallery == 0 || other.gallery == 0),
        "the results are of different searches");
    return new SearchResult(
        matcher,
        gallery == 0 ? other.input : input, // An empty partition cannot determine the input type.
        higherIsBetter,
        threshold,
        gallery + other.gallery,
        failedToEnrol + other.failedToEnrol,
        Streams.zip(
                probes.stream(),
                other.probes.stream(),
                (a, b) -> ProbeRanking.mergeResults(a, b, higherIsBetter))
            .toList(),
        ScoreHistogram.mergeCounts(nonMatedScoreCounts, other.nonMatedScoreCounts),
        Stream.concat(failureDetails.stream(), other.failureDetails.stream()).toList(),
        provenance);
  }

  /**
   * The fraction of the non-mated probes' scores that match. Without a threshold it has no trials.
   */
  public Rate fmr() {
    return computeNonMatedRate(ProbeResult::matches, ProbeResult::scored);
  }

  /**
   * The fraction of non-mated probes that match any entry. A probe without a match is excluded if
   * one of its comparisons failed, since that might have been a match.
   */
  public Rate fpir() {
    return computeNonMatedRate(
        probe -> Math.min(1, probe.matches()),
        probe -> probe.matches() > 0 || (probe.failed() == 0 && probe.scored() > 0) ? 1 : 0);
  }

  /**
   * The fraction of mated probes whose mate does not match at the most permissive threshold whose
   * {@link #fmr} is at most {@code fmr}. Beyond the probes' best candidates, that threshold is up
   * to 0.1% stricter. The interval is conditional on it.
   *
   * @throws IllegalArgumentException if {@code fmr} is not between 0 and 1, or there are too few
   *     probes or entries for it
   */
  public Rate fnmrAtFmr(double fmr) {
    List<ProbeResult> matedProbes = selectProbes(true);
    List<ProbeResult> nonMatedProbes = selectProbes(false);
    long scoredCount = nonMatedProbes.stream().mapToLong(ProbeResult::scored).sum();
    long requiredCount = OperatingPoint.getRequiredTrialCount(fmr);
    checkArgument(
        !matedProbes.isEmpty() && scoredCount >= requiredCount,
        "an FMR of %s needs mated probes and %s scores of non-mated ones; there are %s and %s",
        fmr,
        requiredCount,
        matedProbes.size(),
        scoredCount);
    long maxMatchCount = (long) Math.floor(fmr * scoredCount + 1e-9);
    double maxRejected =
        Math.min(
            ScoreHistogram.findBound(nonMatedScoreCounts, maxMatchCount),
            ScoreHistogram.findBound(
                ScoreHistogram.countCandidates(nonMatedProbes, higherIsBetter), maxMatchCount));
    return computeRate(
        matedProbes,
        probe -> (higherIsBetter ? 1 : -1) * probe.mateScore() > maxRejected ? 0 : 1,
        probe -> 1);
  }

  /** The fraction of mated probes whose mate has the strictly best score. */
  public Rate rankOne() {
    return computeRate(
        selectProbes(true),
        probe ->
            ProbeRanking.computeMateRank(probe, higherIsBetter).equals(OptionalInt.of(1)) ? 1 : 0,
        p -> 1);
  }

  @Override
  public String summary() {
    return createReport().formatSummary();
  }

  /** Also writes {@code candidates.csv}, with each probe's mate and best non-mated candidates. */
  @Override
  public void write(Path directory) throws IOException {
    createReport().write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }

  private List<ProbeResult> selectProbes(boolean mated) {
    return probes.stream().filter(probe -> probe.mated() == mated).toList();
  }

  private List<String> listProbeNames() {
    return probes.stream().map(ProbeResult::name).toList();
  }

  private Rate computeNonMatedRate(
      ToLongFunction<ProbeResult> count, ToLongFunction<ProbeResult> trials) {
    return computeRate(Double.isNaN(threshold) ? List.of() : selectProbes(false), count, trials);
  }

  private static Rate computeRate(
      List<ProbeResult> probes,
      ToLongFunction<ProbeResult> count,
      ToLongFunction<ProbeResult> trials) {
    List<ProbeResult> probesWithTrials =
        probes.stream().filter(probe -> trials.applyAsLong(probe) > 0).toList();
    return ConfidenceIntervals.computeGroupedRate(
        probesWithTrials.stream().mapToLong(count).toArray(),
        probesWithTrials.stream().mapToLong(trials).toArray());
  }

  private SearchReport createReport() {
    return new SearchReport(
        matcher,
        input,
        higherIsBetter,
        threshold,
        gallery,
        failedToEnrol,
        probes,
        failureDetails,
        provenance,
        fmr(),
        fpir(),
        rankOne());
  }
}
