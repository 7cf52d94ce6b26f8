package org.synfp.eval.person;

import java.util.Map;
import org.synfp.eval.sample.PrintHandle;

/**
 * One enrolment: at most one print of each of a subject's fingers.
 *
 * @param index its index in the whole gallery; {@link #NOT_IN_GALLERY} for a separate probe
 * @param person a number that is equal for the enrolments of one person
 */
public record SubjectPrints(
    String name, int index, int person, Map<String, PrintHandle> byPosition) {
  static final int NOT_IN_GALLERY = -1;
}
