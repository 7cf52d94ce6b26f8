package org.synfp.core.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The observed values of one statistic. All estimates are NaN with fewer than {@code
 * MIN_VALUE_COUNT} values.
 */
final class EmpiricalDistribution {
  private static final int MIN_VALUE_COUNT = 8;

  private final double[] sortedValues;

  private EmpiricalDistribution(double[] sortedValues) {
    this.sortedValues = sortedValues;
  }

  static EmpiricalDistribution of(List<Double> values) {
    return new EmpiricalDistribution(
        values.stream().mapToDouble(value -> value).sorted().toArray());
  }

  DoubleStream streamValues() {
    return Arrays.stream(sortedValues);
  }

  double mean() {
    return computeTrimmedMean(0, 1);
  }

  /** Returns the mean of the values between {@code lowerQuantile} and {@code upperQuantile}. */
  double computeTrimmedMean(double lowerQuantile, double upperQuantile) {
    return sortedValues.length < MIN_VALUE_COUNT
        ? Double.NaN
        : Arrays.stream(
                sortedValues,
                (int) (lowerQuantile * sortedValues.length),
                (int) Math.ceil(upperQuantile * sortedValues.length))
            .average()
            .orElseThrow();
  }

  /**
   * Returns the probability that a value here exceeds one of {@code other}, less 0.5. It is
   * independent of the scale of the values.
   */
  double computeRankShift(EmpiricalDistribution other) {
    return Math.min(sortedValues.length, other.sortedValues.length) < MIN_VALUE_COUNT
        ? Double.NaN
        : Arrays.stream(sortedValues).map(other::computeRank).average().orElseThrow() - 0.5;
  }

  /**
   * Returns how much further from the pooled median the values here rank than those of {@code
   * other}, as in the Ansari-Bradley test. It is positive if they are more dispersed.
   */
  double computeRankDispersion(EmpiricalDistribution other) {
    return Math.min(sortedValues.length, other.sortedValues.length) < MIN_VALUE_COUNT
        ? Double.NaN
        : computeMeanRankDistance(other) - other.computeMeanRankDistance(this);
  }

  private double computeMeanRankDistance(EmpiricalDistribution other) {
    return Arrays.stream(sortedValues)
        .map(value -> Math.abs(computeRank(value) + other.computeRank(value) - 1) / 2)
        .average()
        .orElseThrow();
  }

  /** Returns the fraction of the values that are below {@code value}; ties count as half. */
  private double computeRank(double value) {
    return Arrays.stream(sortedValues).map(other -> Math.signum(value - other) + 1).sum()
        / (2 * sortedValues.length);
  }

  /**
   * Returns a scale estimate that equals the standard deviation for normal data and is less
   * sensitive to outliers.
   */
  double estimateStandardDeviation() {
    return (computeTrimmedMean(0.5, 1) - computeTrimmedMean(0, 0.5)) / 1.6;
  }
}
