package org.synfp.core;

import java.util.OptionalInt;
import org.synfp.encoding.support.EnumLabels;

/**
 * A subject's traits, sampled from the recipe's {@linkplain Recipe#people mix of people}.
 *
 * @param sex the sex
 * @param age the age in years, at an {@linkplain CaptureProfile#elapsedYears elapsed time} of 0
 * @param manualWork whether the subject does manual work
 * @param twinOf the earlier subject who is this one's identical twin; empty for the earlier twin
 */
public record Traits(Sex sex, int age, boolean manualWork, OptionalInt twinOf) {
  /** A subject's sex. */
  public enum Sex {
    /** Smaller fingers, with a shorter ridge period. */
    FEMALE,
    /** Larger fingers, with a longer ridge period. */
    MALE;

    /** The name in files: {@code female} or {@code male}. */
    public String label() {
      return EnumLabels.of(this);
    }
  }
}
