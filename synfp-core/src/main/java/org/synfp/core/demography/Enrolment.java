package org.synfp.core.demography;

import java.util.Optional;
import org.synfp.api.Chance;

/**
 * One subject, and the random sequences that it shares with its relatives. The three numbers are
 * equal unless the subject is a re-enrolment or a later twin.
 *
 * @param subject the subject number
 * @param person the number of the first subject with the same skin
 * @param family the number of the first subject with the same genes
 */
public record Enrolment(
    int subject, int person, int family, Optional<PeopleMix> mix, Chance populationRandom) {
  /** The sequence for what is particular to this subject, such as placements. */
  public Chance subjectRandom() {
    return populationRandom.derive(subject);
  }

  /** The sequence for what a re-enrolment repeats, such as minutiae. */
  public Chance personRandom() {
    return populationRandom.derive(person);
  }

  /** The sequence for what twins share, such as their build. */
  public Chance familyRandom() {
    return populationRandom.derive(family);
  }

  /** Samples the person's traits, if the population has a mix of people. */
  public Optional<Physique> samplePhysique() {
    return mix.map(people -> people.samplePhysique(familyRandom(), personRandom()));
  }
}
