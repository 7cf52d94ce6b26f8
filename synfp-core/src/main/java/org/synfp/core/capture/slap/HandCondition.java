package org.synfp.core.capture.slap;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Point;
import org.synfp.core.contact.FingerTouch;

/**
 * Correlates the pressure and the moisture of the fingers in one slap, which the perturbations
 * sample independently.
 */
final class HandCondition {
  /** The fraction of a finger's difference from the hand's level that is removed. */
  private static final double COUPLING = 0.7;

  /** The levels are measured at these positions, in pad radii. */
  private static final List<Point> SAMPLE_POSITIONS =
      List.of(
          new Point(0, 0),
          new Point(-0.5, -0.4),
          new Point(0.5, -0.4),
          new Point(-0.5, 0.4),
          new Point(0.5, 0.4));

  private HandCondition() {}

  /**
   * Moves the levels of all {@code touches} towards those of the second. Their mean would vary less
   * between hands than the perturbations specify.
   */
  static List<FingerTouch> coupleLevels(List<FingerTouch> touches) {
    FingerTouch reference = touches.get(1);
    double handPressure = computePadMean(reference, reference::computePressure);
    double handMoisture = computePadMean(reference, reference::computeMoisture);
    return touches.stream().map(touch -> adjustLevels(touch, handPressure, handMoisture)).toList();
  }

  private static FingerTouch adjustLevels(
      FingerTouch touch, double handPressure, double handMoisture) {
    double pressure = computePadMean(touch, touch::computePressure);
    double factor = pressure == 0 ? 1 : StrictMath.pow(handPressure / pressure, COUPLING);
    double offset = COUPLING * (handMoisture - computePadMean(touch, touch::computeMoisture));
    return (FingerTouch) touch.press((x, y) -> factor).moisten((x, y) -> offset);
  }

  private static double computePadMean(FingerTouch touch, ToDoubleFunction<Point> field) {
    Point radii = touch.padRadii();
    double sum = 0;
    for (Point position : SAMPLE_POSITIONS) {
      sum += field.applyAsDouble(new Point(position.x() * radii.x(), position.y() * radii.y()));
    }
    return sum / SAMPLE_POSITIONS.size();
  }
}
