package org.synfp.core.render;

import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.NoiseTile;
import org.synfp.core.math.SmoothNoise;

/**
 * Samples frame-sized noise in row-major order, with mean 0 and a standard deviation near 1. Not
 * thread-safe.
 */
record RandomFields(int width, int height, Chance random) {
  /** From grain that is much narrower than a ridge, to blobs of a ridge's width. */
  private static final NoiseTile[] GRAIN_TILES = {
    new NoiseTile(307, 0.8), new NoiseTile(311, 1.3), new NoiseTile(313, 1.9)
  };

  /** The spacing in pixels of the nodes at which smooth noise is evaluated. */
  private static final int STEP = 8;

  /** Samples noise whose features are at most as wide as a ridge, with a random grain size. */
  float[] sampleGrain() {
    return sampleGrainReader().toField(width, height).toArray();
  }

  private NoiseTile.Reader sampleGrainReader() {
    return GRAIN_TILES[random.integer(0, GRAIN_TILES.length - 1)].new Reader(random);
  }

  /** Samples noise whose features are from {@code minSize} to {@code maxSize} pixels wide. */
  float[] samplePatches(double minSize, double maxSize) {
    SmoothNoise noise = new SmoothNoise(random.uniform(minSize, maxSize), random);
    return FloatGrid.of(
            FloatGrid.countNodes(width, STEP),
            FloatGrid.countNodes(height, STEP),
            (x, y) -> noise.applyAsDouble(x * STEP, y * STEP))
        .upsample(STEP, width, height)
        .toArray();
  }

  /** Samples noise that is independent for each pixel. */
  float[] sampleWhiteNoise() {
    return NoiseTile.fillUniform(new float[width * height], 1, random);
  }

  /** Samples noise that is constant in each column, with stripes up to as wide as a ridge. */
  float[] sampleColumnNoise() {
    float[] row = sampleGrainReader().readRow(0, new float[width]);
    return FloatGrid.of(width, height, (x, y) -> row[x]).values;
  }

  /** Samples uniformly from {@code min} to {@code max}. */
  float sampleUniform(double min, double max) {
    return (float) random.uniform(min, max);
  }

  /** Samples an amplitude from 0 to {@code max}, whose median is a quarter of {@code max}. */
  float sampleAmplitude(double max) {
    double root = random.uniform();
    return (float) (max * root * root);
  }
}
