package org.synfp.core;

import org.synfp.core.demography.Enrolment;
import org.synfp.core.demography.PeopleMix;
import org.synfp.encoding.support.EnumLabels;

/** Whether a finger can be captured. Only a finger that is present has impressions. */
public enum FingerCondition {
  /** The finger is captured. */
  PRESENT,
  /** The finger is amputated, in every enrolment of the person. */
  MISSING,
  /** The finger cannot be captured for this subject, but may be in a re-enrolment. */
  BANDAGED;

  static FingerCondition sample(Enrolment enrolment, FingerPosition position) {
    return enrolment.mix().map(mix -> sample(mix, enrolment, position)).orElse(PRESENT);
  }

  private static FingerCondition sample(
      PeopleMix mix, Enrolment enrolment, FingerPosition position) {
    if (mix.isMissing(position.code(), position.isRight(), enrolment.personRandom())) {
      return MISSING;
    }
    return mix.isBandaged(position.code(), enrolment.subjectRandom()) ? BANDAGED : PRESENT;
  }

  /** The name in files: {@code present}, {@code missing} or {@code bandaged}. */
  public String label() {
    return EnumLabels.of(this);
  }
}
