package org.synfp.eval.analysis;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.metrics.ProbeResult.NonMatedCandidate;

/** Builds, merges and ranks the candidate lists of a gallery search. */
public final class ProbeRanking {
  private ProbeRanking() {}

  /**
   * Collects the scores of {@code probe}. A non-mated candidate matches if its similarity is at
   * least {@code minSimilarity}.
   */
  public static ProbeResult collectScores(
      RawScores results, int probe, boolean mated, double minSimilarity) {
    ComparisonPairs pairs = results.pairs;
    List<NonMatedCandidate> candidates = new ArrayList<>();
    double mateScore = Double.NaN;
    long matchCount = 0;
    long failureCount = 0;
    for (int pair = pairs.findLowerBound(probe, 0), end = pairs.findLowerBound(probe + 1, 0);
        pair < end;
        pair++) {
      int entry = pairs.getCandidate(pair);
      double score = results.scores.get(pair);
      if (results.isMated(pair)) {
        mateScore = score;
      } else if (!Double.isNaN(score)) {
        candidates.add(new NonMatedCandidate(results.prints.get(entry).name(), score));
        matchCount += results.getSimilarity(pair) >= minSimilarity ? 1 : 0;
      } else if (!results.failedToEnrol[entry]) {
        failureCount++;
      }
    }
    List<NonMatedCandidate> bestCandidates =
        selectBest(candidates.stream(), results.higherIsBetter);
    String name = results.prints.get(probe).name();
    return new ProbeResult(
        name, mated, mateScore, candidates.size(), matchCount, failureCount, bestCandidates);
  }

  /** Merges the results of one probe in two partitions of a gallery. */
  public static ProbeResult mergeResults(ProbeResult a, ProbeResult b, boolean higherIsBetter) {
    return new ProbeResult(
        a.name(),
        a.mated(),
        Double.isNaN(a.mateScore()) ? b.mateScore() : a.mateScore(),
        a.scored() + b.scored(),
        a.matches() + b.matches(),
        a.failed() + b.failed(),
        selectBest(Stream.concat(a.best().stream(), b.best().stream()), higherIsBetter));
  }

  /**
   * Returns the mate's 1-based rank, if it is at most {@link ProbeResult#MAX_CANDIDATE_COUNT}. As
   * in {@link IdentificationMetrics}, a non-mated candidate that ties with the mate or failed ranks
   * ahead of it.
   */
  public static OptionalInt computeMateRank(ProbeResult probe, boolean higherIsBetter) {
    long higherRankedCount =
        probe.failed()
            + probe.best().stream()
                .filter(
                    r ->
                        higherIsBetter
                            ? r.score() >= probe.mateScore()
                            : r.score() <= probe.mateScore())
                .count();
    return Double.isNaN(probe.mateScore()) || higherRankedCount >= ProbeResult.MAX_CANDIDATE_COUNT
        ? OptionalInt.empty()
        : OptionalInt.of((int) higherRankedCount + 1);
  }

  public static Comparator<NonMatedCandidate> createRankComparator(boolean higherIsBetter) {
    return Comparator.comparingDouble(
            (NonMatedCandidate r) -> higherIsBetter ? -r.score() : r.score())
        .thenComparing(NonMatedCandidate::name);
  }

  private static List<NonMatedCandidate> selectBest(
      Stream<NonMatedCandidate> candidates, boolean higherIsBetter) {
    return candidates.collect(
        Comparators.least(ProbeResult.MAX_CANDIDATE_COUNT, createRankComparator(higherIsBetter)));
  }
}
