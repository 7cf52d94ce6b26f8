package org.synfp.core.demography;

import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;

/**
 * The traits of a person that act on the skin.
 *
 * @param age the age in years at an elapsed time of 0
 */
public record Physique(boolean female, int age, boolean manualWork) {
  /** The age at which growth ends and manual work starts. */
  static final int ADULT_AGE = 18;

  /** The age at which the skin has the wear that the recipe's {@code build} states. */
  private static final int REFERENCE_AGE = 30;

  /** Decides how elapsed time acts on a subject without traits. Its sex has no effect. */
  static final Physique REFERENCE = new Physique(false, REFERENCE_AGE, false);

  /** The age from which quality falls linearly (Galbally et al., 2019). */
  private static final int DECLINE_AGE = 45;

  /** The ratio of women's ridge period to men's, measured on the SOCOFing prints. */
  private static final double FEMALE_PERIOD_RATIO = 0.94;

  /** The assumed wear per year after {@link #REFERENCE_AGE}. */
  private static final double ADULT_WEAR_RATE = 0.02;

  /** The assumed additional wear and dryness per year after {@link #DECLINE_AGE}. */
  private static final double DECLINE_WEAR_RATE = 0.06;

  private static final double DECLINE_DRYNESS_RATE = 0.01;

  /** The assumed wear and dryness from manual work, and its additional wear per year. */
  private static final double WORK_WEAR = 1.5;

  private static final double WORK_DRYNESS = 0.15;
  private static final double WORK_WEAR_RATE = 0.03;

  /** The median stature in centimetres from age 5 to 18, by the CDC growth charts of 2000. */
  private static final int[] MALE_STATURES = {
    109, 115, 122, 128, 134, 139, 144, 149, 156, 164, 170, 174, 175, 176
  };

  private static final int[] FEMALE_STATURES = {
    108, 115, 121, 128, 133, 138, 144, 151, 157, 160, 162, 163, 163, 163
  };

  /** Returns the stature after {@code elapsedYears}, relative to this person's adult stature. */
  public double computeGrowth(double elapsedYears) {
    int[] statures = female ? FEMALE_STATURES : MALE_STATURES;
    double position = Math.min(age + elapsedYears, ADULT_AGE) - AgeDistribution.MIN_AGE;
    int index = Math.min((int) position, statures.length - 2);
    double stature = statures[index] + (position - index) * (statures[index + 1] - statures[index]);
    return stature / statures[statures.length - 1];
  }

  /** Returns the size of the adult hand, relative to the geometric mean of the sexes. */
  public double computeAdultSize() {
    int adultIndex = MALE_STATURES.length - 1;
    return applyFemaleRatio((double) FEMALE_STATURES[adultIndex] / MALE_STATURES[adultIndex]);
  }

  /** Returns the parameters of the master print: the adult size, and the wear at {@link #age}. */
  FingerParameters applyTo(FingerParameters reference) {
    double size = computeAdultSize();
    return new FingerParameters(
        reference.pattern(),
        reference.rightHand(),
        reference.thumb(),
        new Point(size * reference.padRadii().x(), size * reference.padRadii().y()),
        applyFemaleRatio(FEMALE_PERIOD_RATIO) * reference.period(),
        computeWear(reference.wear(), 0),
        reference.pairDensity());
  }

  /**
   * Returns the wear after {@code elapsedYears}, which never decreases.
   *
   * @param referenceWear the finger's wear at {@link #REFERENCE_AGE}, without manual work
   */
  double computeWear(double referenceWear, double elapsedYears) {
    double maturity = Math.min(1, (age + elapsedYears) / REFERENCE_AGE);
    double exposure =
        ADULT_WEAR_RATE * countYearsAfter(REFERENCE_AGE, elapsedYears)
            + DECLINE_WEAR_RATE * countYearsAfter(DECLINE_AGE, elapsedYears)
            + (manualWork
                ? WORK_WEAR + WORK_WEAR_RATE * countYearsAfter(ADULT_AGE, elapsedYears)
                : 0);
    // The square root keeps the most worn fingers from losing all their ridges in old age.
    return referenceWear * maturity * maturity + Math.sqrt(referenceWear) * exposure;
  }

  /** Returns the decrease of the moisture, whose range is -1 to 1, after {@code elapsedYears}. */
  double computeDryness(double elapsedYears) {
    return DECLINE_DRYNESS_RATE * countYearsAfter(DECLINE_AGE, elapsedYears)
        + (manualWork ? WORK_DRYNESS : 0);
  }

  /** Nothing changes after the maximum age, however much time elapses. */
  private double countYearsAfter(int startAge, double elapsedYears) {
    return Math.max(0, Math.min(age + elapsedYears, AgeDistribution.MAX_AGE) - startAge);
  }

  /** Splits a ratio of women to men evenly between the sexes. */
  private double applyFemaleRatio(double ratio) {
    return Math.sqrt(female ? ratio : 1 / ratio);
  }
}
