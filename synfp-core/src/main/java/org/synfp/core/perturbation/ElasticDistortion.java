package org.synfp.core.perturbation;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Touch;
import org.synfp.core.math.FastTrigonometry;

/**
 * The elastic distortion of a finger under shear and torsion. Friction fixes the centre of the
 * contact region, the rim moves with the bone, and the skin between them deforms.
 *
 * @param translation the displacement of the rim, in pixels
 * @param twist the rotation of the rim, in radians
 */
public record ElasticDistortion(Point anchor, Point radii, Point translation, double twist) {
  /** The maximum drag in pixels; beyond it the skin would slip on the sensor, or fold. */
  static final double MAX_DRAG_PIXELS = 40;

  /**
   * Displaces the rim of the contact region by about {@code dragPixels}, with a random mix of
   * translation and twist.
   */
  public static Touch apply(Touch touch, double dragPixels, Chance random) {
    Point radii = touch.padRadii();
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    double mixingAngle = random.uniform(-1, 1);
    double translationLength = dragPixels * FastTrigonometry.cos(mixingAngle);
    ElasticDistortion distortion =
        new ElasticDistortion(
            new Point(random.normal(0, 0.15 * radii.x()), random.normal(0, 0.2 * radii.y())),
            radii,
            new Point(
                translationLength * FastTrigonometry.cos(direction),
                translationLength * FastTrigonometry.sin(direction)),
            dragPixels * FastTrigonometry.sin(mixingAngle) / radii.y());
    return dragPixels == 0
        ? touch
        : touch.stretch(distortion::computeDisplacementX, distortion::computeDisplacementY);
  }

  private double computeDisplacementX(double x, double y) {
    return computeDisplacementWeight(x, y) * (translation.x() - twist * (y - anchor.y()));
  }

  private double computeDisplacementY(double x, double y) {
    return computeDisplacementWeight(x, y) * (translation.y() + twist * (x - anchor.x()));
  }

  /**
   * Returns 0 at {@code anchor}, where friction fixes the skin, rising smoothly to about 1 at the
   * rim.
   */
  private double computeDisplacementWeight(double x, double y) {
    double normalizedX = (x - anchor.x()) / radii.x();
    double normalizedY = (y - anchor.y()) / radii.y();
    double squaredRadius = normalizedX * normalizedX + normalizedY * normalizedY;
    return 1.6 * squaredRadius / (squaredRadius + 0.6);
  }
}
