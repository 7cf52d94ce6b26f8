package org.synfp.core.contact;

import java.util.Arrays;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.SkinSurface;

/**
 * Warps the surface of a skin into a frame, given the skin coordinates at the nodes of a coarse
 * grid.
 */
final class SkinSurfaceWarp {
  private static final int STEP_BITS = Integer.numberOfTrailingZeros(SampledTouchFields.STEP);

  /**
   * Coordinates are clamped to this magnitude: larger ones are outside any master print, and would
   * overflow in fixed point.
   */
  private static final int MAX_COORDINATE = 16_000;

  /** No generator reads the ridges more than this many pixels outside the outline. */
  private static final float SKIP_MARGIN = 24;

  private final int width;

  private final FloatGrid depth;

  private final int[][] xs;
  private final int[][] ys;
  private final SkinSurface.BatchSampler sampler;
  private int fetchedRow = -1;

  SkinSurfaceWarp(
      SkinSurface surface, FloatGrid skinX, FloatGrid skinY, FloatGrid depth, int width) {
    this.width = width;

    this.depth = depth;
    sampler = surface.new BatchSampler(width);

    xs = interpolateHorizontally(skinX, width);
    ys = interpolateHorizontally(skinY, width);
  }

  /**
   * Interpolates each row of {@code samples} linearly to {@code width} fixed-point skin
   * coordinates.
   */
  private static int[][] interpolateHorizontally(FloatGrid samples, int width) {
    int[][] rows = new int[samples.height][width];
    for (int y = 0; y < samples.height; y++) {
      int[] row = rows[y];
      for (int start = 0, i = y * samples.width;
          start < width;
          start += SampledTouchFields.STEP, i++) {
        int left = toFixedPoint(samples.values[i]);
        int slope = (toFixedPoint(samples.values[i + 1]) - left) >> STEP_BITS;
        for (int k = 0; k < SampledTouchFields.STEP && start + k < width; k++) {
          row[start + k] = left + k * slope;
        }
      }
    }
    return rows;
  }

  private static int toFixedPoint(float position) {
    return (int)
        (FloatGrid.clamp(position, -MAX_COORDINATE, MAX_COORDINATE)
            * SkinSurface.BatchSampler.FIXED_POINT_ONE);
  }

  /** Writes row {@code y} of the ridge heights, which are -1 far outside the outline. */
  synchronized void readHeightRow(int y, float[] output) {
    fetchRow(y, output);
    sampler.readHeights(output);
  }

  /** Writes row {@code y} of the texture. It costs less directly after the same row of heights. */
  synchronized void readTextureRow(int y, float[] output) {
    fetchRow(y, output);
    sampler.readTexture(output);
  }

  private void fetchRow(int y, float[] output) {
    Arrays.fill(output, 0, width, -1);
    if (y == fetchedRow) {
      return;
    }
    fetchedRow = y;
    int firstColumn = 0;
    int lastColumn = depth.width - 1;
    while (firstColumn < lastColumn
        && isOutsideMargin(firstColumn, y)
        && isOutsideMargin(firstColumn + 1, y)) {
      firstColumn++;
    }
    while (firstColumn < lastColumn
        && isOutsideMargin(lastColumn, y)
        && isOutsideMargin(lastColumn - 1, y)) {
      lastColumn--;
    }
    int endX = Math.min(width, lastColumn * SampledTouchFields.STEP);
    int startX = Math.min(endX, firstColumn * SampledTouchFields.STEP);
    interpolateVertically(xs, y, sampler.xs, startX, endX);
    interpolateVertically(ys, y, sampler.ys, startX, endX);
    sampler.fetchPoints(startX, endX);
  }

  private boolean isOutsideMargin(int column, int y) {
    int nodeIndex = y / SampledTouchFields.STEP * depth.width + column;
    return depth.values[nodeIndex] < -SKIP_MARGIN
        && depth.values[nodeIndex + depth.width] < -SKIP_MARGIN;
  }

  private static void interpolateVertically(
      int[][] rows, int y, int[] output, int startX, int endX) {
    int[] upper = rows[y / SampledTouchFields.STEP];
    int[] lower = rows[y / SampledTouchFields.STEP + 1];
    int rowOffset = y % SampledTouchFields.STEP;
    for (int x = startX; x < endX; x++) {
      output[x] = upper[x] + (((lower[x] - upper[x]) * rowOffset) >> STEP_BITS);
    }
  }
}
