package org.synfp.eval.statistics;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** Bisection over the steps of a curve. */
final class BinarySearch {
  private BinarySearch() {}

  /**
   * Returns the first index below {@code size} at which the monotonic {@code predicate} is true, or
   * {@code size} if there is none.
   */
  static int findFirstIndex(int size, IntPredicate predicate) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (predicate.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /**
   * Returns the value at which {@code rising} and {@code falling} intersect, interpolating linearly
   * between steps.
   */
  static double findCrossingValue(
      int stepCount, IntToDoubleFunction rising, IntToDoubleFunction falling) {
    int crossingIndex =
        findFirstIndex(stepCount, i -> rising.applyAsDouble(i) >= falling.applyAsDouble(i));
    if (crossingIndex == 0) {
      return falling.applyAsDouble(0);
    }
    if (crossingIndex == stepCount) {
      return rising.applyAsDouble(stepCount - 1);
    }
    double previousValue = rising.applyAsDouble(crossingIndex - 1);
    double nextValue = rising.applyAsDouble(crossingIndex);
    double previousDifference = falling.applyAsDouble(crossingIndex - 1) - previousValue;
    double nextDifference = nextValue - falling.applyAsDouble(crossingIndex);
    return previousValue
        + (nextValue - previousValue)
            * (previousDifference / (previousDifference + nextDifference));
  }
}
