package org.synfp.eval.person;

import org.synfp.encoding.support.EnumLabels;

/** Selects the searches of persons. */
public enum PersonProtocol {
  /** Later captures are searched among all first enrolments. */
  PERSONS,
  /** Each subject's first enrolment is searched among the earlier ones. */
  DEDUPLICATION;

  public String getLabel() {
    return EnumLabels.of(this);
  }
}
