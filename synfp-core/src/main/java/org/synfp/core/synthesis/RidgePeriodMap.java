package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The local ridge period over a finger. Where the orientation field converges, the period of real
 * ridges decreases before any ridge ends, so it is short below the core and long over the tip. With
 * a uniform period the field alone would determine the minutia positions, and non-mated fingers of
 * one class would match weakly.
 */
final class RidgePeriodMap {
  /** The spacing, in master print nodes, of the points at which convergence is computed. */
  private static final int STRIDE = 4;

  /** The distance in pixels along a ridge over which minutiae compensate for convergence. */
  private static final double DECAY_LENGTH = 70;

  private static final int TRACE_STEP_COUNT = 8;

  /** The fraction of the convergence that the period absorbs. */
  private static final double CONVERGENCE_GAIN = 0.7;

  /** The maximum change of the log period due to convergence. */
  private static final double MAX_LOG_PERIOD_CHANGE = 0.2;

  /** The fraction by which the period is shorter at a delta. */
  private static final double DELTA_NARROWING = 0.18;

  private static final double DELTA_RADIUS = 50;

  /** The factor on the mean period at the pad centre, and its range before noise is added. */
  private static final double CENTRE_FACTOR = 0.935;

  private static final double MIN_FACTOR = 0.78;
  private static final double MAX_FACTOR = 1.42;

  private static final double TIP_WIDENING = 0.19;
  private static final double BASE_WIDENING = 0.08;

  /**
   * The standard deviation of the logarithm of the factor that scales period variation within a
   * finger.
   */
  private static final double LOG_VARIATION_SIGMA = 0.4;

  /** The feature size of the period noise, in pixels. */
  private static final double NOISE_LENGTH_SCALE = 28;

  /** The relative standard deviation of the period noise. */
  private static final double NOISE_SIGMA = 0.044;

  private RidgePeriodMap() {}

  /**
   * Samples the period in pixels at each node of {@code field}, whose pad is centred on {@code
   * centreRow}.
   */
  static FloatGrid sample(
      double meanPeriod, FingerOrientationField field, double centreRow, Chance random) {
    FloatGrid orientations = field.orientations();
    FloatGrid coarsePeriods = computeRelativeSpacing(orientations);
    double variationScale =
        StrictMath.exp(LOG_VARIATION_SIGMA * FloatGrid.clamp(random.normal(), -2, 2));
    double tipWidening = variationScale * random.normal(TIP_WIDENING, 0.05);
    double baseWidening = variationScale * random.normal(BASE_WIDENING, 0.07);
    for (int y = 0, i = 0; y < coarsePeriods.height; y++) {
      double normalizedY = (y * STRIDE - centreRow) * STEP / 180;
      double widening =
          (normalizedY < 0 ? tipWidening : baseWidening) * Math.min(1.6, normalizedY * normalizedY);
      for (int x = 0; x < coarsePeriods.width; x++, i++) {
        double factor =
            (CENTRE_FACTOR + widening)
                * (1 + coarsePeriods.values[i])
                * computeDeltaFactor(field.deltas(), x * STRIDE * STEP, y * STRIDE * STEP);
        coarsePeriods.values[i] =
            (float) (meanPeriod * FloatGrid.clamp(factor, MIN_FACTOR, MAX_FACTOR));
      }
    }
    double noiseAmplitude = NOISE_SIGMA * Math.sqrt(variationScale);
    SmoothNoise noise = new SmoothNoise(NOISE_LENGTH_SCALE / STEP, random);
    FloatGrid periods =
        FloatGrid.of(coarsePeriods.upsample(STRIDE, orientations.width, orientations.height));
    for (int y = 0, i = 0; y < periods.height; y++) {
      for (int x = 0; x < periods.width; x++, i++) {
        periods.values[i] *= (float) (1 + noiseAmplitude * noise.applyAsDouble(x, y));
      }
    }
    return periods;
  }

  /** Returns the factor on the period at a point that cancels the widening of ridges at a delta. */
  private static double computeDeltaFactor(List<Point> deltas, double x, double y) {
    double factor = 1;
    for (Point delta : deltas) {
      double squaredDistance =
          (x - delta.x()) * (x - delta.x()) + (y - delta.y()) * (y - delta.y());
      factor *=
          1 - DELTA_NARROWING * Math.max(0, 1 - squaredDistance / (DELTA_RADIUS * DELTA_RADIUS));
    }
    return factor;
  }

