package org.synfp.core.capture.latent;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Rasterises strokes with round caps in a coordinate system that is rotated about its origin, the
 * centre of the frame. Java2D is not used, because its output differs between JDKs.
 */
final class StrokeRasterizer {
  /** The coverage of each pixel, from 0 to 1. */
  final FloatGrid coverage;

  /** The maximum distance of any point of the frame from its centre. */
  final double halfDiagonal;

  private final double scaleFactor;
  private final double cos;
  private final double sin;

  StrokeRasterizer(NoiseFieldFactory noiseFactory, double rotation) {
    this(noiseFactory.createGrid(), noiseFactory, rotation);
  }

  private StrokeRasterizer(FloatGrid coverage, NoiseFieldFactory noiseFactory, double rotation) {
    this.coverage = coverage;
    halfDiagonal = StrictMath.hypot(noiseFactory.width(), noiseFactory.height()) / 2;
    scaleFactor = noiseFactory.frame().scale();
    cos = FastTrigonometry.cos(rotation);
    sin = FastTrigonometry.sin(rotation);
  }

  /**
   * Returns a rasteriser that draws into the same {@link #coverage} grid with another {@code
   * rotation}.
   */
  StrokeRasterizer withRotation(NoiseFieldFactory noiseFactory, double rotation) {
    return new StrokeRasterizer(coverage, noiseFactory, rotation);
  }

  void drawDot(double x, double y, double width, double opacity) {
    drawLine(x, y, x, y, width, opacity);
  }

  /** Draws a polyline from the first point to the last, with the corners between them rounded. */
  void drawCurve(List<Point> corners, double width, double opacity) {
    drawPolyline(cutCorners(cutCorners(corners)), width, opacity);
  }

  void drawPolyline(List<Point> points, double width, double opacity) {
    for (int i = 1; i < points.size(); i++) {
      Point from = points.get(i - 1);
      drawLine(from.x(), from.y(), points.get(i).x(), points.get(i).y(), width, opacity);
    }
  }

  void drawLine(double fromX, double fromY, double toX, double toY, double width, double opacity) {
    // Short segments keep the bounding boxes of a diagonal line small, so that few uncovered pixels
    // are visited.
    int segmentCount =
        1 + (int) ((Math.abs(toX - fromX) + Math.abs(toY - fromY)) / (20 + 2 * width));
    double dx = (toX - fromX) / segmentCount;
    double dy = (toY - fromY) / segmentCount;
    for (int i = 0; i < segmentCount; i++) {
      double x = fromX + i * dx;
      double y = fromY + i * dy;
      drawSegment(
          (float) ((coverage.width - 1) / 2.0 + scaleFactor * (cos * x + sin * y)),
          (float) ((coverage.height - 1) / 2.0 + scaleFactor * (cos * y - sin * x)),
          (float) (scaleFactor * (cos * dx + sin * dy)),
          (float) (scaleFactor * (cos * dy - sin * dx)),
          (float) (scaleFactor * width / 2 + 0.5),
          (float) opacity);
    }
  }

  private void drawSegment(
      float startX, float startY, float dx, float dy, float radius, float opacity) {
    int left = Math.max(0, (int) (startX + Math.min(0, dx) - radius));
    int right = Math.min(coverage.width - 1, (int) (startX + Math.max(0, dx) + radius));
    int top = Math.max(0, (int) (startY + Math.min(0, dy) - radius));
    int bottom = Math.min(coverage.height - 1, (int) (startY + Math.max(0, dy) + radius));
    float inverseSquaredLength = 1 / (dx * dx + dy * dy + 1e-6f);
    for (int y = top; y <= bottom; y++) {
      for (int x = left, i = y * coverage.width + left; x <= right; x++, i++) {
        float t =
            FloatGrid.clampToUnit(((x - startX) * dx + (y - startY) * dy) * inverseSquaredLength);
        float offsetX = x - startX - t * dx;
        float offsetY = y - startY - t * dy;
        float pixelCoverage =
            opacity
                * FloatGrid.clampToUnit(
                    radius - (float) Math.sqrt(offsetX * offsetX + offsetY * offsetY));
        coverage.values[i] = Math.max(coverage.values[i], pixelCoverage);
      }
    }
  }

  /** Applies one iteration of Chaikin's subdivision, preserving the end points. */
  private static List<Point> cutCorners(List<Point> points) {
    List<Point> subdivided = new ArrayList<>(List.of(points.get(0)));
    for (int i = 1; i < points.size() - 1; i++) {
      subdivided.add(interpolateQuarter(points.get(i), points.get(i - 1)));
      subdivided.add(interpolateQuarter(points.get(i), points.get(i + 1)));
    }
    subdivided.add(points.get(points.size() - 1));
    return subdivided;
  }

  private static Point interpolateQuarter(Point from, Point to) {
    return new Point(0.75 * from.x() + 0.25 * to.x(), 0.75 * from.y() + 0.25 * to.y());
  }
}
