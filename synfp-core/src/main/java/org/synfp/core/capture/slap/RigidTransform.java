package org.synfp.core.capture.slap;

import org.synfp.api.Point;

/** A rotation about the origin, counter-clockwise as displayed, followed by a translation. */
final class RigidTransform {
  private final Point translation;
  private final double rotation;
  private final double cos;
  private final double sin;

  RigidTransform(Point translation, double rotation) {
    this.translation = translation;
    this.rotation = rotation;
    cos = StrictMath.cos(rotation);
    sin = StrictMath.sin(rotation);
  }

  Point getTranslation() {
    return translation;
  }

  /** Returns the rotation in radians. */
  double getRotation() {
    return rotation;
  }

  double mapX(double x, double y) {
    return translation.x() + cos * x + sin * y;
  }

  double mapY(double x, double y) {
    return translation.y() - sin * x + cos * y;
  }

  Point mapPoint(double x, double y) {
    return new Point(mapX(x, y), mapY(x, y));
  }

  /** Returns the transform that applies this one and then {@code next}. */
  RigidTransform andThen(RigidTransform next) {
    return new RigidTransform(
        next.mapPoint(translation.x(), translation.y()), rotation + next.rotation);
  }

  RigidTransform computeInverse() {
    RigidTransform inverseRotation = new RigidTransform(new Point(0, 0), -rotation);
    return new RigidTransform(
        inverseRotation.mapPoint(-translation.x(), -translation.y()), -rotation);
  }

  /** Returns the equivalent transform in a scene that is reflected about the line x = 0. */
  RigidTransform mirrorHorizontally() {
    return new RigidTransform(new Point(-translation.x(), translation.y()), -rotation);
  }
}
