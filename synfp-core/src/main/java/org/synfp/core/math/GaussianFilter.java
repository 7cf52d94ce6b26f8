package org.synfp.core.math;

import java.util.Arrays;

/**
 * A separable Gaussian blur that replicates the border. It filters one row at a time, so its
 * working set stays in the CPU cache.
 */
final class GaussianFilter {
  private static final double RADIUS_IN_SIGMAS = 2.5;

  private final FloatGrid source;
  private final int radius;

  /** The kernel, followed by zeros up to a multiple of four weights. */
  private final float[] weights;

  /**
   * A ring buffer of the source rows under the kernel, with {@link #radius} border values at each
   * end.
   */
  private final float[][] paddedRows;

  private final float[][] shiftedRows;
  private final float[][] terms = new float[4][];

  private GaussianFilter(FloatGrid source, double[] kernel) {
    this.source = source;
    radius = kernel.length / 2;
    weights = new float[(kernel.length + 3) / 4 * 4];
    for (int k = 0; k < kernel.length; k++) {
      weights[k] = (float) kernel[k];
    }
    paddedRows = new float[Math.min(kernel.length, source.height)][source.width + 2 * radius];
    shiftedRows = new float[4][source.width];
  }

  /** Returns {@code source} blurred with a standard deviation of {@code sigma} nodes. */
  static FloatGrid blurGrid(FloatGrid source, double sigma) {
    GaussianFilter filter = new GaussianFilter(source, createKernel(sigma));
    FloatGrid result = new FloatGrid(source.width, source.height);
    float[] columnSums = new float[source.width + 2 * filter.radius];
    float[] row = new float[source.width];
    for (int y = -filter.radius; y < source.height; y++) {
      if (y + filter.radius < source.height) {
        filter.loadRow(y + filter.radius);
      }
      if (y >= 0) {
        filter.filterColumns(y, columnSums);
        filter.filterRow(columnSums, row);
        System.arraycopy(row, 0, result.values, y * row.length, row.length);
      }
    }
    return result;
  }

  /** Returns a Gaussian kernel whose weights sum to 1. */
  static double[] createKernel(double sigma) {
    int radius = (int) Math.ceil(RADIUS_IN_SIGMAS * sigma);
    double[] weights = new double[2 * radius + 1];
    double total = 0;
    for (int k = 0; k < weights.length; k++) {
      weights[k] = StrictMath.exp(-(k - radius) * (k - radius) / (2 * sigma * sigma));
      total += weights[k];
    }
    for (int k = 0; k < weights.length; k++) {
      weights[k] /= total;
    }
    return weights;
  }

  private void loadRow(int y) {
    float[] row = paddedRows[y % paddedRows.length];
    int end = radius + source.width;
    System.arraycopy(source.values, y * source.width, row, radius, source.width);
    Arrays.fill(row, 0, radius, row[radius]);
    Arrays.fill(row, end, row.length, row[end - 1]);
  }

  private void filterColumns(int y, float[] output) {
    Arrays.fill(output, 0);
    int lastRow = Math.min(source.height - 1, y + radius);
    for (int tap = 0; tap < weights.length; tap += 4) {
      for (int i = 0; i < 4; i++) {
        terms[i] =
            paddedRows[Math.max(0, Math.min(lastRow, y - radius + tap + i)) % paddedRows.length];
      }
      VectorOps.addFourTerms(output, weights, tap, terms);
    }
  }

  private void filterRow(float[] paddedRow, float[] output) {
    Arrays.fill(output, 0);
    for (int tap = 0; tap < weights.length; tap += 4) {
      for (int i = 0; i < 4; i++) {
        System.arraycopy(
            paddedRow, Math.min(2 * radius, tap + i), shiftedRows[i], 0, output.length);
      }
      VectorOps.addFourTerms(output, weights, tap, shiftedRows);
    }
  }
}
