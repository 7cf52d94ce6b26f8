package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField.Extent;
import org.synfp.core.math.FastTrigonometry;

/**
 * Samples the fine creases around the pad, where the skin is thinner. They run along the middle
 * phalanx, and across the sides of the fingertip, and divide the ridges there into short pieces.
 */
final class PeripheralCreaseSampler {
  /** The numbers of creases at a wear of 1. */
  private static final double PHALANX_CREASE_COUNT = 26;

  private static final double FLANK_CREASE_COUNT = 9;

  private PeripheralCreaseSampler() {}

  /**
   * Samples creases that lie outside the pad's rectangle; the phalanx starts at {@code phalanxY}.
   */
  static List<LinearDefect> sampleCreases(
      Extent extent, double phalanxY, double wear, Chance random) {
    double density = StrictMath.cbrt(wear) * random.uniform(0.4, 1.6);
    List<LinearDefect> creases = new ArrayList<>();
    double meanAngle = random.normal(Math.PI / 2, 0.1);
    for (int i = 0; i < density * PHALANX_CREASE_COUNT; i++) {
      double angle = random.normal(random.uniform() < 0.12 ? 0 : meanAngle, 0.1);
      double halfLength = random.uniform(30, 110);
      double top = phalanxY + random.uniform() * random.uniform(0, extent.height() - phalanxY);
      Point centre =
          new Point(
              extent.width() * random.uniform(0.08, 0.92),
              top + Math.abs(FastTrigonometry.sin(angle)) * halfLength);
      creases.add(sampleCrease(centre, angle, halfLength, random));
    }
    for (int i = 0; i < density * FLANK_CREASE_COUNT; i++) {
      int side = 2 * random.integer(0, 1) - 1;
      double halfLength = random.uniform(20, 50);
      Point centre =
          new Point(
              extent.width() / 2.0
                  + side * (extent.padWidth() / 2.0 + halfLength + random.uniform(0, 15)),
              phalanxY * random.uniform(0.2, 0.9));
      creases.add(sampleCrease(centre, side * random.normal(-0.3, 0.3), halfLength, random));
    }
    return creases;
  }

  private static LinearDefect sampleCrease(
      Point centre, double angle, double halfLength, Chance random) {
    return new LinearDefect(
        centre,
        FastTrigonometry.cos(angle),
        FastTrigonometry.sin(angle),
        halfLength,
        random.uniform(0.6, 1.8),
        random.normal(0, 4),
        random.uniform(1.1, 2),
        random.uniform(-0.5, 0.5));
  }
}
