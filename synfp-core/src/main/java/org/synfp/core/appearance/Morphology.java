package org.synfp.core.appearance;

import org.synfp.core.math.FloatGrid;

/** Grey-level morphology with a square structuring element of side {@code 2 * radius + 1}. */
final class Morphology {
  private Morphology() {}

  /**
   * Removes the minima, then the maxima, that the structuring element does not fit in. The
   * outermost values continue beyond the grid, so a border of any width remains.
   */
  static FloatGrid closeAndOpen(FloatGrid grid, int radius) {
    FloatGrid padded = pad(grid, radius);
    return pad(dilate(erode(dilate(padded, radius), 2 * radius), radius), -radius);
  }

  /** Returns the maximum within {@code radius} of each node. */
  static FloatGrid dilate(FloatGrid grid, int radius) {
    return dilateRowsAndTranspose(dilateRowsAndTranspose(grid, radius), radius);
  }

  private static FloatGrid erode(FloatGrid grid, int radius) {
    return dilate(grid.map(value -> -value), radius).map(value -> -value);
  }

  /** A negative {@code margin} crops. */
  private static FloatGrid pad(FloatGrid grid, int margin) {
    return FloatGrid.of(
        grid.width + 2 * margin,
        grid.height + 2 * margin,
        (x, y) -> grid.at(x - margin, y - margin));
  }

  /** Doubles the window in each pass, so the cost is logarithmic in {@code radius}. */
  private static FloatGrid dilateRowsAndTranspose(FloatGrid grid, int radius) {
    FloatGrid result = new FloatGrid(grid.height, grid.width);
    float[] row = new float[grid.width + 2 * radius];
    for (int y = 0; y < grid.height; y++) {
      for (int x = 0; x < row.length; x++) {
        row[x] = grid.at(x - radius, y);
      }
      for (int window = 1; window <= 2 * radius; window *= 2) {
        mergeMaxima(row, Math.min(window, 2 * radius + 1 - window));
      }
      for (int x = 0; x < grid.width; x++) {
        result.values[x * grid.height + y] = row[x];
      }
    }
    return result;
  }

  private static void mergeMaxima(float[] row, int offset) {
    for (int x = 0; x + offset < row.length; x++) {
      row[x] = row[x] > row[x + offset] ? row[x] : row[x + offset];
    }
  }
}
