package org.synfp.core.perturbation;

import org.synfp.api.Chance;
import org.synfp.api.Touch;
import org.synfp.core.math.FastTrigonometry;

/**
 * Crops a fraction of the minutiae, with the skin that contains them, from one of eight directions.
 */
final class SideCrop {
  private SideCrop() {}

  static Touch apply(Touch touch, double fraction, Chance random) {
    double direction = random.integer(0, 7) * FastTrigonometry.TWO_PI / 8;
    double cos = FastTrigonometry.cos(direction);
    double sin = FastTrigonometry.sin(direction);
    double[] projections =
        touch.visibleMinutiae().stream()
            .mapToDouble(point -> point.x() * cos + point.y() * sin)
            .sorted()
            .toArray();
    int keptCount = projections.length - (int) (fraction * projections.length);
    if (keptCount == projections.length) {
      return touch;
    }
    double threshold = (projections[keptCount - 1] + projections[keptCount]) / 2;
    return touch.trim((x, y) -> threshold - x * cos - y * sin);
  }
}
