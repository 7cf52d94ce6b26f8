package org.synfp.core.perturbation;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Touch;
import org.synfp.core.math.SmoothNoise;

/**
 * The deformation of the pad in an ordinary touch: the sum of a drag, a twist, a uniform strain and
 * a small irregular field. Unlike in {@link ElasticDistortion}, no part of the skin stays rigid, so
 * the strain is spread evenly between the centre and the rim.
 *
 * <p>The shapes of the modes and the ratios of their amplitudes are least-squares fits to the
 * displacement fields of 259 densely aligned pairs of real mated prints.
 */
final class PadDeformation {
  /** The rate at which the quadratic modes level off with the squared normalized radius. */
  private static final double SATURATION = 0.25;

  /**
   * The correlation of the drag with the offset of the contact region on the pad: the force that
   * rolls the finger also shears it.
   */
  private static final double OFFSET_CORRELATION = 0.6;

  // Standard deviations per pixel of drag along one axis.
  private static final double TWIST_SIGMA = 0.8;
  private static final double ELONGATION_SIGMA = 0.0033;
  private static final double DILATION_SIGMA = 0.002;
  private static final double SHEAR_SIGMA = 0.0013;
  private static final double NOISE_SIGMA = 0.235;

  /** The lateral contraction per unit of elongation along the finger. */
  private static final double POISSON_RATIO = 0.47;

  private static final double NOISE_FEATURE_SIZE = 120;

  /** The cap on the estimated displacement gradient; beyond it the skin slips on the sensor. */
  private static final double MAX_GRADIENT = 0.4;

  private final Point centre;
  private final Point radii;
  private final double dragX;
  private final double dragY;
  private final double twistAngle;
  private final double strainX;
  private final double strainY;
  private final double shear;
  private final SmoothNoise noiseX;
  private final SmoothNoise noiseY;
  private final double amplitude;

  /**
   * Samples a deformation.
   *
   * @param centre the centre of the contact region
   * @param radii the radii of the pad
   * @param offsetScores the roll and the pitch of this touch, as standard normal variates
   * @param dragPixels the root mean square displacement of the rim by the drag
   */
  PadDeformation(Point centre, Point radii, Point offsetScores, double dragPixels, Chance random) {
    this.centre = centre;
    this.radii = radii;
    dragX = sampleDrag(offsetScores.x(), random);
    dragY = sampleDrag(offsetScores.y(), random);
    twistAngle = random.normal(0, TWIST_SIGMA) / radii.y();
    strainY = random.normal(0, ELONGATION_SIGMA);
    strainX = random.normal(-POISSON_RATIO * strainY, DILATION_SIGMA);
    shear = random.normal(0, SHEAR_SIGMA);
    noiseX = new SmoothNoise(NOISE_FEATURE_SIZE, random);
    noiseY = new SmoothNoise(NOISE_FEATURE_SIZE, random);
    amplitude = Math.min(dragPixels / Math.sqrt(2), MAX_GRADIENT / estimateUnitGradient());
  }

  Touch applyTo(Touch touch) {
    return touch.stretch(this::computeDisplacementX, this::computeDisplacementY);
  }

  private static double sampleDrag(double offsetScore, Chance random) {
    return random.normal(
        -OFFSET_CORRELATION * offsetScore, Math.sqrt(1 - OFFSET_CORRELATION * OFFSET_CORRELATION));
  }

  /** Returns the root sum of squares of the modes' largest gradients at an amplitude of 1. */
  private double estimateUnitGradient() {
    double[] gradients = {
      1.6 * dragX / radii.y(),
      1.6 * dragY / radii.x(),
      3.5 * twistAngle,
      strainX,
      strainY,
      shear,
      5 * NOISE_SIGMA / NOISE_FEATURE_SIZE
    };
    double squareSum = 0;
    for (double gradient : gradients) {
      squareSum += gradient * gradient;
    }
    return Math.sqrt(squareSum);
  }

  private double computeDisplacementX(double x, double y) {
    double dx = x - centre.x();
    double dy = y - centre.y();
    double u = dx / radii.x();
    double v = dy / radii.y();
    double quadratic =
        dragX * (0.27 * u * u + v * v) - 0.36 * dragY * u * v - twistAngle * dy * (u * u + v * v);
    return amplitude
        * (saturate(quadratic, u, v)
            + strainX * dx
            + shear * dy
            + NOISE_SIGMA * noiseX.applyAsDouble(x, y));
  }

  private double computeDisplacementY(double x, double y) {
    double dx = x - centre.x();
    double dy = y - centre.y();
    double u = dx / radii.x();
    double v = dy / radii.y();
    double quadratic =
        dragY * (u * u + 0.63 * v * v) - 0.61 * dragX * u * v + twistAngle * dx * (u * u + v * v);
    return amplitude
        * (saturate(quadratic, u, v)
            + strainY * dy
            + shear * dx
            + NOISE_SIGMA * noiseY.applyAsDouble(x, y));
  }

  private static double saturate(double displacement, double u, double v) {
    return displacement * (1 + SATURATION) / (1 + SATURATION * (u * u + v * v));
  }
}
