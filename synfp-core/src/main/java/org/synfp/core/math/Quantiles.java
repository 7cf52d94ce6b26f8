package org.synfp.core.math;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.stream.DoubleStream;

/**
 * Sample quantiles, interpolated linearly between order statistics. This sorts, because the
 * quickselect of Guava's class takes quadratic time on the equal values of a blank image.
 */
public final class Quantiles {
  private Quantiles() {}

  /** Returns the value that {@code fraction}, from 0 to 1, of {@code values} lie below. */
  public static double computeQuantile(DoubleStream values, double fraction) {
    double[] sorted = values.sorted().toArray();
    checkArgument(sorted.length > 0, "a quantile requires at least one value");
    double rank = fraction * (sorted.length - 1);
    double lower = sorted[(int) rank];
    double upper = sorted[(int) Math.ceil(rank)];
    return lower == upper ? lower : lower + (rank - (int) rank) * (upper - lower);
  }

  /** Returns the median of {@code values}. */
  public static double computeMedian(DoubleStream values) {
    return computeQuantile(values, 0.5);
  }
}
