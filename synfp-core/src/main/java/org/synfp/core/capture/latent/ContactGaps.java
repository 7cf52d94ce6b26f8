package org.synfp.core.capture.latent;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.SmoothNoise;

/**
 * Samples the gaps that split a contact into fragments. Each function is the signed distance from
 * the gaps in pad coordinates, which is positive on the contact.
 */
final class ContactGaps {
  static final DoubleBinaryOperator NONE = (x, y) -> Double.POSITIVE_INFINITY;

  /** The skin lifts more abruptly at a gap than at the outline, so the pressure rises faster. */
  private static final double STEEPNESS = 1.5;

  private ContactGaps() {}

  /** Samples the gaps that the object's relief leaves around {@code centre}; most have none. */
  static DoubleBinaryOperator sampleObjectGaps(Point centre, Chance random) {
    double quantile = random.uniform();
    return quantile < 0.24
        ? sampleHollows(random)
        : quantile < 0.36 ? sampleGrooves(centre, random) : NONE;
  }

  /** Samples the gap at the crease of a flexed joint, which widens towards the finger's sides. */
  static DoubleBinaryOperator sampleJointGap(Point joint, double padWidth, Chance random) {
    double halfWidth = padWidth * random.uniform(-0.03, 0.07);
    double widening = random.uniform(0.2, 0.6) / padWidth;
    SmoothNoise noise = new SmoothNoise(45, random);
    return (x, y) ->
        STEEPNESS
            * (Math.abs(y - joint.y())
                - halfWidth
                - widening * (x - joint.x()) * (x - joint.x())
                + 3 * noise.applyAsDouble(x, y));
  }

  /** An uneven or crumpled surface touches the skin only in patches. */
  private static DoubleBinaryOperator sampleHollows(Chance random) {
    double patchSize = random.uniform(110, 170);
    SmoothNoise relief = new SmoothNoise(patchSize, random);
    SmoothNoise widthNoise = new SmoothNoise(60, random);
    SmoothNoise edgeNoise = new SmoothNoise(24, random);
    double halfWidth = random.uniform(9, 17);
    // The hollows follow the zero contour of the relief, whose slope is about 1 / (0.45 patchSize).
    return (x, y) ->
        STEEPNESS
            * (0.45 * patchSize * Math.abs(relief.applyAsDouble(x, y))
                - halfWidth * (1 + 0.35 * widthNoise.applyAsDouble(x, y))
                + 2.5 * edgeNoise.applyAsDouble(x, y));
  }

  /** A ribbed object, or one with seams, has parallel grooves. */
  private static DoubleBinaryOperator sampleGrooves(Point centre, Chance random) {
    double direction = random.uniform(0, Math.PI);
    double cos = FastTrigonometry.cos(direction);
    double sin = FastTrigonometry.sin(direction);
    double pitch = random.uniform(120, 300);
    double phase = random.uniform(-60, 60);
    double halfWidth = random.uniform(9, 20);
    SmoothNoise edgeNoise = new SmoothNoise(40, random);
    return (x, y) -> {
      double offset = (x - centre.x()) * cos + (y - centre.y()) * sin - phase;
      double grooveDistance = Math.abs(offset - pitch * Math.rint(offset / pitch));
      return STEEPNESS * (grooveDistance - halfWidth + 2.5 * edgeNoise.applyAsDouble(x, y));
    };
  }
}
