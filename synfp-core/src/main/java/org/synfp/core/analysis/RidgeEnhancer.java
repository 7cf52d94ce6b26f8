package org.synfp.core.analysis;

import org.synfp.api.ScalarField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;

/** Recovers the ridge height map from a band-passed print. */
final class RidgeEnhancer {
  /**
   * The standard deviation, in pixels, of the smoothing along ridges that suppresses pores and
   * gaps.
   */
  private static final double SMOOTHING_SIGMA = 3.5;

  /**
   * Amplitudes below this number of grey levels are noise, and are not normalised to full height.
   */
  private static final double NOISE_AMPLITUDE = 2;

  /**
   * The spacing in pixels of the samples along a ridge, and their Gaussian weights from the centre
   * outwards.
   */
  private static final double SAMPLE_SPACING = 1.5;

  private static final float[] WEIGHTS = new float[6];
  private static final int KERNEL_RADIUS = (int) (SAMPLE_SPACING * WEIGHTS.length);

  static {
    for (int k = 0; k < WEIGHTS.length; k++) {
      double distance = k * SAMPLE_SPACING / SMOOTHING_SIGMA;
      WEIGHTS[k] =
          (float)
              (StrictMath.exp(-distance * distance / 2)
                  * SAMPLE_SPACING
                  / SMOOTHING_SIGMA
                  / Math.sqrt(FastTrigonometry.TWO_PI));
    }
  }

  private RidgeEnhancer() {}

  static FloatGrid computeHeightMap(FloatGrid bandPassed, OrientationField orientationField) {
    FloatGrid smooth = smoothAlongRidges(bandPassed, orientationField).blur(1.1);
    FloatGrid ridges = smooth.zip(smooth.blur(3.5), (fine, coarse) -> fine - coarse);
    FloatGrid power = ridges.map(value -> value * value).blur(3.5);
    return ridges.zip(
        power,
        (value, meanPower) ->
            FloatGrid.clamp(
                value / Math.sqrt(2 * meanPower + NOISE_AMPLITUDE * NOISE_AMPLITUDE), -1, 1));
  }

  private static FloatGrid smoothAlongRidges(FloatGrid image, OrientationField orientationField) {
    FloatGrid padded = padImage(image);
    FloatGrid smooth = new FloatGrid(image.width, image.height);
    ScalarField cos =
        orientationField.cos().upsample(RidgeAnalysis.GRID_SPACING, image.width, image.height);
    ScalarField sin =
        orientationField.sin().upsample(RidgeAnalysis.GRID_SPACING, image.width, image.height);
    float[] cosRow = new float[image.width];
    float[] sinRow = new float[image.width];
    float[] stepX = new float[image.width];
    float[] stepY = new float[image.width];
    for (int y = 0; y < image.height; y++) {
      cos.row(y, cosRow);
      sin.row(y, sinRow);
      computeStepVectors(cosRow, sinRow, stepX, stepY);
      for (int x = 0, centre = (y + KERNEL_RADIUS) * padded.width + KERNEL_RADIUS;
          x < image.width;
          x++, centre++) {
        boolean hasNoOrientation = cosRow[x] == 0 && sinRow[x] == 0;
        int dx = (int) stepX[x];
        smooth.values[y * image.width + x] =
            hasNoOrientation
                ? padded.values[centre]
                : convolveAlongRidge(padded, centre, sinRow[x] < 0 ? -dx : dx, -(int) stepY[x]);
      }
    }
    return smooth;
  }

  /**
   * Computes the vector between samples, rightwards and upwards in 16.16 fixed point. {@code cos}
   * and {@code sin} represent twice its angle.
   */
  private static void computeStepVectors(float[] cos, float[] sin, float[] stepX, float[] stepY) {
    float length = (float) (SAMPLE_SPACING * 0x1p16);
    for (int x = 0; x < cos.length; x++) {
      stepY[x] = 0.5f * cos[x] / (float) Math.sqrt(cos[x] * cos[x] + sin[x] * sin[x] + 1e-20f);
    }
    for (int x = 0; x < cos.length; x++) {
      stepX[x] = length * (float) Math.sqrt(Math.abs(0.5f + stepY[x]));
      stepY[x] = length * (float) Math.sqrt(Math.abs(0.5f - stepY[x]));
    }
  }

  /**
   * Each sample has a mirror sample on the opposite side, with the same interpolation weights in
   * reverse order.
   */
  private static float convolveAlongRidge(FloatGrid image, int centre, int dx, int dy) {
    float[] v = image.values;
    int width = image.width;
    float sum = WEIGHTS[0] * v[centre];
    for (int k = 1, x = dx, y = dy; k < WEIGHTS.length; k++, x += dx, y += dy) {
      int offset = (y >> 16) * width + (x >> 16);
      int forwardIndex = centre + offset;
      int backwardIndex = centre - offset;
      float upperLeft = v[forwardIndex] + v[backwardIndex];
      float upperRight = v[forwardIndex + 1] + v[backwardIndex - 1];
      float lowerLeft = v[forwardIndex + width] + v[backwardIndex - width];
      float lowerRight = v[forwardIndex + width + 1] + v[backwardIndex - width - 1];
      float fractionX = (x & 0xffff) * 0x1p-16f;
      float upper = upperLeft + fractionX * (upperRight - upperLeft);
      float lower = lowerLeft + fractionX * (lowerRight - lowerLeft);
      sum += WEIGHTS[k] * (upper + (y & 0xffff) * 0x1p-16f * (lower - upper));
    }
    return sum;
  }

  private static FloatGrid padImage(FloatGrid image) {
    return FloatGrid.of(
        image.width + 2 * KERNEL_RADIUS,
        image.height + 2 * KERNEL_RADIUS,
        (x, y) -> image.at(x - KERNEL_RADIUS, y - KERNEL_RADIUS));
  }
}
