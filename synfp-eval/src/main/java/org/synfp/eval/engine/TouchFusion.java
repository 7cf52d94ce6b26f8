package org.synfp.eval.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.synfp.eval.sample.PrintSet;

/**
 * Reduces the comparisons of a multi-touch run to one for each probe and enrolled finger: that with
 * the best score. A touch without a score is ignored, unless the finger has no other.
 */
final class TouchFusion {
  private TouchFusion() {}

  /** Returns the best pairs of {@code comparisons} among each finger's first {@code touchCount}. */
  static RawScores selectBestPairs(RawScores comparisons, int touchCount) {
    ComparisonPairs pairs = comparisons.pairs;
    int[] touchIndices = computeTouchIndices(comparisons.prints);
    return comparisons.selectPairs(
        sink -> {
          for (int probe = 0; probe < touchIndices.length; probe++) {
            Map<Integer, Integer> bestPairByFinger = new HashMap<>();
            int endIndex = pairs.findLowerBound(probe + 1, 0);
            for (int pair = pairs.findLowerBound(probe, 0); pair < endIndex; pair++) {
              int candidate = pairs.getCandidate(pair);
              if (touchIndices[candidate] < touchCount) {
                bestPairByFinger.merge(
                    comparisons.prints.getFingerIndex(candidate),
                    pair,
                    (best, next) -> selectBetterPair(comparisons, best, next));
              }
            }
            for (int pair : bestPairByFinger.values()) {
              sink.add(probe, pairs.getCandidate(pair));
            }
          }
        });
  }

  private static int selectBetterPair(RawScores comparisons, int best, int next) {
    return comparisons.getSimilarity(next) > comparisons.getSimilarity(best)
            || Double.isNaN(comparisons.scores.get(best))
        ? next
        : best;
  }

  /** Returns the index of each print among the prints of its finger. */
  private static int[] computeTouchIndices(PrintSet prints) {
    int[] touchIndices = new int[prints.size()];
    for (List<Integer> finger : prints.getPrintIndicesByFinger()) {
      for (int i = 0; i < finger.size(); i++) {
        touchIndices[finger.get(i)] = i;
      }
    }
    return touchIndices;
  }
}
