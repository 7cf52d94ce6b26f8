package org.synfp.core.anatomy;

import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.parameter.RecipeParameter;

/**
 * The anatomical parameters of one finger, which are correlated between the fingers of a subject.
 *
 * @param padRadii half the width and half the height of the nominal contact area, in pixels
 * @param period the mean ridge period, in pixels
 * @param wear the amount of creases and wear, where 1 is nominal
 * @param pairDensity the density of opposed minutia pairs, where 1 is nominal
 */
public record FingerParameters(
    RidgePattern pattern,
    boolean rightHand,
    boolean thumb,
    Point padRadii,
    double period,
    double wear,
    double pairDensity) {
  private static final double HALF_WIDTH = 140;
  private static final double HALF_HEIGHT = 234;
  private static final double MEAN_PERIOD = 9.15;

  /** The relative standard deviations between subjects. */
  private static final double SIZE_SIGMA = 0.05;

  private static final double PERIOD_SIGMA = 0.06;

  /** The standard deviations of the logarithms of {@code wear} and {@code pairDensity}. */
  private static final double LOG_WEAR_SIGMA = 0.95;

  private static final double LOG_PAIR_DENSITY_SIGMA = 0.36;

  /** A finger's size and ridge period relative to the index finger's. */
  private record DigitScale(double width, double height, double period) {}

  /** From the thumb to the little finger. */
  private static final DigitScale[] DIGIT_SCALES = {
    new DigitScale(1.2, 1.02, 1.02),
    new DigitScale(1, 1, 1),
    new DigitScale(1, 1.02, 0.98),
    new DigitScale(0.96, 1, 0.95),
    new DigitScale(0.87, 0.92, 0.94)
  };

  /**
   * Samples the parameters of a finger. The means and variances are those of flat prints on an
   * optical sensor.
   *
   * @param positionCode the ISO finger position, from 1 (right thumb) to 10 (left little finger)
   */
  public static FingerParameters sample(
      Options buildOptions,
      int positionCode,
      RidgePattern pattern,
      Chance subjectRandom,
      Chance fingerRandom) {
    double variationScale = RecipeParameter.VARIETY.getValue(buildOptions);
    double sizeZScore = variationScale * sampleCorrelatedNormal(0.75, subjectRandom, fingerRandom);
    double periodZScore =
        0.5 * sizeZScore
            + 0.87 * variationScale * sampleCorrelatedNormal(0.7, subjectRandom, fingerRandom);
    int digit = (positionCode - 1) % DIGIT_SCALES.length;
    DigitScale digitScale = DIGIT_SCALES[digit];
    double width = 1 + 1.3 * SIZE_SIGMA * sizeZScore + fingerRandom.uniform(-0.05, 0.05);
    double height = 1 + 0.8 * SIZE_SIGMA * sizeZScore + fingerRandom.uniform(-0.04, 0.04);
    return new FingerParameters(
        pattern,
        positionCode <= DIGIT_SCALES.length,
        digit == 0,
        new Point(
            HALF_WIDTH * RecipeParameter.WIDTH.getValue(buildOptions) * digitScale.width * width,
            HALF_HEIGHT
                * RecipeParameter.HEIGHT.getValue(buildOptions)
                * digitScale.height
                * height),
        MEAN_PERIOD
            * RecipeParameter.PERIOD.getValue(buildOptions)
            * digitScale.period
            * StrictMath.exp(PERIOD_SIGMA * periodZScore),
        RecipeParameter.WEAR.getValue(buildOptions)
            * StrictMath.exp(
                LOG_WEAR_SIGMA * sampleCorrelatedNormal(0.75, subjectRandom, fingerRandom)),
        RecipeParameter.PAIRS.getValue(buildOptions)
            * StrictMath.exp(
                LOG_PAIR_DENSITY_SIGMA * sampleCorrelatedNormal(0.6, subjectRandom, fingerRandom)));
  }

  /**
   * Samples a clamped standard normal value that has the given {@code correlation} with the
   * subject's value.
   */
  private static double sampleCorrelatedNormal(
      double correlation, Chance subjectRandom, Chance fingerRandom) {
    return FloatGrid.clamp(
        correlation * subjectRandom.normal()
            + Math.sqrt(1 - correlation * correlation) * fingerRandom.normal(),
        -2.3,
        2.3);
  }
}
