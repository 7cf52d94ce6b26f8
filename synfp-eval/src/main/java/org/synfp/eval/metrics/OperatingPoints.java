package org.synfp.eval.metrics;

import com.google.common.collect.ImmutableMap;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;

/**
 * The operating points at a report's standard false match rates, with the means to compute the
 * point at any other rate. As a map, it holds the standard points only. Immutable.
 */
public final class OperatingPoints extends AbstractMap<Double, OperatingPoint> {
  private final Map<Double, OperatingPoint> standardPoints;
  private final DoubleFunction<Optional<OperatingPoint>> computePoint;

  /** {@code computePoint} returns empty for a rate that the scores do not resolve. */
  public OperatingPoints(
      Map<Double, OperatingPoint> standardPoints,
      DoubleFunction<Optional<OperatingPoint>> computePoint) {
    this.standardPoints = ImmutableMap.copyOf(standardPoints);
    this.computePoint = computePoint;
  }

  /** Returns the point at {@code rate}. Any other kind of map has only its own entries. */
  static Optional<OperatingPoint> findPoint(Map<Double, OperatingPoint> points, double rate) {
    return points instanceof OperatingPoints curve && !points.containsKey(rate)
        ? curve.computePoint.apply(rate)
        : Optional.ofNullable(points.get(rate));
  }

  @Override
  public Set<Entry<Double, OperatingPoint>> entrySet() {
    return standardPoints.entrySet();
  }
}
