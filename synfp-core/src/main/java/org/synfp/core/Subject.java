package org.synfp.core;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.synfp.core.demography.Enrolment;

/**
 * One synthetic subject, whose fingers are correlated in size, ridge period and pattern class. The
 * same digit of the two hands has a similar, mirrored ridge flow, and independent minutiae.
 */
public final class Subject {
  private final Population population;
  private final Enrolment enrolment;

  /**
   * Lets all captures share a master print. Soft, since callers may retain many subjects. Guava's
   * cache would load 90 classes before the first print.
   */
  private final Map<FingerPosition, SoftReference<Finger>> fingersByPosition =
      new EnumMap<>(FingerPosition.class);

  Subject(Population population, Enrolment enrolment) {
    this.population = population;
    this.enrolment = enrolment;
  }

  /** The subject's number, from 1. */
  public int number() {
    return enrolment.subject();
  }

  /** The subject's traits, if the recipe has a {@linkplain Recipe#people mix of people}. */
  public Optional<Traits> traits() {
    return enrolment
        .samplePhysique()
        .map(
            physique ->
                new Traits(
                    physique.female() ? Traits.Sex.FEMALE : Traits.Sex.MALE,
                    physique.age(),
                    physique.manualWork(),
                    toEarlierSubject(enrolment.family(), enrolment.person())));
  }

  /**
   * The earlier subject of whom this one is a re-enrolment, with the same skin and traits and
   * independent placements. That subject is no duplicate itself, and has no other duplicate.
   */
  public OptionalInt duplicateOf() {
    return toEarlierSubject(enrolment.person(), number());
  }

  /** Returns whether the finger at {@code position} is present, missing or bandaged. */
  public FingerCondition condition(FingerPosition position) {
    return FingerCondition.sample(enrolment, position);
  }

  /** Returns any of the ten fingers, whether or not the recipe lists it or it is present. */
  public Finger finger(FingerPosition position) {
    synchronized (fingersByPosition) {
      SoftReference<Finger> reference = fingersByPosition.get(position);
      Finger finger = reference == null ? null : reference.get();
      if (finger == null) {
        finger = new Finger(population, enrolment, position);
        fingersByPosition.put(position, new SoftReference<>(finger));
      }
      return finger;
    }
  }

  /** The fingers that the recipe lists and that are present, in ISO order. There may be none. */
  public List<Finger> fingers() {
    return population.recipe().fingers().stream()
        .filter(position -> condition(position) == FingerCondition.PRESENT)
        .map(this::finger)
        .toList();
  }

  /**
   * Returns slap {@code number} of any position, from 1. The number may exceed the recipe's count;
   * the last slap profile then makes it.
   *
   * @throws IllegalArgumentException if the recipe has no slap profile
   */
  public Slap slap(SlapPosition position, int number) {
    return new Slap(population, this, enrolment, position, number);
  }

  /** The recipe's slaps, position by position, without those in which no finger is present. */
  public List<Slap> slaps() {
    List<Slap> slaps = new ArrayList<>();
    for (SlapPosition position : population.recipe().slapPositions()) {
      if (position.fingers().stream()
          .map(this::condition)
          .anyMatch(FingerCondition.PRESENT::equals)) {
        for (int number = 1; number <= population.recipe().slapImpressions(); number++) {
          slaps.add(slap(position, number));
        }
      }
    }
    return List.copyOf(slaps);
  }

  private static OptionalInt toEarlierSubject(int firstNumber, int ownNumber) {
    return firstNumber < ownNumber ? OptionalInt.of(firstNumber) : OptionalInt.empty();
  }

  @Override
  public String toString() {
    return Integer.toString(number());
  }
}
