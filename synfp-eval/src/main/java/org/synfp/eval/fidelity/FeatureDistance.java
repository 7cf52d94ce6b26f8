package org.synfp.eval.fidelity;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import org.synfp.core.math.Quantiles;

/**
 * The distance between two sets, with the median and the maximum between halves of the real set.
 */
public record FeatureDistance(double value, double halves, double halvesMost) {
  static FeatureDistance of(double value, double[] splitDistances) {
    double[] finite = Arrays.stream(splitDistances).filter(Double::isFinite).toArray();
    return finite.length == 0
        ? new FeatureDistance(value, Double.NaN, Double.NaN)
        : new FeatureDistance(
            value, Quantiles.computeMedian(Arrays.stream(finite)), Doubles.max(finite));
  }

  public boolean differs() {
    return value > halvesMost;
  }
}
