package org.synfp.eval.analysis;

import com.google.common.collect.ImmutableSortedMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.metrics.ProbeResult.NonMatedCandidate;

/**
 * Counts the non-mated scores of a gallery search. A histogram maps an upper bound of a similarity
 * to a count, so a threshold that is derived from it never exceeds its target FMR.
 */
public final class ScoreHistogram {
  /** The bits after the leading one that a bin's bound has, so bins are at most 0.1% wide. */
  private static final int MANTISSA_BIT_COUNT = 10;

  private ScoreHistogram() {}

  /** Returns the histogram of the scores of the first {@code probeCount} prints. */
  public static Map<Double, Long> countScores(RawScores results, int probeCount) {
    Map<Double, Long> counts = new HashMap<>();
    for (int pair = 0, end = results.pairs.findLowerBound(probeCount, 0); pair < end; pair++) {
      if (!Double.isNaN(results.scores.get(pair))) {
        counts.merge(roundUp(results.getSimilarity(pair)), 1L, Long::sum);
      }
    }
    return counts;
  }

  private static double roundUp(double similarity) {
    double binWidth = Math.scalb(1.0, Math.getExponent(similarity) - MANTISSA_BIT_COUNT);
    return Math.ceil(similarity / binWidth) * binWidth + 0.0;
  }

  /**
   * Returns the histogram of the candidate lists of {@code probes}, which is exact for the best
   * scores. A score that a list omits is bounded by that list's last.
   */
  public static Map<Double, Long> countCandidates(
      List<ProbeResult> probes, boolean higherIsBetter) {
    Map<Double, Long> counts = new HashMap<>();
    for (ProbeResult probe : probes) {
      List<NonMatedCandidate> candidates = probe.best();
      for (int index = 0; index < candidates.size(); index++) {
        counts.merge(
            (higherIsBetter ? 1 : -1) * candidates.get(index).score(),
            index == candidates.size() - 1 ? probe.scored() - index : 1,
            Long::sum);
      }
    }
    return counts;
  }

  /** Returns the sum of two histograms. */
  public static Map<Double, Long> mergeCounts(Map<Double, Long> a, Map<Double, Long> b) {
    Map<Double, Long> counts = new TreeMap<>(a);
    b.forEach((bound, count) -> counts.merge(bound, count, Long::sum));
    return counts;
  }

  /** Returns the lowest bound in {@code counts} that at most {@code maxCount} scores exceed. */
  public static double findBound(Map<Double, Long> counts, long maxCount) {
    long totalCount = 0;
    for (Map.Entry<Double, Long> bin :
        ImmutableSortedMap.copyOf(counts).descendingMap().entrySet()) {
      totalCount += bin.getValue();
      if (totalCount > maxCount) {
        return bin.getKey();
      }
    }
    return Double.NEGATIVE_INFINITY;
  }
}
