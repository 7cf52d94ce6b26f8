package org.synfp.core.demography;

import java.util.Optional;
import org.synfp.api.Chance;

/**
 * Decides who each subject of a population is: a new person, the twin of the previous person, or a
 * re-enrolment. No result depends on the subject count. Thread-safe.
 */
public final class Census {
  private final Optional<PeopleMix> mix;
  private final DuplicatePlan duplicates;
  private final Chance random;

  /** Creates the census of the population whose root sequence is {@code random}. */
  public Census(Optional<PeopleMix> mix, double duplicateFraction, Chance random) {
    this.mix = mix;
    this.duplicates = new DuplicatePlan(duplicateFraction, random.derive("duplicates"));
    this.random = random;
  }

  /** Returns the subject with the number {@code subject}, from 1. */
  public Enrolment createEnrolment(int subject) {
    int person = duplicates.findOriginal(subject).orElse(subject);
    return new Enrolment(subject, person, findFamily(person), mix, random);
  }

  /** Every second person may be the twin of the previous one; duplicates do not count. */
  private int findFamily(int person) {
    int personIndex = duplicates.countPeople(person);
    double twinFraction = mix.map(PeopleMix::twins).orElse(0.0);
    if (personIndex % 2 == 1
        || random.derive("twins").derive(personIndex).uniform() >= twinFraction) {
      return person;
    }
    int previous = person - 1;
    return duplicates.findOriginal(previous).isPresent() ? previous - 1 : previous;
  }
}
