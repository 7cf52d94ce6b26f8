package org.synfp.core.math;

/**
 * Interpolates a grid over the rows of a frame. It caches the two rows of nodes around the last row
 * that was read, interpolated horizontally, so that each row is one loop that the JIT vectorises.
 */
final class BilinearUpsampler implements LazyScalarField.RowWriter {
  private final FloatGrid nodes;
  private final int step;

  private final float[] starts;
  private final float[] slopes;
  private float[] upper;
  private float[] lower;
  private int upperIndex = Integer.MIN_VALUE;

  BilinearUpsampler(FloatGrid nodes, int step, int width) {
    this.nodes = nodes;
    this.step = step;

    starts = new float[nodes.width - 1];
    slopes = new float[nodes.width - 1];
    upper = new float[width];
    lower = new float[width];
  }

  @Override
  public synchronized void writeRow(int y, float[] output) {
    loadNodeRows(y / step);
    blendRows(upper, lower, (float) (y % step) / step, output);
  }

  private static void blendRows(float[] upper, float[] lower, float fraction, float[] output) {
    for (int x = 0; x < upper.length; x++) {
      output[x] = upper[x] + fraction * (lower[x] - upper[x]);
    }
  }

  private void loadNodeRows(int index) {
    if (index == upperIndex) {
      return;
    }
    float[] reused = upper;
    upper = lower;
    lower = reused;
    if (index != upperIndex + 1) {
      interpolateRow(index, upper);
    }
    interpolateRow(index + 1, lower);
    upperIndex = index;
  }

  /** The inner loop runs over the nodes, since a loop over {@code step} pixels is too short. */
  private void interpolateRow(int y, float[] output) {
    System.arraycopy(nodes.values, y * nodes.width, starts, 0, starts.length);
    System.arraycopy(nodes.values, y * nodes.width + 1, slopes, 0, slopes.length);
    for (int i = 0; i < slopes.length; i++) {
      slopes[i] = (slopes[i] - starts[i]) / step;
    }
    for (int offset = 0; offset < step; offset++) {
      int nodeCount = (output.length - offset + step - 1) / step;
      float distance = offset;
      for (int i = 0, x = offset; i < nodeCount; i++, x += step) {
        output[x] = starts[i] + slopes[i] * distance;
      }
    }
  }
}
