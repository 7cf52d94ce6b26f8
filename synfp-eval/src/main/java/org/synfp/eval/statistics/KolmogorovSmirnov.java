package org.synfp.eval.statistics;

/** The two-sample Kolmogorov-Smirnov statistic. */
public final class KolmogorovSmirnov {
  private KolmogorovSmirnov() {}

  /**
   * Returns the maximum difference between the empirical distribution functions of two samples: 0
   * for identical samples, 1 for samples that do not overlap, and NaN if one is empty.
   *
   * @param a the first sample, in ascending order
   * @param b the second sample, in ascending order
   * @param tolerance values that differ by at most this count as equal
   */
  public static double computeDistance(double[] a, double[] b, double tolerance) {
    return a.length == 0 || b.length == 0
        ? Double.NaN
        : Math.max(
            computeOneSidedDistance(a, b, tolerance), computeOneSidedDistance(b, a, tolerance));
  }

  private static double computeOneSidedDistance(double[] first, double[] second, double tolerance) {
    double maxDifference = 0;
    int secondIndex = 0;
    for (int i = 0; i < first.length; i++) {
      while (secondIndex < second.length && second[secondIndex] <= first[i] + tolerance) {
        secondIndex++;
      }
      maxDifference =
          Math.max(maxDifference, (i + 1.0) / first.length - secondIndex / (double) second.length);
    }
    return maxDifference;
  }
}
