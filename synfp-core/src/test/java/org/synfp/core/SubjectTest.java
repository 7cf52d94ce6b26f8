package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Minutia;
import org.synfp.api.Options;

class SubjectTest {
  private static final Recipe BASE =
      Recipe.preset("optical").withGenerator("gabor").withFingers(10).withSubjects(2000);

  private static Recipe createRecipe(String option, String value) {
    return BASE.withPeople(Options.NONE.with(option, value));
  }

  private static <T> double computeFraction(List<T> items, Predicate<T> predicate) {
    return items.stream().filter(predicate).count() / (double) items.size();
  }

  /** Returns the minutiae of an unperturbed impression, which depend only on the skin. */
  private static List<Minutia> getSkinMinutiae(Recipe recipe, int subject) {
    Population population = Population.of(recipe.withPerturbations(List.of()));
    return population
        .subject(subject)
        .finger(RIGHT_INDEX)
        .impression(1)
        .truth()
        .template()
        .minutiae();
  }

  private static double computeSharedFraction(List<Minutia> first, List<Minutia> second) {
    return computeFraction(
        first, a -> second.stream().anyMatch(b -> Math.hypot(a.x() - b.x(), a.y() - b.y()) < 4));
  }

  @Test
  void recipeWithoutPeopleHasNoTraitsAndAllFingers() {
    Subject subject = Population.of(BASE).subject(2);

    assertThat(subject.traits()).isEmpty();
    assertThat(subject.duplicateOf()).isEmpty();
    assertThat(subject.fingers()).hasSize(10);
  }

  @Test
  void traitsFollowMix() {
    Options mix =
        Options.NONE.with("age", "5-17:1, 60:3").with("female", 0.3).with("manual-work", 0.4);
    List<Traits> traits =
        Population.of(BASE.withPeople(mix)).subjects().map(s -> s.traits().orElseThrow()).toList();

    assertThat(computeFraction(traits, t -> t.sex() == Traits.Sex.FEMALE))
        .isCloseTo(0.3, within(0.035));
    assertThat(computeFraction(traits, t -> t.age() == 60)).isCloseTo(0.75, within(0.035));
    assertThat(computeFraction(traits, Traits::manualWork)).isCloseTo(0.75 * 0.4, within(0.035));
    assertThat(traits.stream().filter(t -> t.age() != 60))
        .noneMatch(Traits::manualWork)
        .extracting(Traits::age)
        .containsOnly(5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17);
  }

  @ParameterizedTest
  @CsvSource({"missing, MISSING", "missing-hands, MISSING", "bandaged, BANDAGED"})
  void absentFingersHaveStatedFractionAndNoImpressions(String option, FingerCondition condition) {
    List<Subject> subjects = Population.of(createRecipe(option, "0.2")).subjects().toList();
    Predicate<Subject> isAbsent = subject -> subject.condition(RIGHT_INDEX) == condition;
    Subject subject = subjects.stream().filter(isAbsent).findFirst().orElseThrow();

    assertThat(computeFraction(subjects, isAbsent)).isCloseTo(0.2, within(0.03));
    assertThat(subject.fingers()).extracting(Finger::position).doesNotContain(RIGHT_INDEX);
    assertThat(subject.finger(RIGHT_INDEX).impressions()).isEmpty();
    assertThatIllegalStateException()
        .isThrownBy(() -> subject.finger(RIGHT_INDEX).impression(1))
        .withMessageContaining("_2 is " + condition.label());
  }

  @Test
  void missingHandsLeaveTenFiveOrNoFingers() {
    Population population = Population.of(createRecipe("missing-hands", "0.5").withSubjects(40));

    assertThat(population.subjects().map(subject -> subject.fingers().size()))
        .containsOnly(0, 5, 10);
  }

  @Test
  void twinsShareSexAgeAndMostClasses() {
    Population population = Population.of(createRecipe("twins", "0.8").withDuplicates(0.2));
    List<Subject> people = population.subjects().filter(s -> s.duplicateOf().isEmpty()).toList();

    int pairCount = 0;
    long sameClassCount = 0;
    for (Subject subject : people) {
      Traits traits = subject.traits().orElseThrow();
      if (traits.twinOf().isPresent()) {
        Subject twin = population.subject(traits.twinOf().getAsInt());
        assertThat(twin.duplicateOf()).isEmpty();
        assertThat(twin.traits().orElseThrow())
            .returns(traits.sex(), Traits::sex)
            .returns(traits.age(), Traits::age)
            .matches(earlier -> earlier.twinOf().isEmpty());
        pairCount++;
        sameClassCount +=
            subject.fingers().stream()
                .filter(finger -> finger.pattern() == twin.finger(finger.position()).pattern())
                .count();
      }
    }
    assertThat(2.0 * pairCount / people.size()).isCloseTo(0.8, within(0.04));
    assertThat(sameClassCount / (10.0 * pairCount)).isCloseTo(0.74, within(0.025));
  }

