package org.synfp.core.calibration;

import java.util.Optional;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/** Finds a small block of one print in its mate, to a fraction of a pixel. */
final class BlockMatcher {
  /**
   * The positions of one piece of skin in two prints, and the correlations of their blocks.
   *
   * @param ridgeCorrelation that of {@link PrintTexture#ridges}
   * @param detailCorrelation that of {@link PrintTexture#detail}
   */
  record BlockMatch(
      Point source, Point target, double ridgeCorrelation, double detailCorrelation) {}

  /** Half the side of a block, in pixels. */
  static final int RADIUS = 14;

  /** The largest offset from the predicted position; less than half a ridge period. */
  private static final int SEARCH_RADIUS = 4;

  private static final int SIZE = 2 * RADIUS + 1;
  private static final int SEARCH_SIZE = 2 * SEARCH_RADIUS + 1;

  private final PrintTexture source;
  private final PrintTexture target;
  private final double cos;
  private final double sin;

  /** Creates a matcher for a {@code target} that is rotated counter-clockwise by {@code angle}. */
  BlockMatcher(PrintTexture source, PrintTexture target, double angle) {
    this.source = source;
    this.target = target;
    cos = FastTrigonometry.cos(angle);
    sin = FastTrigonometry.sin(angle);
  }

  /**
   * Matches the source's block at {@code centre} near {@code predicted}; empty if either block is
   * off its print, or the correlation has no peak within the search radius.
   */
  Optional<BlockMatch> matchBlock(Point centre, Point predicted) {
    if (!source.containsSquare(centre, RADIUS) || !target.containsSquare(predicted, RADIUS)) {
      return Optional.empty();
    }
    FloatGrid ridgeBlock = cropBlock(source.ridges(), centre);
    FloatGrid detailBlock = cropBlock(source.detail(), centre);
    // The ridges fix the offset across them, and the detail fixes the offset along them.
    FloatGrid scores =
        correlate(ridgeBlock, target.ridges(), predicted, SEARCH_RADIUS)
            .zip(correlate(detailBlock, target.detail(), predicted, SEARCH_RADIUS), Double::sum);
    return findPeak(scores)
        .map(peak -> toTarget(predicted, peak.x() - SEARCH_RADIUS, peak.y() - SEARCH_RADIUS))
        .map(
            position ->
                new BlockMatch(
                    centre,
                    position,
                    correlate(ridgeBlock, target.ridges(), position, 0).values[0],
                    correlate(detailBlock, target.detail(), position, 0).values[0]));
  }

  private static FloatGrid cropBlock(FloatGrid image, Point centre) {
    return FloatGrid.of(
        SIZE,
        SIZE,
        (x, y) -> image.at((int) centre.x() + x - RADIUS, (int) centre.y() + y - RADIUS));
  }

  /** Returns the normalized correlation at each offset up to {@code radius} from {@code centre}. */
  private FloatGrid correlate(FloatGrid block, FloatGrid image, Point centre, int radius) {
    int windowRadius = RADIUS + radius;
    FloatGrid window =
        FloatGrid.of(
            2 * windowRadius + 1,
            2 * windowRadius + 1,
            (x, y) -> {
              Point position = toTarget(centre, x - windowRadius, y - windowRadius);
              return image.sample(position.x(), position.y());
            });
    // The energy of the window's central block stands for that at every offset.
    int centreStart = radius * window.width + radius;
    double norm =
        Math.sqrt(
            computeProduct(block, 0, block, 0)
                    * computeProduct(window, centreStart, window, centreStart)
                + 1e-6);
    return FloatGrid.of(
        2 * radius + 1,
        2 * radius + 1,
        (x, y) -> computeProduct(block, 0, window, y * window.width + x) / norm);
  }

  /** Returns the inner product of the two blocks whose top left pixels have the given indexes. */
  private static double computeProduct(
      FloatGrid first, int firstStart, FloatGrid second, int secondStart) {
    double sum = 0;
    for (int y = 0; y < SIZE; y++) {
      int firstRow = firstStart + y * first.width;
      int secondRow = secondStart + y * second.width;
      float rowSum = 0;
      for (int x = 0; x < SIZE; x++) {
        rowSum += first.values[firstRow + x] * second.values[secondRow + x];
      }
      sum += rowSum;
    }
    return sum;
  }

  /** Returns the interpolated position of the maximum; empty if it is on the border. */
  private static Optional<Point> findPeak(FloatGrid scores) {
    int best = 0;
    for (int i = 1; i < scores.values.length; i++) {
      best = scores.values[i] > scores.values[best] ? i : best;
    }
    int x = best % SEARCH_SIZE;
    int y = best / SEARCH_SIZE;
    if (Math.min(x, y) == 0 || Math.max(x, y) == SEARCH_SIZE - 1) {
      return Optional.empty();
    }
    return Optional.of(
        new Point(
            x + interpolatePeak(scores.at(x - 1, y), scores.at(x, y), scores.at(x + 1, y)),
            y + interpolatePeak(scores.at(x, y - 1), scores.at(x, y), scores.at(x, y + 1))));
  }

  /** Returns the offset from {@code peak} of the vertex of the parabola through three samples. */
  private static double interpolatePeak(double before, double peak, double after) {
    return (after - before) / (2 * (2 * peak - before - after));
  }

  private Point toTarget(Point centre, double dx, double dy) {
    return new Point(centre.x() + cos * dx + sin * dy, centre.y() - sin * dx + cos * dy);
  }
}
