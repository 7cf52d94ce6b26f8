package org.synfp.core.analysis;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;

/**
 * Detects cores and deltas by the Poincaré index: the total rotation of the orientation along a
 * closed path around a point.
 */
final class SingularPointDetector {
  /** The Poincaré index of a core, in multiples of π. */
  static final int CORE_INDEX = 1;

  /** The Poincaré index of a delta, in multiples of π. */
  static final int DELTA_INDEX = -1;

  private SingularPointDetector() {}

  static List<Point> detectPoints(OrientationField measured, FloatGrid mask, int poincareIndex) {
    // Each node is normalised to equal weight, so that a dark scar does not dominate low-contrast
    // ridges.
    FloatGrid strength = measured.computeMagnitude();
    OrientationField smoothed =
        new OrientationField(
                measured.cos().zip(strength, (value, length) -> value / (length + 1)),
                measured.sin().zip(strength, (value, length) -> value / (length + 1)))
            .blur(1.5);
    FloatGrid doubledAngles = smoothed.sin().zip(smoothed.cos(), FastTrigonometry::atan2);
    FloatGrid interior = mask.blur(2);
    List<Point> points = new ArrayList<>();
    for (int y = 1; y < mask.height - 2; y++) {
      for (int x = 1; x < mask.width - 2; x++) {
        double totalRotation =
            FastTrigonometry.wrap(doubledAngles.at(x, y + 1) - doubledAngles.at(x, y))
                + FastTrigonometry.wrap(doubledAngles.at(x + 1, y + 1) - doubledAngles.at(x, y + 1))
                + FastTrigonometry.wrap(doubledAngles.at(x + 1, y) - doubledAngles.at(x + 1, y + 1))
                + FastTrigonometry.wrap(doubledAngles.at(x, y) - doubledAngles.at(x + 1, y));
        if (interior.at(x, y) > 0.9
            && Math.round(totalRotation / FastTrigonometry.TWO_PI) == poincareIndex) {
          points.add(
              new Point(
                  (x + 0.5) * RidgeAnalysis.GRID_SPACING, (y + 0.5) * RidgeAnalysis.GRID_SPACING));
        }
      }
    }
    return List.copyOf(points);
  }
}
