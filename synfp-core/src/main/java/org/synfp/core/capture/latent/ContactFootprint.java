package org.synfp.core.capture.latent;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.Set;
import org.synfp.api.Contact;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;

/**
 * Where a contact lies in its frame, for whatever an examiner positions relative to it.
 *
 * @param points the nodes of a coarse grid that are in contact, in pixels at 500 ppi from the
 *     centre of the frame
 */
record ContactFootprint(Set<Point> points) {
  private static final int STEP = 12;

  /** A lower pressure may be that of the ramp outside the outline. */
  private static final float MIN_PRESSURE = 0.35f;

  /** A bounding box in the coordinates of a {@link StrokeRasterizer}. */
  record Bounds(double left, double top, double right, double bottom) {
    Point getCentre() {
      return new Point((left + right) / 2, (top + bottom) / 2);
    }

    Point getRadii() {
      return new Point((right - left) / 2, (bottom - top) / 2);
    }
  }

  /** Returns the footprint of {@code contact}, which must be at 500 ppi. */
  static ContactFootprint of(Contact contact) {
    Set<Point> points = new HashSet<>();
    float[] pressure = new float[contact.width()];
    for (int y = 0; y < contact.height(); y += STEP) {
      contact.pressure().row(y, pressure);
      for (int x = 0; x < pressure.length; x += STEP) {
        if (pressure[x] >= MIN_PRESSURE) {
          points.add(new Point(x - contact.width() / 2.0, y - contact.height() / 2.0));
        }
      }
    }
    return new ContactFootprint(points);
  }

  ContactFootprint unite(ContactFootprint other) {
    return new ContactFootprint(Sets.union(points, other.points));
  }

  boolean overlaps(ContactFootprint other) {
    return !Collections.disjoint(points, other.points);
  }

  /** Returns the bounds in axes with {@code rotation}; without contact, the frame's centre. */
  Bounds computeBounds(double rotation) {
    if (points.isEmpty()) {
      return new Bounds(0, 0, 0, 0);
    }
    double cos = FastTrigonometry.cos(rotation);
    double sin = FastTrigonometry.sin(rotation);
    DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    for (Point point : points) {
      xs.accept(cos * point.x() - sin * point.y());
      ys.accept(sin * point.x() + cos * point.y());
    }
    return new Bounds(
        xs.getMin() - STEP, ys.getMin() - STEP, xs.getMax() + STEP, ys.getMax() + STEP);
  }
}
