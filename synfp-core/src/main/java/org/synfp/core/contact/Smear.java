package org.synfp.core.contact;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Point;

/**
 * The trace of skin that slides while it is in contact.
 *
 * @param weight the share of the print that the trace replaces, from 0 to 1, in pad coordinates
 * @param travel the distance by which the skin slides, in pixels
 */
public record Smear(DoubleBinaryOperator weight, Point travel) {
  /** Above this weight, a minutia cannot be located. */
  static final double MAX_READABLE_WEIGHT = 0.7;

  /** The share of the highest skin that has passed a pixel in its trace; the rest is the mean. */
  public static final float PEAK_SHARE = 0.65f;

  /** Blends one row of {@code heights} with the same row halfway along the slide and at its end. */
  static void blendRow(float[] heights, float[] weights, float[] halfway, float[] end) {
    for (int x = 0; x < weights.length; x++) {
      float mean = (heights[x] + halfway[x] + end[x]) * (1 / 3f);
      float peak = Math.max(heights[x], Math.max(halfway[x], end[x]));
      heights[x] += weights[x] * (mean + PEAK_SHARE * (peak - mean) - heights[x]);
    }
  }
}
