package org.synfp.eval.matchers;

import org.synfp.api.GreyImage;
import org.synfp.core.analysis.StructureTensor;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;

/**
 * The variation along the ridges of a 500 ppi image: pores, edge shapes and changes of width.
 * Parallel ridges are alike in every finger, so each pixel is predicted from its neighbours along
 * the ridge, and only the residual is kept. Lengths are in pixels, and the y axis points down.
 */
final class RidgeDetail {
  private static final double NOISE_SIGMA = 1.3;
  private static final double BACKGROUND_SIGMA = 5;

  /** The distance along the ridge to the two samples that predict a pixel. */
  private static final double PREDICTION_DISTANCE = 6;

  /** The minimum foreground contrast, as a fraction of the print's strongest contrast. */
  private static final double MIN_CONTRAST_FRACTION = 0.3;

  /** In grey levels per pixel; lower contrast is sensor noise. */
  private static final double MIN_CONTRAST = 1;

  /** A quarter of a typical ridge period. */
  private static final double QUARTER_PERIOD = 2.25;

  private final FloatGrid ridges;
  private final OrientationField orientationField;
  private final FloatGrid contrast;
  private final double minContrast;

  /** The residual at each pixel, relative to the local contrast. */
  final FloatGrid residual;

  RidgeDetail(GreyImage image) {
    FloatGrid grey = FloatGrid.of(image);
    ridges = grey.blur(NOISE_SIGMA).zip(grey.blur(BACKGROUND_SIGMA), (fine, mean) -> fine - mean);
    orientationField = StructureTensor.of(ridges).orientationField();
    contrast = orientationField.computeMagnitude().map(Math::sqrt);
    minContrast = Math.max(MIN_CONTRAST, MIN_CONTRAST_FRACTION * contrast.quantile(0.97));
    residual = computeResidual();
  }

  /** Returns the interpolated residual, or 0 outside the image. */
  double sampleResidual(double x, double y) {
    return contains(x, y) ? residual.sample(x, y) : 0;
  }

  boolean isForeground(double x, double y) {
    return contrast.sample(toNode(x), toNode(y)) > minContrast;
  }

  /** Returns the ridge orientation in radians, from the x axis towards the y axis. */
  double sampleOrientation(double x, double y) {
    return -orientationField.sample(toNode(x), toNode(y));
  }

  /**
   * Returns the position of a point across the ridges, from 0 at the centre of a valley to 1 at the
   * centre of a ridge. ({@code cos}, {@code sin}) is the unit vector along the ridge.
   */
  double computePhase(double x, double y, double cos, double sin) {
    double inPhase = 0;
    double quadrature = 0;
    for (int step = -2; step <= 2; step++) {
      double sampleX = x + step * PREDICTION_DISTANCE / 2 * cos;
      double sampleY = y + step * PREDICTION_DISTANCE / 2 * sin;
      inPhase += 2 * ridges.sample(sampleX, sampleY);
      quadrature +=
          ridges.sample(sampleX - QUARTER_PERIOD * sin, sampleY + QUARTER_PERIOD * cos)
              - ridges.sample(sampleX + QUARTER_PERIOD * sin, sampleY - QUARTER_PERIOD * cos);
    }
    return StrictMath.atan2(Math.abs(quadrature), inPhase) / Math.PI;
  }

  private FloatGrid computeResidual() {
    float[] doubledCos = upsample(orientationField.cos());
    float[] doubledSin = upsample(orientationField.sin());
    double minEnergy = minContrast * minContrast;
    FloatGrid result = new FloatGrid(ridges.width, ridges.height);
    for (int y = 0, i = 0; y < ridges.height; y++) {
      for (int x = 0; x < ridges.width; x++, i++) {
        double squaredEnergy =
            (double) doubledCos[i] * doubledCos[i] + (double) doubledSin[i] * doubledSin[i];
        // Skips the background, where the contrast is under a tenth of the minimum.
        if (squaredEnergy > 1e-4 * minEnergy * minEnergy) {
          double energy = Math.sqrt(squaredEnergy);
          double halfCos = 0.5 * doubledCos[i] / energy;
          double dx = PREDICTION_DISTANCE * Math.sqrt(0.5 + halfCos);
          double dy = Math.copySign(PREDICTION_DISTANCE * Math.sqrt(0.5 - halfCos), -doubledSin[i]);
          double prediction = predictPixel(x, y, dx, dy);
          result.values[i] =
              (float) ((ridges.values[i] - prediction) / Math.sqrt(energy + minEnergy));
        }
      }
    }
    return result;
  }

  /** Averages the two samples at ±(dx, dy), or takes the only one that is inside the image. */
  private double predictPixel(int x, int y, double dx, double dy) {
    double forward = contains(x + dx, y + dy) ? 1 : -1;
    double backward = contains(x - dx, y - dy) ? -1 : 1;
    return 0.5
        * (ridges.sample(x + forward * dx, y + forward * dy)
            + ridges.sample(x + backward * dx, y + backward * dy));
  }

  private boolean contains(double x, double y) {
    return x >= 0 && y >= 0 && x <= ridges.width - 1 && y <= ridges.height - 1;
  }

  private float[] upsample(FloatGrid nodes) {
    return nodes.upsample(StructureTensor.NODE_SPACING, ridges.width, ridges.height).toArray();
  }

  private static double toNode(double coordinate) {
    return coordinate / StructureTensor.NODE_SPACING;
  }
}
