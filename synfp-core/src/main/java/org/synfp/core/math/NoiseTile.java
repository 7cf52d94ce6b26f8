package org.synfp.core.math;

import org.synfp.api.Chance;
import org.synfp.api.ScalarField;

/**
 * A seamless tile of smooth noise with a standard deviation of 1. Each image reads it from its own
 * offset, which costs one copy; generating new noise would cost more than the rest of the
 * rendering.
 *
 * <p>The tile is a circular buffer: each row continues into the next, and the last into the first.
 */
public final class NoiseTile {
  /** The standard deviation of a uniformly distributed byte. */
  private static final float BYTE_STANDARD_DEVIATION = 73.9f;

  private final int size;
  private final float[] circularBuffer;

  /**
   * Creates a tile of white noise blurred with a standard deviation of {@code blurSigma} pixels.
   */
  public NoiseTile(int size, double blurSigma) {
    this.size = size;
    Chance random = new Chance(size);
    float[] whiteNoise = fillUniform(new float[size * size], 1, random);
    double[] weights = GaussianFilter.createKernel(blurSigma);
    circularBuffer = blurAlongStride(blurAlongStride(whiteNoise, weights, 1), weights, size);
  }

  /** Fills {@code output} with uniform white noise of mean 0, and returns it. */
  public static float[] fillUniform(float[] output, float standardDeviation, Chance random) {
    float scale = standardDeviation / BYTE_STANDARD_DEVIATION;
    for (int start = 0; start < output.length; start += Long.BYTES) {
      long bits = random.bits();
      for (int i = start; i < Math.min(output.length, start + Long.BYTES); i++, bits >>>= 8) {
        output[i] = ((byte) bits + 0.5f) * scale;
      }
    }
    return output;
  }

  /**
   * Blurs along one axis, preserving the variance of values that are uncorrelated along that axis.
   */
  private float[] blurAlongStride(float[] values, double[] weights, int stride) {
    double sumOfSquares = 0;
    for (double weight : weights) {
      sumOfSquares += weight * weight;
    }
    float[] sum = new float[size * size];
    float[] term = new float[sum.length];
    for (int k = 0; k < weights.length; k++) {
      VectorOps.add(
          sum,
          (float) (weights[k] / Math.sqrt(sumOfSquares)),
          copyCircular(values, k * stride, term, term.length));
    }
    return sum;
  }

  private float[] copyCircular(float[] values, int start, float[] output, int length) {
    for (int i = 0, sourceIndex = start % (size * size); i < length; sourceIndex = 0) {
      int count = Math.min(length - i, size * size - sourceIndex);
      System.arraycopy(values, sourceIndex, output, i, count);
      i += count;
    }
    return output;
  }

  /** Returns the buffer, extended so that {@code rowLength} values follow each of its indexes. */
  public float[] unrollBuffer(int rowLength) {
    float[] values = new float[size * size + rowLength];
    return copyCircular(circularBuffer, 0, values, values.length);
  }

  /** Reads rows of the tile, repeated over an image, from a random offset. */
  public final class Reader {
    private final int start;

    /** Samples the offset. */
    public Reader(Chance random) {
      start = random.integer(0, size - 1) + size * random.integer(0, size - 1);
    }

    /** Returns the tile that this reads. */
    public NoiseTile getTile() {
      return NoiseTile.this;
    }

    /** Returns the index in the tile's buffer at which row {@code y} starts. */
    public int getRowStart(int y) {
      return (start + y * size) % (size * size);
    }

    /** Fills {@code row} with row {@code y}, and returns it. */
    public float[] readRow(int y, float[] row) {
      return copyCircular(circularBuffer, start + y * size, row, row.length);
    }

    /** Returns the first {@code height} rows, each {@code width} values long. */
    public ScalarField toField(int width, int height) {
      return new LazyScalarField(
          width,
          height,
          (y, output) -> copyCircular(circularBuffer, start + y * size, output, width));
    }
  }
}
