package org.synfp.core.appearance;

import org.synfp.core.math.FloatGrid;

/**
 * Extends a sensor's fixed pattern to a frame that is larger than the sensor. Outside the grid, the
 * nearest node fades to the mean of the border, so that a corner node does not fill a quadrant.
 */
final class GridExtension {
  private GridExtension() {}

  /**
   * Fills {@code row} with row {@code y} of {@code grid}, from column {@code left}.
   *
   * @param fadeDistance the distance in nodes outside the grid at which the mean is reached
   */
  static void fillRow(FloatGrid grid, int left, int y, int fadeDistance, float[] row) {
    int distanceY = computeDistanceOutside(y, grid.height);
    if (distanceY == 0 && left >= 0 && left + row.length <= grid.width) {
      System.arraycopy(grid.values, y * grid.width + left, row, 0, row.length);
      return;
    }
    float borderMean = computeBorderMean(grid);
    for (int x = 0; x < row.length; x++) {
      int distance = Math.max(distanceY, computeDistanceOutside(left + x, grid.width));
      float nearest = grid.at(left + x, y);
      row[x] = nearest + (borderMean - nearest) * Math.min(distance, fadeDistance) / fadeDistance;
    }
  }

  private static int computeDistanceOutside(int index, int length) {
    return Math.max(0, Math.max(-index, index - (length - 1)));
  }

  private static float computeBorderMean(FloatGrid grid) {
    double sum = 0;
    for (int x = 0; x < grid.width; x++) {
      sum += grid.at(x, 0) + grid.at(x, grid.height - 1);
    }
    for (int y = 0; y < grid.height; y++) {
      sum += grid.at(0, y) + grid.at(grid.width - 1, y);
    }
    return (float) (sum / (2 * (grid.width + grid.height)));
  }
}
