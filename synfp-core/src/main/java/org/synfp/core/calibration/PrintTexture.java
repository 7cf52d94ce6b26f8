package org.synfp.core.calibration;

import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * The images of one print on which {@link DenseAlignment} compares it with its mates.
 *
 * @param ridges the band-passed grey values
 * @param detail the difference of {@code ridges} from its neighbours along the ridge. The ridge
 *     pattern cancels in it, which leaves the pores, the breaks and the shape of the edges.
 * @param mask 1 on the foreground and 0 on the background
 */
record PrintTexture(FloatGrid ridges, FloatGrid detail, FloatGrid mask) {
  private static final double NOISE_SIGMA = 0.9;
  private static final double SHADING_SIGMA = 5;

  /** The distance in pixels of the two neighbours along the ridge. */
  private static final double NEIGHBOUR_DISTANCE = 4;

  /** Filters {@code grey}; {@code orientation} is counter-clockwise, in radians. */
  static PrintTexture of(FloatGrid grey, ScalarField orientation, FloatGrid mask) {
    FloatGrid ridges =
        grey.blur(SHADING_SIGMA).zip(grey.blur(NOISE_SIGMA), (coarse, fine) -> coarse - fine);
    FloatGrid angles = FloatGrid.of(orientation);
    FloatGrid detail =
        FloatGrid.of(
            grey.width,
            grey.height,
            (x, y) -> mask.at(x, y) > 0 ? computeDetail(ridges, x, y, angles.at(x, y)) : 0);
    return new PrintTexture(ridges, detail, mask);
  }

  private static double computeDetail(FloatGrid ridges, int x, int y, double angle) {
    double dx = NEIGHBOUR_DISTANCE * FastTrigonometry.cos(angle);
    double dy = -NEIGHBOUR_DISTANCE * FastTrigonometry.sin(angle);
    return ridges.at(x, y) - (ridges.sample(x + dx, y + dy) + ridges.sample(x - dx, y - dy)) / 2;
  }

  /** Returns whether the square of {@code radius} around {@code centre} lies on the foreground. */
  boolean containsSquare(Point centre, int radius) {
    int left = (int) centre.x() - radius;
    int top = (int) centre.y() - radius;
    int right = left + 2 * radius;
    int bottom = top + 2 * radius;
    return left >= 0
        && top >= 0
        && right < mask.width
        && bottom < mask.height
        && mask.at(left, top) * mask.at(right, top) * mask.at(left, bottom) * mask.at(right, bottom)
            > 0;
  }
}