  @Test
  void twinsHaveIndependentMinutiae() {
    Recipe recipe = createRecipe("twins", "1");

    assertThat(computeSharedFraction(getSkinMinutiae(recipe, 1), getSkinMinutiae(recipe, 2)))
        .isLessThan(0.15);
  }

  @Test
  void duplicateHasSameSkinAndTraitsAndItsOwnPlacement() {
    Recipe recipe = createRecipe("age", "5-90").withDuplicates(0.1);
    Population population = Population.of(recipe);
    Subject duplicate =
        population.subjects().filter(s -> s.duplicateOf().isPresent()).findFirst().orElseThrow();
    Subject original = population.subject(duplicate.duplicateOf().orElseThrow());

    assertThat(duplicate.traits()).isEqualTo(original.traits());
    assertThat(getSkinMinutiae(recipe, duplicate.number()))
        .hasSizeGreaterThan(20)
        .isEqualTo(getSkinMinutiae(recipe.withSubjects(1), original.number()));
    assertThat(duplicate.finger(RIGHT_INDEX).impression(1).pose())
        .isNotEqualTo(original.finger(RIGHT_INDEX).impression(1).pose());
  }

  @Test
  void duplicateKeepsMissingFingersButNotBandages() {
    Options mix = Options.NONE.with("missing", 0.3).with("bandaged", 0.3);
    Population population =
        Population.of(BASE.withPeople(mix).withDuplicates(0.5).withSubjects(200));

    Stream<String> transitions =
        population
            .subjects()
            .filter(subject -> subject.duplicateOf().isPresent())
            .map(
                subject ->
                    population.subject(subject.duplicateOf().orElseThrow()).condition(RIGHT_INDEX)
                        + ">"
                        + subject.condition(RIGHT_INDEX));

    assertThat(transitions)
        .containsOnly(
            "MISSING>MISSING",
            "PRESENT>PRESENT",
            "PRESENT>BANDAGED",
            "BANDAGED>PRESENT",
            "BANDAGED>BANDAGED");
  }

  @Test
  void equivalentNotationsOfMixKeepPeople() {
    Recipe implicit = BASE.withPeople(Options.NONE);
    Recipe explicit =
        BASE.withPeople(Options.NONE.with("age", "18-41:2,42-65:2").with("female", "0.50"));

    assertThat(explicit.hasSamePeopleAs(implicit)).isTrue();
    assertThat(getSkinMinutiae(explicit, 1)).isEqualTo(getSkinMinutiae(implicit, 1));
  }

  @Test
  void otherMixOrDuplicateFractionGivesIndependentPeople() {
    Recipe recipe = BASE.withPeople(Options.NONE);
    List<Minutia> minutiae = getSkinMinutiae(recipe, 1);

    for (Recipe other :
        List.of(BASE, createRecipe("missing", "0.0001"), recipe.withDuplicates(0.001))) {
      assertThat(other.hasSamePeopleAs(recipe)).isFalse();
      assertThat(computeSharedFraction(minutiae, getSkinMinutiae(other, 1))).isLessThan(0.15);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sex | female | has no option 'sex'; known: female, age,",
        "twins | 2 | option 'twins' must be a number from 0 to 1, not '2'",
        "age | 4-20 | from 5 to 90 years, not '4-20'",
        "age | 18-65,91 | from 5 to 90 years, not '91'",
        "age | 30-20 | ascending ranges",
        "age | adult | such as 18-65",
        "age | 20:-1 | such as 18-65",
        "age | 20:0 | a weight above 0"
      })
  void invalidMixIsRejectedWithCause(String option, String value, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createRecipe(option, value))
        .withMessageContaining(expectedMessage);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.1, 0.51, Double.NaN})
  void invalidDuplicateFractionIsRejected(double fraction) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BASE.withDuplicates(fraction))
        .withMessage("duplicates must be a fraction from 0 to 0.5, not " + fraction);
  }
}
