package org.synfp.core.capture.latent;

import org.synfp.api.Chance;
import org.synfp.api.Point;

/** The part of a finger that touches the object. The frequencies are assumed. */
enum FingertipRegion {
  /** The finger lies flat. */
  PAD,
  /** The finger stands on its tip, as on a key. */
  TIP,
  /** The finger lies on either side, as in a pinch grip. */
  SIDE,
  /** The finger wraps around the object, which touches it near or across the distal joint. */
  JOINT;

  static FingertipRegion sample(Chance random) {
    double quantile = random.uniform();
    return quantile < 0.36 ? PAD : quantile < 0.54 ? TIP : quantile < 0.82 ? SIDE : JOINT;
  }

  /** Samples the centre of the contact, in pad coordinates. */
  Point sampleCentre(Point padRadii, double jointOffset, Chance random) {
    double x = padRadii.x() * random.uniform(-0.55, 0.55);
    return switch (this) {
      case PAD -> new Point(x, padRadii.y() * random.uniform(-0.4, 0.4));
      case TIP -> new Point(x, padRadii.y() * random.uniform(-0.85, -0.55));
      case SIDE ->
          new Point(
              Math.copySign(padRadii.x() * random.uniform(0.85, 1.45), x),
              padRadii.y() * random.uniform(-0.3, 0.45));
      case JOINT -> new Point(x, jointOffset + padRadii.y() * random.uniform(-0.5, 0.05));
    };
  }
}
