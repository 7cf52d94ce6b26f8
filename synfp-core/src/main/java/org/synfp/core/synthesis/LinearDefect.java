package org.synfp.core.synthesis;

import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * A crease or a scar: a slightly curved groove, with a flat floor and tapered ends, that makes no
 * contact with the sensor.
 *
 * @param cos the x component of its unit tangent
 * @param sin the y component of its unit tangent
 * @param halfWidth half its width at its centre, in pixels
 * @param sagitta the distance of its ends from the tangent at its centre, in pixels
 * @param depth the height reduction at a ridge centre, where 2 reaches valley level
 * @param widthGradient the relative change of its width from its centre to the end in the direction
 *     of the tangent, from -1 to 1; a nonzero value makes it a wedge
 */
record LinearDefect(
    Point centre,
    double cos,
    double sin,
    double halfLength,
    double halfWidth,
    double sagitta,
    double depth,
    double widthGradient)
    implements SkinDefect {
  /** The width of the slope from the floor to the intact skin, in pixels. */
  private static final double EDGE_WIDTH = 2.5;

  /** The relative amplitude of each of the two sinusoids that vary the width along the line. */
  private static final double WIDTH_VARIATION = 0.16;

  /** An upper bound on the sum of the two sinusoids, including their approximation error. */
  private static final double MAX_VARIATION = 2.001;

  /** The distance from the edge within which a minutia cannot be located, in pixels. */
  private static final double OCCLUSION_MARGIN = 1;

  @Override
  public void applyTo(RidgeHeightMap heightMap) {
    double margin =
        halfWidth * (1 + Math.abs(widthGradient)) * (1 + 2 * WIDTH_VARIATION) + EDGE_WIDTH;
    heightMap.transformRegion(
        centre,
        Math.abs(cos) * halfLength + margin + Math.abs(sagitta * sin),
        Math.abs(sin) * halfLength + margin + Math.abs(sagitta * cos),
        (x, y, height) -> {
          if (computeEdgeDistance(x, y, MAX_VARIATION) >= EDGE_WIDTH / 2) {
            return height;
          }
          double coverage = FloatGrid.clamp(0.5 - computeEdgeDistance(x, y) / EDGE_WIDTH, 0, 1);
          return height - coverage * depth * (height + 1) / 2;
        });
  }

  @Override
  public boolean occludesMinutia(Minutia minutia) {
    return depth > 1 && computeEdgeDistance(minutia.x(), minutia.y()) < OCCLUSION_MARGIN;
  }

  /** Returns the approximate distance from the groove's edge in pixels, negative inside. */
  private double computeEdgeDistance(double x, double y) {
    double axialPosition = computeAxialPosition(x, y);
    // The phases come from the position, so that they differ between defects.
    double variation =
        FastTrigonometry.sin(axialPosition * halfLength / 13 + centre.x())
            + FastTrigonometry.sin(axialPosition * halfLength / 4.7 + centre.y());
    return computeEdgeDistance(x, y, variation);
  }

  private double computeEdgeDistance(double x, double y, double variation) {
    double localHalfWidth =
        halfWidth
            * (1 + widthGradient * computeAxialPosition(x, y))
            * (1 + WIDTH_VARIATION * variation);
    return Math.abs(computeNormalOffset(x, y))
        + EDGE_WIDTH / 2
        - computeTaper(x, y) * (localHalfWidth + EDGE_WIDTH / 2);
  }

  /** Returns a factor that falls from 1 at the centre of the line to 0 at its ends. */
  double computeTaper(double x, double y) {
    double axialPosition = computeAxialPosition(x, y);
    return Math.max(0, 1 - axialPosition * axialPosition * axialPosition * axialPosition);
  }

  /** Returns the position along the line, from -1 at one end to 1 at the other. */
  private double computeAxialPosition(double x, double y) {
    return ((x - centre.x()) * cos + (y - centre.y()) * sin) / halfLength;
  }

  /** Returns the signed distance from the line, in pixels. */
  double computeNormalOffset(double x, double y) {
    double axialPosition = computeAxialPosition(x, y);
    return (y - centre.y()) * cos
        - (x - centre.x()) * sin
        - sagitta * axialPosition * axialPosition;
  }
}
