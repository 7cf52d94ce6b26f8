package org.synfp.core.capture.latent;

import org.synfp.api.Chance;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.NoiseTile;

/**
 * Creates frame-sized noise fields, each with mean 0 and a standard deviation near 1. All except
 * {@link #sampleWhiteNoise} are independent of the resolution, so that one latent print can be
 * rendered at two resolutions.
 */
record NoiseFieldFactory(ImageFrame frame) {
  // The tile sizes are coprime, so the tiles never repeat in phase.
  private static final NoiseTile FINE_TILE = new NoiseTile(523, 0.75);
  private static final NoiseTile MEDIUM_TILE = new NoiseTile(541, 1.7);
  private static final NoiseTile COARSE_TILE = new NoiseTile(263, 5);

  /** The spacing in pixels of the grid nodes of coarse noise and interpolated fields. */
  private static final int STEP = 4;

  /** The frame's width in pixels at 500 ppi. */
  int width() {
    return frame.standardWidth();
  }

  /** The frame's height in pixels at 500 ppi. */
  int height() {
    return frame.standardHeight();
  }

  /** Returns the mean of a strided sample of {@code grid}. */
  static double estimateMean(FloatGrid grid) {
    int stride = 31;
    int sampleCount = grid.values.length / stride;
    double sum = 0;
    for (int i = 0; i < sampleCount; i++) {
      sum += grid.values[i * stride];
    }
    return sum / sampleCount;
  }

  FloatGrid createGrid() {
    return new FloatGrid(frame.imageWidth(), frame.imageHeight());
  }

  /** Returns noise that is independent for each output pixel. */
  float[] sampleWhiteNoise(Chance random) {
    Chance pixelRandom = new Chance(random.bits());
    float[] noise = createGrid().values;
    long bits = 0;
    for (int i = 0; i < noise.length; i++, bits >>>= 16) {
      bits = (i & 3) == 0 ? pixelRandom.bits() : bits;
      noise[i] = ((int) (bits & 0xff) + (int) ((bits >>> 8) & 0xff) - 255) * (1 / 104.5f);
    }
    return noise;
  }

  /** Returns noise whose features are narrower than a ridge. */
  float[] sampleFineNoise(Chance random) {
    return frame.mapGrid(readTile(FINE_TILE, width(), height(), random)).values;
  }

  /** Returns noise whose features are about as wide as a ridge. */
  float[] sampleMediumNoise(Chance random) {
    return frame.mapGrid(readTile(MEDIUM_TILE, width(), height(), random)).values;
  }

  /** Returns noise with irregular features about 4 mm wide, mapped through {@code transform}. */
  float[] sampleCoarseNoise(Chance random, NoiseTransform transform) {
    int columnCount = FloatGrid.countNodes(width(), STEP);
    int rowCount = FloatGrid.countNodes(height(), STEP);
    FloatGrid coarseNoise = readTile(COARSE_TILE, columnCount, rowCount, random);
    FloatGrid detailNoise = readTile(MEDIUM_TILE, columnCount, rowCount, random);
    return interpolateField(
        FloatGrid.of(
            columnCount,
            rowCount,
            (x, y) ->
                transform.apply(
                    x * STEP, y * STEP, 0.9 * coarseNoise.at(x, y) + 0.42 * detailNoise.at(x, y))));
  }

  float[] sampleCoarseNoise(Chance random) {
    return sampleCoarseNoise(random, (x, y, noise) -> noise);
  }

  /** Maps a position and its coarse noise value to an output value. */
  interface NoiseTransform {
    double apply(double x, double y, double noise);
  }

  /**
   * Evaluates the smooth {@code function} at the grid nodes, and interpolates it to every pixel.
   */
  float[] interpolateField(FloatGrid.ValueFunction function) {
    return interpolateField(
        FloatGrid.of(
            FloatGrid.countNodes(width(), STEP),
            FloatGrid.countNodes(height(), STEP),
            (x, y) -> function.at(x * STEP, y * STEP)));
  }

  private float[] interpolateField(FloatGrid nodes) {
    return frame.mapSmoothField(nodes.upsample(STEP, width(), height())).toArray();
  }

  /**
   * Returns fine noise elongated to {@code length} pixels along {@code direction}, which changes by
   * {@code curvature} radians per pixel.
   */
  float[] sampleStreakNoise(double direction, double length, double curvature, Chance random) {
    int width = width();
    int height = height();
    int span = width + height;
    FloatGrid source = readTile(FINE_TILE, (int) (span / length) + 2, 2 * span, random);
    FloatGrid streaks = new FloatGrid(width, height);
    double cos = FastTrigonometry.cos(direction);
    double sin = FastTrigonometry.sin(direction);
    double halfCurvature = FloatGrid.clamp(curvature / 2, -1.0 / span, 1.0 / span);
    float[] sourceValues = source.values;
    for (int y = 0, i = 0; y < height; y++) {
      double rowStartU = -width / 2.0 * cos - (y - height / 2.0) * sin;
      double rowStartV = -width / 2.0 * sin + (y - height / 2.0) * cos;
      // The coordinates along (u) and across (v) the streaks advance by forward differences within
      // a row, in fixed point to avoid casts.
      long fixedU = toFixedPoint((rowStartU + span / 2.0) / length);
      long stepU = toFixedPoint(cos / length);
      long fixedV = toFixedPoint(span + rowStartV + halfCurvature * rowStartU * rowStartU);
      long stepV = toFixedPoint(sin + halfCurvature * cos * (2 * rowStartU + cos));
      long secondDifferenceV = toFixedPoint(2 * halfCurvature * cos * cos);
      for (int x = 0; x < width; x++, i++) {
        int index = (int) (fixedV >> 32) * source.width + (int) (fixedU >> 32);
        float fraction = ((int) fixedV >>> 8) * 0x1p-24f;
        streaks.values[i] =
            1.1f
                * (sourceValues[index]
                    + fraction * (sourceValues[index + source.width] - sourceValues[index]));
        fixedU += stepU;
        fixedV += stepV;
        stepV += secondDifferenceV;
      }
    }
    return frame.mapGrid(streaks).values;
  }

  private static long toFixedPoint(double value) {
    return Math.round(value * 0x1p32);
  }

  private static FloatGrid readTile(NoiseTile tile, int columnCount, int rowCount, Chance random) {
    return FloatGrid.of(tile.new Reader(random).toField(columnCount, rowCount));
  }
}
