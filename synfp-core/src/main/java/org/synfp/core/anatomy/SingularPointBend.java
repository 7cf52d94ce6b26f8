package org.synfp.core.anatomy;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;

/**
 * The detail of the orientation field around a core or a delta that is finer than the fitted {@link
 * OrientationModel} resolves. It rotates the field by a sine series in the polar angle from the
 * point's axis. At a core, the first harmonic makes the two sides of the loop parallel, and the
 * second makes the recurve pointed. At a delta, the third straightens the arms, and the first two
 * make them unequal.
 *
 * @param axisX the x component of the unit vector along the axis
 * @param axisY its y component, with the y axis up
 * @param radius the distance in pixels at which the rotation has decayed to 0
 * @param first the amplitude of the first harmonic, in radians
 */
record SingularPointBend(
    Point centre,
    double axisX,
    double axisY,
    double radius,
    double first,
    double second,
    double third) {
  private static final double CORE_RADIUS = 140;
  private static final double DELTA_RADIUS = 60;

  /** Samples a bend for each singular point of {@code model}, in the model's coordinates. */
  static List<SingularPointBend> sample(OrientationModel model, CorrelatedNormalSampler sampler) {
    List<SingularPointBend> bends = new ArrayList<>();
    double parallelism = sampler.sampleNormal(0.21, 0.07);
    double pointedness = sampler.sampleNormal(0.21, 0.06);
    // The bends of two cores overlap, and their third harmonics would add up to corners.
    boolean hasOneCore = model.getCores().size() == 1;
    double second = hasOneCore ? pointedness : 0.6 * pointedness;
    double third = hasOneCore ? -0.55 * pointedness : 0;
    for (Point core : model.getCores()) {
      bends.add(
          create(
              core, model.computeAxisDirection(core, 1), CORE_RADIUS, -parallelism, second, third));
    }
    for (Point delta : model.getDeltas()) {
      bends.add(
          create(
              delta,
              model.computeAxisDirection(delta, -1)
                  + sampler.fingerRandom().integer(0, 2) * FastTrigonometry.TWO_PI / 3,
              DELTA_RADIUS,
              sampler.sampleNormal(0, 0.14),
              sampler.sampleNormal(0, 0.12),
              sampler.sampleNormal(0.06, 0.06)));
    }
    return bends;
  }

  private static SingularPointBend create(
      Point centre, double axis, double radius, double first, double second, double third) {
    return new SingularPointBend(
        centre,
        FastTrigonometry.cos(axis),
        FastTrigonometry.sin(axis),
        radius,
        first,
        second,
        third);
  }

  /** Returns the counter-clockwise rotation at a point, in radians. */
  double computeRotation(double x, double y) {
    double dx = x - centre.x();
    double dy = centre.y() - y;
    double squaredDistance = dx * dx + dy * dy + 1e-9;
    if (squaredDistance >= radius * radius) {
      return 0;
    }
    double falloff = 1 - squaredDistance / (radius * radius);
    double inverseDistance = 1 / Math.sqrt(squaredDistance);
    double cos = (dx * axisX + dy * axisY) * inverseDistance;
    double sin = (dy * axisX - dx * axisY) * inverseDistance;
    return falloff * falloff * sin * (first + 2 * cos * second + (4 * cos * cos - 1) * third);
  }
}