  /**
   * Returns the relative difference between the ridge spacing at each point and the mean spacing
   * along the same ridge.
   */
  private static FloatGrid computeRelativeSpacing(FloatGrid orientations) {
    FloatGrid angles =
        new FloatGrid(
            FloatGrid.countNodes(orientations.width, STRIDE),
            FloatGrid.countNodes(orientations.height, STRIDE));
    FloatGrid tangentX = new FloatGrid(angles.width, angles.height);
    FloatGrid tangentY = new FloatGrid(angles.width, angles.height);
    for (int i = 0; i < angles.values.length; i++) {
      angles.values[i] = orientations.at(i % angles.width * STRIDE, i / angles.width * STRIDE);
      tangentX.values[i] = (float) FastTrigonometry.cos(angles.values[i]);
      tangentY.values[i] = (float) -FastTrigonometry.sin(angles.values[i]);
    }
    FloatGrid divergence = computeDivergence(angles, tangentX, tangentY);
    FloatGrid relativeSpacing = new FloatGrid(angles.width, angles.height);
    for (int y = 0, i = 0; y < angles.height; y++) {
      for (int x = 0; x < angles.width; x++, i++) {
        double integral =
            integrateDivergence(x, y, 1, tangentX, tangentY, divergence)
                + integrateDivergence(x, y, -1, tangentX, tangentY, divergence);
        relativeSpacing.values[i] =
            (float)
                FloatGrid.clamp(
                    -CONVERGENCE_GAIN * integral / 2,
                    -MAX_LOG_PERIOD_CHANGE,
                    MAX_LOG_PERIOD_CHANGE);
      }
    }
    return relativeSpacing.blur(1);
  }

  /** Returns the divergence of the ridges in the direction ({@code tangentX}, {@code tangentY}). */
  private static FloatGrid computeDivergence(
      FloatGrid angles, FloatGrid tangentX, FloatGrid tangentY) {
    FloatGrid divergence = new FloatGrid(angles.width, angles.height);
    for (int y = 0, i = 0; y < angles.height; y++) {
      for (int x = 0; x < angles.width; x++, i++) {
        double gradientX = clampOrientationDifference(angles.at(x + 1, y) - angles.at(x - 1, y));
        double gradientY = clampOrientationDifference(angles.at(x, y + 1) - angles.at(x, y - 1));
        divergence.values[i] =
            (float) (tangentY.values[i] * gradientX - tangentX.values[i] * gradientY) / 2;
      }
    }
    return divergence;
  }

  /**
   * Traces a ridge in one direction, and returns the exponentially weighted sum of {@code
   * divergence} along it.
   */
  private static double integrateDivergence(
      int startX,
      int startY,
      int directionSign,
      FloatGrid tangentX,
      FloatGrid tangentY,
      FloatGrid divergence) {
    double x = startX;
    double y = startY;
    double dx = directionSign * tangentX.at(startX, startY);
    double dy = directionSign * tangentY.at(startX, startY);
    double sum = 0;
    double weight = 1;
    for (int step = 0; step < TRACE_STEP_COUNT; step++) {
      x += dx;
      y += dy;
      if (x < 0 || y < 0 || x > divergence.width - 1 || y > divergence.height - 1) {
        break;
      }
      int row = (int) (y + 0.5);
      int node = row * divergence.width + (int) (x + 0.5);
      double sign = Math.copySign(1, dx * tangentX.values[node] + dy * tangentY.values[node]);
      dx = sign * tangentX.values[node];
      dy = sign * tangentY.values[node];
      sum += weight * sign * divergence.values[node];
      weight *= 1 - STRIDE * STEP / DECAY_LENGTH;
    }
    return sum;
  }

  /** Wraps and clamps a difference of orientations, so that singular points do not dominate. */
  private static double clampOrientationDifference(double difference) {
    return FloatGrid.clamp(FastTrigonometry.wrap(2 * difference) / 2, -0.5, 0.5);
  }
}
