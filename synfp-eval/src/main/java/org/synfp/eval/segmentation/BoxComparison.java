package org.synfp.eval.segmentation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.SegmentBox;

/**
 * The errors of a reported box, in pixels at 500 ppi along the axes of the true box.
 *
 * @param errors for each side, the error of the worse of its two corners
 * @param containsCentre whether the reported box contains the centre of the true box
 */
public record BoxComparison(Map<BoxSide, Double> errors, boolean containsCentre) {
  /**
   * Compares two boxes in an image of {@code ppi}. The corners of {@code reported} have any order.
   */
  static BoxComparison of(SegmentBox truth, SegmentBox reported, int ppi) {
    SegmentBox expected = SegmentBox.of(mapToAxes(truth.corners(), truth, ppi));
    SegmentBox actual = sortCorners(mapToAxes(reported.corners(), truth, ppi));
    Point topLeft = subtractPoints(actual.topLeft(), expected.topLeft());
    Point topRight = subtractPoints(actual.topRight(), expected.topRight());
    Point bottomLeft = subtractPoints(actual.bottomLeft(), expected.bottomLeft());
    Point bottomRight = subtractPoints(actual.bottomRight(), expected.bottomRight());
    return new BoxComparison(
        Map.of(
            BoxSide.LEFT, BoxSide.LEFT.selectWorseError(-topLeft.x(), -bottomLeft.x()),
            BoxSide.RIGHT, BoxSide.RIGHT.selectWorseError(topRight.x(), bottomRight.x()),
            BoxSide.TOP, BoxSide.TOP.selectWorseError(-topLeft.y(), -topRight.y()),
            BoxSide.BOTTOM, BoxSide.BOTTOM.selectWorseError(bottomLeft.y(), bottomRight.y())),
        containsOrigin(actual));
  }

  public double getError(BoxSide side) {
    return Objects.requireNonNull(errors.get(side));
  }

  boolean isCorrect() {
    return isCorrectIgnoringBottom() && isWithinTolerance(BoxSide.BOTTOM);
  }

  boolean isCorrectIgnoringBottom() {
    return Arrays.stream(BoxSide.values())
        .allMatch(side -> side == BoxSide.BOTTOM || isWithinTolerance(side));
  }

  public boolean isWithinTolerance(BoxSide side) {
    return side.isWithinTolerance(getError(side));
  }

  /** Maps {@code points} to axes at 500 ppi in which {@code box} is upright and centred. */
  private static List<Point> mapToAxes(List<Point> points, SegmentBox box, int ppi) {
    Point top = computeMidpoint(box.topLeft(), box.topRight());
    Point bottom = computeMidpoint(box.bottomLeft(), box.bottomRight());
    Point centre = computeMidpoint(top, bottom);
    double rotation = StrictMath.atan2(bottom.x() - top.x(), bottom.y() - top.y());
    double scale = (double) GreyImage.STANDARD_PPI / ppi;
    double cos = scale * StrictMath.cos(rotation);
    double sin = scale * StrictMath.sin(rotation);
    return points.stream()
        .map(point -> subtractPoints(point, centre))
        .map(p -> new Point(cos * p.x() - sin * p.y(), sin * p.x() + cos * p.y()))
        .toList();
  }

  private static SegmentBox sortCorners(List<Point> corners) {
    Point[] sorted = corners.toArray(Point[]::new);
    Arrays.sort(sorted, Comparator.comparingDouble(Point::y));
    Arrays.sort(sorted, 0, 2, Comparator.comparingDouble(Point::x));
    Arrays.sort(sorted, 2, 4, Comparator.comparingDouble(Point::x));
    return SegmentBox.of(List.of(sorted));
  }

  /** The origin is inside a convex box if it is on the inner side of each edge. */
  private static boolean containsOrigin(SegmentBox box) {
    List<Point> cycle = List.of(box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft());
    for (int i = 0; i < cycle.size(); i++) {
      Point from = cycle.get(i);
      Point to = cycle.get((i + 1) % cycle.size());
      if (from.x() * to.y() - from.y() * to.x() <= 0) {
        return false;
      }
    }
    return true;
  }

  private static Point subtractPoints(Point first, Point second) {
    return new Point(first.x() - second.x(), first.y() - second.y());
  }

  private static Point computeMidpoint(Point first, Point second) {
    return new Point((first.x() + second.x()) / 2, (first.y() + second.y()) / 2);
  }
}
