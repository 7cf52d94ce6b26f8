package org.synfp.core.contact;

import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/**
 * The conditions at one point of a touch that degrade its ridges. Each gives a factor from 0 to 1,
 * and the quality is their product.
 *
 * @param depth the distance in pixels inside the outline
 */
record LocalQuality(
    Point pad, Point skin, double depth, double pressure, double moisture, double contamination) {
  /** The factor at the outline, and the depth in pixels at which it reaches 1. */
  private static final double OUTLINE_FACTOR = 0.3;

  private static final double FULL_DEPTH = 24;

  /** The deviations of pressure plus moisture from a nominal touch that halve the quality. */
  private static final double HALF_QUALITY_DRYNESS = 0.8;

  private static final double HALF_QUALITY_WETNESS = 1.2;

  /** The contamination and the noise factor that halve the quality. */
  private static final double HALF_QUALITY_CONTAMINATION = 0.6;

  private static final double HALF_QUALITY_NOISE = 6;

  /** Evaluates the conditions of {@code touch} at {@code pad}. */
  static LocalQuality sampleConditions(FingerTouch touch, Point pad) {
    Point skin = touch.toSkin(pad);
    return new LocalQuality(
        pad,
        skin,
        touch.computeDepth(pad, skin),
        touch.computePressure(pad),
        touch.computeMoisture(pad),
        touch.computeContamination(pad));
  }

  /** Returns the quality, from 0 to 1. */
  double computeScore(FingerTouch touch) {
    // Light or dry contact breaks the ridges, and heavy or wet contact fills the valleys.
    double contactExcess = pressure - 1 + moisture;
    double integrity = touch.master.cleanRidges().computeIntegrity(touch.master.surface(), skin);
    Smear smear = touch.getSmear();
    return (OUTLINE_FACTOR + (1 - OUTLINE_FACTOR) * FloatGrid.smoothstep(depth / FULL_DEPTH))
        * FloatGrid.smoothstep(pressure / (2 * FingerTouch.MIN_VISIBLE_PRESSURE))
        * computeFactor(
            contactExcess / (contactExcess < 0 ? HALF_QUALITY_DRYNESS : HALF_QUALITY_WETNESS))
        * computeFactor(contamination / HALF_QUALITY_CONTAMINATION)
        * computeFactor(touch.getNoiseFactor() / HALF_QUALITY_NOISE)
        * (integrity * integrity)
        * (smear == null ? 1 : 1 - smear.weight().applyAsDouble(pad.x(), pad.y()));
  }

  /**
   * The signal's share of the power, where {@code noiseRatio} is the noise's relative amplitude.
   */
  private static double computeFactor(double noiseRatio) {
    return 1 / (1 + noiseRatio * noiseRatio);
  }
}
