package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * A healed cut. The ridges on its two sides curve into it, and do not line up across it.
 *
 * @param groove the line of scar tissue, which has no ridges
 * @param puckerAngle the largest rotation of the ridges beside the groove, in radians
 * @param shearOffset the displacement of each side along the groove, in pixels
 */
record Scar(LinearDefect groove, double puckerAngle, double shearOffset) {
  /** The probability that a finger with a wear of 1 has a scar. */
  private static final double PROBABILITY = 0.08;

  /** The distance on each side of the groove within which ridges are displaced, in pixels. */
  private static final double RADIUS = 28;

  /** Samples a finger's scar, if it has one. */
  static Optional<Scar> sample(FingerParameters parameters, int width, int height, Chance random) {
    if (random.uniform() >= computeProbability(parameters.wear())) {
      return Optional.empty();
    }
    LinearDefect groove =
        sampleGroove(new Point(width / 2.0, height / 2.0), new Point(width, height), random);
    double puckerAngle = (2 * random.integer(0, 1) - 1) * random.uniform(0.5, 0.75);
    return Optional.of(new Scar(groove, puckerAngle, random.uniform(-4, 4)));
  }

  static double computeProbability(double wear) {
    return PROBABILITY * Math.sqrt(wear);
  }

  /** Samples the groove of a scar on the skin of {@code size} pixels around {@code centre}. */
  static LinearDefect sampleGroove(Point centre, Point size, Chance random) {
    double angle = random.uniform(0, Math.PI);
    return new LinearDefect(
        new Point(
            centre.x() - size.x() / 2 + size.x() * random.uniform(0.25, 0.75),
            centre.y() - size.y() / 2 + size.y() * random.uniform(0.2, 0.8)),
        FastTrigonometry.cos(angle),
        FastTrigonometry.sin(angle),
        random.uniform(28, 75),
        random.uniform(1.6, 3.2),
        random.normal(0, 6),
        2,
        random.uniform(-0.6, 0.6));
  }

  /**
   * Rotates {@code orientations} in place, in opposite directions on the two sides of the groove.
   * Ridges that are parallel to the groove do not rotate.
   */
  void puckerOrientations(FloatGrid orientations) {
    for (int y = 0, i = 0; y < orientations.height; y++) {
      for (int x = 0; x < orientations.width; x++, i++) {
        double weight = computeSignedWeight(x * STEP, y * STEP);
        if (weight != 0) {
          double crossing =
              FastTrigonometry.sin(orientations.values[i]) * groove.cos()
                  + FastTrigonometry.cos(orientations.values[i]) * groove.sin();
          orientations.values[i] += (float) (puckerAngle * weight * crossing * crossing);
        }
      }
    }
  }

  /** Displaces the ridges on the two sides of the groove in opposite directions. */
  void shearRidges(RidgePatternSynthesizer synthesizer) {
    synthesizer.shiftPhases(
        groove.centre(),
        groove.halfLength() + RADIUS,
        (x, y, waveX, waveY) ->
            shearOffset
                * computeSignedWeight(x, y)
                * (waveX * groove.cos() + waveY * groove.sin()));
  }

  /** Returns 1 and -1 on the two edges of the groove, falling to 0 at {@link #RADIUS}. */
  private double computeSignedWeight(double x, double y) {
    double normalOffset = groove.computeNormalOffset(x, y);
    double falloff = Math.max(0, 1 - Math.abs(normalOffset) / RADIUS);
    return Math.signum(normalOffset) * groove.computeTaper(x, y) * falloff * falloff;
  }
}
