package org.synfp.core.contact;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Point;

/**
 * The outline of a fingertip's contact region, as an approximate signed distance in pixels that is
 * positive inside.
 *
 * @param tipSquareness 0 for an elliptical upper half, 1 for a rounded rectangle
 * @param baseSquareness the same for the lower half
 * @param taper the fraction by which the base is wider than the centre
 * @param skew the offset of the base to the right of the centre, in pixels
 */
public record ContactOutline(
    Point centre,
    Point radii,
    double tipSquareness,
    double baseSquareness,
    double taper,
    double skew)
    implements DoubleBinaryOperator {

  /** Returns the outline of an unperturbed touch. */
  static ContactOutline createDefault(Point radii) {
    return new ContactOutline(new Point(0, 0), radii, 0.35, 0.35, 0.06, 0);
  }

  @Override
  public double applyAsDouble(double x, double y) {
    double normalizedY = (y - centre.y()) / radii.y();
    double halfWidth = radii.x() * Math.max(0.2, 1 + taper * normalizedY);
    double normalizedX = (x - centre.x() - skew * normalizedY) / halfWidth;
    double xx = normalizedX * normalizedX + 1e-9;
    double yy = normalizedY * normalizedY;
    double squareness = normalizedY < 0 ? tipSquareness : baseSquareness;
    double radius =
        Math.sqrt((1 - squareness) * (xx + yy) + squareness * Math.sqrt(xx * xx + yy * yy));
    return (1 - radius) * (xx * halfWidth + yy * radii.y()) / (xx + yy);
  }
}
