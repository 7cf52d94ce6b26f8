package org.synfp.core.capture.slap;

import java.util.List;
import org.synfp.api.Point;

/** Accumulates the axis-aligned bounds of points. */
final class BoundingBox {
  double left = Double.POSITIVE_INFINITY;
  double top = Double.POSITIVE_INFINITY;
  double right = Double.NEGATIVE_INFINITY;
  double bottom = Double.NEGATIVE_INFINITY;

  void addPoint(double x, double y) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }

  /** Adds the point ({@code x}, {@code y}) as {@code transform} maps it. */
  void addMappedPoint(RigidTransform transform, double x, double y) {
    addPoint(transform.mapX(x, y), transform.mapY(x, y));
  }

  /** Returns the shorter side, which is negative if no point was added. */
  double getMinSide() {
    return Math.min(right - left, bottom - top);
  }

  /**
   * Returns the top-left, top-right, bottom-left and bottom-right corners as {@code transform} maps
   * them. They are rounded to whole pixels such that opposite sides stay equal.
   */
  List<Point> mapCorners(RigidTransform transform) {
    Point topLeft = transform.mapPoint(left, top);
    double x = Math.round(topLeft.x());
    double y = Math.round(topLeft.y());
    double topRightX = Math.round(transform.mapX(right, top));
    double topRightY = Math.round(transform.mapY(right, top));
    double bottomLeftX = Math.round(transform.mapX(left, bottom));
    double bottomLeftY = Math.round(transform.mapY(left, bottom));
    return List.of(
        new Point(x, y),
        new Point(topRightX, topRightY),
        new Point(bottomLeftX, bottomLeftY),
        new Point(topRightX + bottomLeftX - x, topRightY + bottomLeftY - y));
  }
}
