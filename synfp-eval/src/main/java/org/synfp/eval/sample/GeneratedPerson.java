package org.synfp.eval.sample;

import java.util.Map;
import java.util.Optional;
import org.synfp.core.Subject;
import org.synfp.core.Traits;

/**
 * The person of a generated print.
 *
 * @param firstSubject the number of the person's first subject, which a re-enrolment repeats
 */
public record GeneratedPerson(int firstSubject, Optional<Traits> traits) {
  static GeneratedPerson of(Subject subject) {
    return new GeneratedPerson(subject.duplicateOf().orElse(subject.number()), subject.traits());
  }

  static GeneratedPerson of(
      int subject, Optional<Traits> traits, Map<Integer, Integer> originalsByDuplicate) {
    return new GeneratedPerson(originalsByDuplicate.getOrDefault(subject, subject), traits);
  }

  /** Returns a number that this person shares only with an identical twin. */
  public int getFamily() {
    return traits.map(present -> present.twinOf().orElse(firstSubject)).orElse(firstSubject);
  }
}
