package org.synfp.core.capture.contactless;

import org.synfp.api.Point;
import org.synfp.core.contact.SurfaceView;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * A fingertip in front of a pinhole camera. The finger is a cylinder that ends in half an
 * ellipsoid, and the flat skin wraps around it with its area preserved.
 *
 * <p>The finger's frame has its y axis along the finger towards the hand, and its z axis out of the
 * side that faces the camera. Lengths are pixels at 500 ppi.
 */
final class FingertipView implements SurfaceView {
  /** The finger's radius, relative to half the width of its flattened pad. */
  private static final double RADIUS_RATIO = 1.13;

  /** The length of the ellipsoid, relative to half the height of the pad. */
  private static final double TIP_LENGTH_RATIO = 0.86;

  /** The position of the ellipsoid's centre, relative to half the height of the pad. */
  private static final double TIP_START_RATIO = -0.2;

  /** A vector in three dimensions. */
  record Vector(double x, double y, double z) {
    double dot(Vector other) {
      return x * other.x + y * other.y + z * other.z;
    }

    Vector add(double weight, Vector other) {
      return new Vector(x + weight * other.x, y + weight * other.y, z + weight * other.z);
    }

    Vector normalize() {
      double length = Math.sqrt(dot(this));
      return new Vector(x / length, y / length, z / length);
    }

    Vector scaleY(double factor) {
      return new Vector(x, factor * y, z);
    }
  }

  /**
   * The point of the finger that a ray meets, or else passes most closely.
   *
   * @param position relative to the ellipsoid's centre
   * @param inset the distance of the ray inside the silhouette, as a fraction of the radius
   */
  record Hit(Vector position, double inset) {}

  private final double radius;
  private final double elongation;
  private final double tipStart;
  private final double roll;
  private final double focalLength;
  private final Vector camera;
  private final Vector down;
  private final Vector forward;

  /**
   * Creates a view, with angles in radians.
   *
   * @param magnification the image's scale at the nearest skin, which is {@code distance} away
   */
  FingertipView(Point padRadii, double roll, double pitch, double distance, double magnification) {
    this.roll = roll;
    radius = RADIUS_RATIO * padRadii.x();
    elongation = TIP_LENGTH_RATIO * padRadii.y() / radius;
    tipStart = TIP_START_RATIO * padRadii.y();
    focalLength = magnification * distance;
    double cos = StrictMath.cos(pitch);
    double sin = StrictMath.sin(pitch);
    forward = new Vector(0, sin, -cos);
    down = new Vector(0, cos, sin);
    camera = new Vector(0, -tipStart, radius).add(-distance, forward);
  }

  double getRadius() {
    return radius;
  }

  /**
   * Returns the first point of the finger on the ray through the image point ({@code x}, {@code
   * y}).
   */
  Hit castRay(double x, double y) {
    Vector direction = new Vector(x, 0, 0).add(y, down).add(focalLength, forward);
    Hit onCylinder = intersectSphere(direction, 0);
    return onCylinder.position.y >= 0 ? onCylinder : intersectSphere(direction, 1 / elongation);
  }

  /** Intersects the body that is a sphere once y is multiplied by {@code scaleY}. */
  private Hit intersectSphere(Vector direction, double scaleY) {
    Vector origin = camera.scaleY(scaleY);
    Vector step = direction.scaleY(scaleY);
    double nearest = -origin.dot(step) / step.dot(step);
    Vector closest = origin.add(nearest, step);
    double squaredDistance = closest.dot(closest);
    double halfChord = Math.sqrt(Math.max(0, radius * radius - squaredDistance) / step.dot(step));
    return new Hit(
        camera.add(nearest - halfChord, direction), 1 - Math.sqrt(squaredDistance) / radius);
  }

  /** Returns the unit normal at {@code position}, with x right, y down and z towards the camera. */
  Vector computeNormal(Vector position) {
    Vector normal = computeFingerNormal(position);
    return new Vector(normal.x, normal.dot(down), -normal.dot(forward));
  }

  private Vector computeFingerNormal(Vector position) {
    return position.scaleY(position.y < 0 ? 1 / (elongation * elongation) : 0).normalize();
  }

  /** Returns the distance of {@code position} behind the nearest skin, along the line of sight. */
  double computeDepth(Vector position) {
    return position.add(-1, new Vector(0, -tipStart, radius)).dot(forward);
  }

  @Override
  public Point toSurface(Point imagePoint) {
    return unwrapPosition(castRay(imagePoint.x(), imagePoint.y()).position);
  }

  /** Returns the point of the flat skin that lies at {@code position} on the finger. */
  Point unwrapPosition(Vector position) {
    double arc = radius * (FastTrigonometry.atan2(position.x, position.z) + roll);
    if (position.y >= 0) {
      return new Point(arc, tipStart + position.y);
    }
    double latitude =
        FastTrigonometry.atan2(
            -position.y / elongation, Math.sqrt(position.x * position.x + position.z * position.z));
    return new Point(
        arc * FastTrigonometry.cos(latitude), tipStart - elongation * radius * latitude);
  }

  @Override
  public Point toImage(Point surfacePoint) {
    double along = surfacePoint.y() - tipStart;
    double latitude = FloatGrid.clamp(-along / (elongation * radius), 0, 1.5);
    double circleRadius = radius * FastTrigonometry.cos(latitude);
    double longitude = FloatGrid.clamp(surfacePoint.x() / circleRadius - roll, -2.4, 2.4);
    Vector position =
        new Vector(
            circleRadius * FastTrigonometry.sin(longitude),
            along >= 0 ? along : -elongation * radius * FastTrigonometry.sin(latitude),
            circleRadius * FastTrigonometry.cos(longitude));
    Vector normal = computeFingerNormal(position);
    Vector ray = position.add(-1, camera);
    // Skin that faces away moves outwards, so that the mapping does not fold back into the finger.
    ray = ray.add(2 * radius * Math.max(0, normal.dot(ray.normalize())), normal);
    double scale = focalLength / ray.dot(forward);
    return new Point(scale * ray.x, scale * ray.dot(down));
  }
}
