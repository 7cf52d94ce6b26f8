package org.synfp.core.reconstruction;

import java.util.Arrays;
import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;

/**
 * The estimated outline of the print that contained some minutiae: their convex hull, smoothed and
 * dilated. It is stored as its support function in evenly spaced directions.
 */
public final class MinutiaeHull {
  private static final int DIRECTION_COUNT = 48;

  /**
   * The minimum distance from a minutia to the outline, in pixels; extractors discard minutiae near
   * a print's boundary.
   */
  private static final double MARGIN = 26;

  private static final double MIN_RADIUS = 60;
  private static final int SMOOTHING_PASS_COUNT = 40;

  private static final double[] COS = new double[DIRECTION_COUNT];
  private static final double[] SIN = new double[DIRECTION_COUNT];

  static {
    Arrays.setAll(
        COS,
        direction -> FastTrigonometry.cos(FastTrigonometry.TWO_PI * direction / DIRECTION_COUNT));
    Arrays.setAll(
        SIN,
        direction -> FastTrigonometry.sin(FastTrigonometry.TWO_PI * direction / DIRECTION_COUNT));
  }

  private final Point centre;
  private final double[] supportDistances = new double[DIRECTION_COUNT];

  /**
   * Creates the hull of {@code minutiae}, or a small disc around {@code defaultCentre} if there are
   * none.
   */
  public MinutiaeHull(List<Minutia> minutiae, Point defaultCentre) {
    this(minutiae.isEmpty() ? defaultCentre : computeCentre(minutiae), minutiae);
  }

  private MinutiaeHull(Point unroundedCentre, List<Minutia> minutiae) {
    centre = new Point(Math.rint(unroundedCentre.x()), Math.rint(unroundedCentre.y()));
    double[] minDistances = new double[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
      double hullDistance =
          computeSupport(minutiae, direction)
              - centre.x() * COS[direction]
              - centre.y() * SIN[direction];
      minDistances[direction] = Math.max(MIN_RADIUS, hullDistance + MARGIN);
    }
    // Smoothing with a lower bound: the outline keeps its margin at the outermost minutiae and
    // curves outwards between them.
    System.arraycopy(minDistances, 0, supportDistances, 0, DIRECTION_COUNT);
    for (int i = 0; i < SMOOTHING_PASS_COUNT; i++) {
      double[] previous = supportDistances.clone();
      Arrays.setAll(
          supportDistances,
          direction -> {
            double neighbourSum =
                previous[(direction + 1) % DIRECTION_COUNT]
                    + previous[(direction + DIRECTION_COUNT - 1) % DIRECTION_COUNT];
            return Math.max(minDistances[direction], (neighbourSum + previous[direction]) / 3);
          });
    }
  }

  /** Returns the hull of {@code minutiae} whose coordinates are already relative to the centre. */
  static MinutiaeHull aroundOrigin(List<Minutia> minutiae) {
    return new MinutiaeHull(new Point(0, 0), minutiae);
  }

  private static Point computeCentre(List<Minutia> minutiae) {
    return new Point(
        (computeSupport(minutiae, 0) - computeSupport(minutiae, DIRECTION_COUNT / 2)) / 2,
        (computeSupport(minutiae, DIRECTION_COUNT / 4)
                - computeSupport(minutiae, 3 * DIRECTION_COUNT / 4))
            / 2);
  }

  private static double computeSupport(List<Minutia> minutiae, int direction) {
    return minutiae.stream()
        .mapToDouble(minutia -> minutia.x() * COS[direction] + minutia.y() * SIN[direction])
        .max()
        .orElse(Double.NEGATIVE_INFINITY);
  }

  /** Returns the centre in the minutiae's coordinates, rounded to integers. */
  public Point getCentre() {
    return centre;
  }

  /** Returns half the width and half the height. */
  Point getRadii() {
    return new Point(
        Math.max(supportDistances[0], supportDistances[DIRECTION_COUNT / 2]),
        Math.max(supportDistances[DIRECTION_COUNT / 4], supportDistances[3 * DIRECTION_COUNT / 4]));
  }

  /**
   * Returns the distance in pixels to the outline, positive inside, of a point given relative to
   * the centre.
   */
  public double computeSignedDistance(double x, double y) {
    double minDistance = Double.MAX_VALUE;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
      double distance = supportDistances[direction] - x * COS[direction] - y * SIN[direction];
      minDistance = distance < minDistance ? distance : minDistance;
    }
    return minDistance;
  }
}
