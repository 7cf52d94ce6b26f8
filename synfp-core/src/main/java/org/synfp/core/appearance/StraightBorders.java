package org.synfp.core.appearance;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.synfp.core.math.FloatGrid;

/** Finds the uniform borders of a frame. Each of its four sides has at most one straight line. */
final class StraightBorders {
  /** The maximum difference, in grey levels, between a border's pixels and the outermost one. */
  private static final double GREY_TOLERANCE = 2;

  /** The maximum distance, in pixels, from the line to the end of a row's uniform run. */
  private static final double POSITION_TOLERANCE = 1.5;

  /** The minimum fraction of the rows whose uniform runs end on the line. */
  private static final double MIN_INLIER_FRACTION = 0.5;

  /** Candidate lines pass through two of this many evenly spaced rows. */
  private static final int ANCHOR_COUNT = 16;

  private StraightBorders() {}

  /** Returns a mask that is 0 on the borders of {@code greyLevels} and 1 inside them. */
  static FloatGrid findInterior(FloatGrid greyLevels) {
    int right = greyLevels.width - 1;
    int bottom = greyLevels.height - 1;
    int width = greyLevels.width;
    int height = greyLevels.height;
    IntToDoubleFunction[] depths = {
      fitDepth(width, height, greyLevels::at),
      fitDepth(width, height, (depth, y) -> greyLevels.at(right - depth, y)),
      fitDepth(height, width, (depth, x) -> greyLevels.at(x, depth)),
      fitDepth(height, width, (depth, x) -> greyLevels.at(x, bottom - depth))
    };
    return FloatGrid.of(
        width,
        height,
        (x, y) ->
            x >= depths[0].applyAsDouble(y)
                    && right - x >= depths[1].applyAsDouble(y)
                    && y >= depths[2].applyAsDouble(x)
                    && bottom - y >= depths[3].applyAsDouble(x)
                ? 1
                : 0);
  }

  /** Returns the depth of the left border in each row, which is 0 if there is no such border. */
  private static IntToDoubleFunction fitDepth(
      int width, int height, FloatGrid.ValueFunction pixels) {
    int[] runs = IntStream.range(0, height).map(y -> measureRun(width, y, pixels)).toArray();
    IntToDoubleFunction best = y -> 0;
    double bestCount = MIN_INLIER_FRACTION * height;
    int step = 1 + height / ANCHOR_COUNT;
    for (int first = 0; first < height; first += step) {
      for (int second = first + step; second < height; second += step) {
        double slope = (runs[second] - runs[first]) / (double) (second - first);
        double intercept = runs[first] - 0.5 - slope * first;
        IntToDoubleFunction line = y -> intercept + slope * y;
        int count = countInliers(runs, line, width);
        if (count > bestCount) {
          best = line;
          bestCount = count;
        }
      }
    }
    return best;
  }

  private static int measureRun(int width, int y, FloatGrid.ValueFunction pixels) {
    int length = 1;
    while (length < width && Math.abs(pixels.at(length, y) - pixels.at(0, y)) <= GREY_TOLERANCE) {
      length++;
    }
    return length;
  }

  /** A run that passes the middle of the frame is no border. */
  private static int countInliers(int[] runs, IntToDoubleFunction line, int width) {
    int count = 0;
    for (int y = 0; y < runs.length; y++) {
      double distance = Math.abs(runs[y] - 0.5 - line.applyAsDouble(y));
      count += runs[y] < width / 2 && distance <= POSITION_TOLERANCE ? 1 : 0;
    }
    return count;
  }
}
