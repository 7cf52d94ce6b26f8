package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The skin below the distal joint. Its ridges are coarser than the fingertip's, and run across the
 * finger as oblique lines or shallow arches.
 */
final class MiddlePhalanx {
  /** The length of skin below the joint crease, in pixels. */
  static final int LENGTH = 430;

  /** The distance below the pad's rectangle over which its ridges turn into these, in pixels. */
  private static final double TRANSITION_LENGTH = 110;

  private static final double PERIOD_GROWTH = 0.12;

  private final Point joint;
  private final double startY;
  private final FingerParameters parameters;
  private final Chance random;

  /**
   * Creates the phalanx below the centre of the {@code joint} crease. It changes no row above
   * {@code padHeight}.
   */
  MiddlePhalanx(Point joint, int padHeight, FingerParameters parameters, Chance random) {
    this.joint = joint;
    this.parameters = parameters;
    this.random = random;
    startY = Math.max(padHeight + STEP, joint.y());
  }

  /** Blends {@code orientations}, in place, into the flow of the phalanx. */
  void turnRidges(FloatGrid orientations) {
    Chance flowRandom = random.derive("flow");
    double slope = flowRandom.normal(0, 0.3);
    double curvature = flowRandom.normal(0, 0.25) / parameters.padRadii().x();
    SmoothNoise noise = new SmoothNoise(70, flowRandom);
    for (int y = (int) (startY / STEP); y < orientations.height; y++) {
      double weight = computeWeight(y * STEP);
      for (int x = 0, i = y * orientations.width; x < orientations.width; x++, i++) {
        double angle =
            FloatGrid.clamp(slope + curvature * (x * STEP - joint.x()), -0.7, 0.7)
                + 0.07 * noise.applyAsDouble(x * STEP, y * STEP);
        orientations.values[i] +=
            (float) (weight * FastTrigonometry.wrap(2 * (angle - orientations.values[i])) / 2);
      }
    }
  }

  double computePeriodFactor(double y) {
    return 1 + PERIOD_GROWTH * computeWeight(y);
  }

  /** Returns the y coordinate from which the skin is the phalanx's alone. */
  double getStartY() {
    return startY;
  }

  private double computeWeight(double y) {
    return FloatGrid.smoothstep((y - startY) / TRANSITION_LENGTH);
  }
}
