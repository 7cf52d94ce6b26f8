package org.synfp.core.neural;

import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;

import org.synfp.core.math.FloatGrid;

/** Interpolates a map bilinearly between the centres of its cells; it is constant beyond them. */
public final class CellInterpolator {
  /** Each row of cells, interpolated to pixels. */
  private final float[][] rows;

  /** Creates an interpolator for maps with the size of {@code cells}. */
  public CellInterpolator(FloatGrid cells) {
    rows = new float[cells.height][cells.width * CELL_SIZE];
  }

  /** Makes {@code scale} times {@code cells} the map to interpolate. */
  public CellInterpolator setMap(FloatGrid cells, float scale) {
    for (int y = 0; y < rows.length; y++) {
      interpolateRow(cells.values, y * cells.width, scale, rows[y]);
    }
    return this;
  }

  private static void interpolateRow(float[] values, int start, float scale, float[] row) {
    float left = scale * values[start];
    row[0] = left;
    row[1] = left;
    for (int x = 2, i = start + 1; x < row.length - 2; x += CELL_SIZE, i++) {
      float right = scale * values[i];
      float difference = right - left;
      row[x] = left + 0.125f * difference;
      row[x + 1] = left + 0.375f * difference;
      row[x + 2] = left + 0.625f * difference;
      row[x + 3] = left + 0.875f * difference;
      left = right;
    }
    row[row.length - 2] = left;
    row[row.length - 1] = left;
  }

  /** Writes pixel row {@code y} to {@code output}, and returns it. */
  public float[] readRow(int y, float[] output) {
    int lowerIndex = (y + CELL_SIZE / 2) / CELL_SIZE;
    float[] upper = rows[Math.max(0, lowerIndex - 1)];
    float[] lower = rows[Math.min(rows.length - 1, lowerIndex)];
    float fraction = ((y + CELL_SIZE / 2) % CELL_SIZE + 0.5f) / CELL_SIZE;
    for (int x = 0; x < upper.length; x++) {
      output[x] = upper[x] + fraction * (lower[x] - upper[x]);
    }
    return output;
  }
}
