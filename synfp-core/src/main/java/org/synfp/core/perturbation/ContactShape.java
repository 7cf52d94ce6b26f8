package org.synfp.core.perturbation;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Touch;
import org.synfp.core.contact.ContactOutline;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The shape of one touch's contact region, and the fading of the pressure towards its two ends.
 * Both belong mostly to the finger. The sides of the pad are steep, so they end abruptly; the tip
 * and the base leave the sensor at a shallow angle, so they fade and have an irregular outline.
 */
final class ContactShape {
  /** The length of the transition from a narrow tip to a bulging pad, relative to the radius. */
  private static final double WAIST_LENGTH = 0.24;

  /** The distance from the centre at which the fading starts, relative to the radius. */
  private static final double FADE_START = 0.3;

  /** The maximum fraction of the pressure that is lost at either end. */
  private static final double MAX_FADE = 0.62;

  /** The standard deviation of the outline's irregularity in pixels, and its growth with fading. */
  private static final double SIDE_IRREGULARITY = 1.5;

  private static final double IRREGULARITY_PER_FADE = 9;

  private final ContactOutline oval;
  private final double scale;
  private final double bulge;
  private final double bulgeAsymmetry;
  private final double waistPosition;
  private final double tipFade;
  private final double baseFade;
  private final SmoothNoise fingerNoise;
  private final SmoothNoise impressionNoise;

  /**
   * Samples a shape with about the area of the ellipse that has {@code centre} and {@code radii}.
   *
   * @param skew the offset of the base to the right of the centre, in pixels
   * @param scale the size of the finger relative to an adult's
   * @param skinRandom the same in all impressions of the finger
   */
  ContactShape(
      Point centre, Point radii, double skew, double scale, Chance skinRandom, Chance random) {
    this.scale = scale;
    // About a third of fingers have a pad that bulges below a narrow tip, with concave sides.
    bulge = FloatGrid.clamp(0.17 * (sampleScore(skinRandom, 0.93, random) - 0.35), 0, 0.22);
    bulgeAsymmetry = FloatGrid.clamp(0.45 * sampleScore(skinRandom, 0.7, random), -1, 1);
    waistPosition = -0.15 + 0.12 * sampleScore(skinRandom, 0.7, random);
    double tipSquareness = skinRandom.uniform(0, 0.3) + bulge;
    double baseSquareness = skinRandom.uniform(0.4, 0.9);
    double taper = 0.07 * sampleScore(skinRandom, 0.8, random) - 0.02;
    oval = new ContactOutline(centre, radii, tipSquareness, baseSquareness, taper, skew);
    // A touch that loads one end unloads the other.
    double tipLoad = 0.14 * sampleScore(skinRandom, 0.7, random);
    tipFade = FloatGrid.clamp(random.normal(0.27 + bulge - tipLoad, 0.07), 0, MAX_FADE);
    baseFade = FloatGrid.clamp(random.normal(0.22 - bulge + tipLoad, 0.07), 0, MAX_FADE);
    fingerNoise = new SmoothNoise(70 * scale, skinRandom);
    impressionNoise = new SmoothNoise(45 * scale, random);
  }

  /**
   * Returns a standard normal variate, clamped to [-3, 3], that has the given {@code correlation}
   * with the next variate of {@code biasRandom}.
   */
  static double sampleScore(Chance biasRandom, double correlation, Chance random) {
    return FloatGrid.clamp(
        correlation * biasRandom.normal()
            + Math.sqrt(1 - correlation * correlation) * random.normal(),
        -3,
        3);
  }

  Point getCentre() {
    return oval.centre();
  }

  Point getRadii() {
    return oval.radii();
  }

  Touch applyTo(Touch touch) {
    return touch.outline(this::computeDepth).press((x, y) -> 1 - computeFade(y));
  }

  private double computeDepth(double x, double y) {
    double waistOffset = (normalizeY(y) - waistPosition) / WAIST_LENGTH;
    double widening = bulge * waistOffset / Math.sqrt(1 + waistOffset * waistOffset);
    double axisX = getCentre().x() + bulgeAsymmetry * widening * getRadii().x();
    double irregularity = scale * (SIDE_IRREGULARITY + IRREGULARITY_PER_FADE * computeFade(y));
    return oval.applyAsDouble(getCentre().x() + (x - axisX) / (1 + widening), y)
        + irregularity
            * (0.8 * fingerNoise.applyAsDouble(x, y) + 0.6 * impressionNoise.applyAsDouble(x, y));
  }

  /** Returns the fraction of the pressure that is lost in row {@code y}. */
  private double computeFade(double y) {
    double normalizedY = normalizeY(y);
    return (normalizedY < 0 ? tipFade : baseFade)
        * FloatGrid.smoothstep((Math.abs(normalizedY) - FADE_START) / (1 - FADE_START));
  }

  private double normalizeY(double y) {
    return (y - getCentre().y()) / getRadii().y();
  }
}
