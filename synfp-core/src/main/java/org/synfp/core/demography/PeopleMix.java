package org.synfp.core.demography;

import java.util.Arrays;
import org.synfp.api.Chance;
import org.synfp.api.Options;

/**
 * The parsed {@code people} options of a recipe. Two mixes are equal exactly when all effective
 * values are.
 *
 * @param female the fraction of people who are female
 * @param manualWork the fraction of adults who do manual work
 * @param twins the fraction of people who have an identical twin
 * @param missing the fraction of fingers that are missing, on hands that are not
 * @param missingHands the fraction of hands that are missing
 * @param bandaged the fraction of the remaining fingers that are bandaged
 */
public record PeopleMix(
    double female,
    AgeDistribution ages,
    double manualWork,
    double twins,
    double missing,
    double missingHands,
    double bandaged) {
  /**
   * Parses {@code options}.
   *
   * @throws IllegalArgumentException naming the option that is unknown or invalid
   */
  public static PeopleMix parse(Options options) {
    options.allowOnly(
        () -> "people",
        "female",
        "age",
        "manual-work",
        "twins",
        "missing",
        "missing-hands",
        "bandaged");
    return new PeopleMix(
        options.number("female", 0.5, 0, 1),
        AgeDistribution.parse(options.text("age").orElse("18-65")),
        options.number("manual-work", 0, 0, 1),
        options.number("twins", 0, 0, 1),
        options.number("missing", 0, 0, 1),
        options.number("missing-hands", 0, 0, 1),
        options.number("bandaged", 0, 0, 1));
  }

  /** Derives a stream from {@code random}: the same for equal mixes, and otherwise independent. */
  public Chance deriveRandom(Chance random) {
    Chance derived = random.derive("people");
    for (double value : Arrays.asList(female, manualWork, twins, missing, missingHands, bandaged)) {
      derived = derived.derive(Double.doubleToLongBits(value));
    }
    for (long weight : ages.weights().toArray()) {
      derived = derived.derive(weight);
    }
    return derived;
  }

  /**
   * Samples a person.
   *
   * @param familyRandom the sequence that twins share, which decides sex and age
   */
  public Physique samplePhysique(Chance familyRandom, Chance personRandom) {
    int age = ages.sampleAge(familyRandom.derive("age"));
    return new Physique(
        familyRandom.derive("sex").uniform() < female,
        age,
        age >= Physique.ADULT_AGE && personRandom.derive("work").uniform() < manualWork);
  }

  /** Whether a person lacks the finger with the ISO {@code positionCode}, or its whole hand. */
  public boolean isMissing(int positionCode, boolean isRightHand, Chance personRandom) {
    return personRandom.derive("missing").derive(positionCode).uniform() < missing
        || personRandom.derive("hand").derive(isRightHand ? 0 : 1).uniform() < missingHands;
  }

  /** Whether the finger with the ISO {@code positionCode} is bandaged in one enrolment. */
  public boolean isBandaged(int positionCode, Chance enrolmentRandom) {
    return enrolmentRandom.derive("bandaged").derive(positionCode).uniform() < bandaged;
  }
}
