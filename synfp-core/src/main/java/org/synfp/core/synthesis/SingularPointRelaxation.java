package org.synfp.core.synthesis;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * Restores the width and the amplitude of the ridges at cores and deltas. The waves of neighbouring
 * nodes are not parallel there, so their sum has wide and flat regions. An isotropic band-pass
 * filter and saturation, iterated as in a reaction-diffusion system, divide these into ridges,
 * fragments and dots of the normal width.
 */
final class SingularPointRelaxation {
  private static final int CORE_RADIUS = 16;
  private static final int DELTA_RADIUS = 26;
  private static final int ITERATION_COUNT = 4;

  /** The gain of the filter at the ridge frequency, before saturation. */
  private static final double GAIN = 1.6;

  /** The standard deviation of the initial height noise that makes a delta asymmetric. */
  private static final double DELTA_NOISE_SIGMA = 0.6;

  private SingularPointRelaxation() {}

  /** Relaxes {@code heightMap} in place around each singular point of {@code field}. */
  static void relaxRidges(
      RidgeHeightMap heightMap, FingerOrientationField field, FloatGrid periods, Chance random) {
    for (Point core : field.cores()) {
      relaxDisc(heightMap, core, CORE_RADIUS, periods, 0, random);
    }
    for (Point delta : field.deltas()) {
      relaxDisc(heightMap, delta, DELTA_RADIUS, periods, DELTA_NOISE_SIGMA, random);
    }
  }

  private static void relaxDisc(
      RidgeHeightMap heightMap,
      Point point,
      int radius,
      FloatGrid periods,
      double noiseSigma,
      Chance random) {
    int left = (int) point.x() - radius;
    int top = (int) point.y() - radius;
    int size = 2 * radius + 1;
    if (left < 0 || top < 0 || left + size > heightMap.width || top + size > heightMap.height) {
      return;
    }
    Point centre = new Point(left + radius, top + radius);
    double period = periods.sample(point.x() / MasterPrint.STEP, point.y() / MasterPrint.STEP);
    SmoothNoise noise = new SmoothNoise(period / 2, random);
    float[] original = new float[size * size];
    float[] weights = new float[size * size];
    FloatGrid heights = new FloatGrid(size, size);
    heightMap.transformRegion(
        centre,
        radius,
        radius,
        (x, y, height) -> {
          int i = (y - top) * size + x - left;
          double squaredDistance =
              (x - centre.x()) * (x - centre.x()) + (y - centre.y()) * (y - centre.y());
          double falloff = Math.max(0, 1 - squaredDistance / (radius * radius));
          weights[i] = (float) Math.min(1, 2 * falloff * falloff);
          original[i] = (float) height;
          heights.values[i] =
              (float) (height + noiseSigma * falloff * falloff * noise.applyAsDouble(x, y));
          return height;
        });
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      filterHeights(heights, original, weights, period, iteration < ITERATION_COUNT - 1 ? GAIN : 1);
    }
    heightMap.transformRegion(
        centre, radius, radius, (x, y, height) -> heights.at(x - left, y - top));
  }

  /**
   * Applies a Laplacian of Gaussian whose response peaks at {@code period} with {@code gain},
   * saturates the result, and blends it into {@code original} by {@code weights}.
   */
  private static void filterHeights(
      FloatGrid heights, float[] original, float[] weights, double period, double gain) {
    double waveNumber = FastTrigonometry.TWO_PI / period;
    float[] blurred = heights.blur(Math.sqrt(2) / waveNumber).values;
    float scale = (float) (gain * Math.E / (waveNumber * waveNumber));
    int stride = heights.width;
    for (int i = stride; i < blurred.length - stride; i++) {
      float response =
          4 * blurred[i]
              - blurred[i - 1]
              - blurred[i + 1]
              - blurred[i - stride]
              - blurred[i + stride];
      heights.values[i] =
          original[i] + weights[i] * (FloatGrid.clampToSignedUnit(scale * response) - original[i]);
    }
  }
}
