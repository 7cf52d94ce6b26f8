package org.synfp.examples;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.core.Finger;
import org.synfp.core.FingerPosition;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

/**
 * A jqwik property over generated mated pairs. Any finger of a million subjects can be generated
 * independently, and a failure identifies a finger that {@code synfp generate} reproduces.
 */
class MatedPairsTest {
  private static final int SUBJECT_COUNT = 1_000_000;
  private static final Population POPULATION =
      Population.of(
          Recipe.preset("easy")
              .withGenerator("gabor")
              .withSubjects(SUBJECT_COUNT)
              .withFingers(10)
              .withImpressions(10));

  private final Matcher.OfMinutiae<?> matcher =
      (Matcher.OfMinutiae<?>) Plugins.find(Matcher.class, "sourceafis");

  @Provide
  Arbitrary<Finger> provideFingers() {
    return Arbitraries.integers()
        .between(1, SUBJECT_COUNT)
        .flatMap(
            subject ->
                Arbitraries.of(FingerPosition.class).map(POPULATION.subject(subject)::finger));
  }

  @Property(tries = 15, seed = "1")
  void matedScoreExceedsNonMatedScore(
      @ForAll("provideFingers") Finger finger,
      @ForAll @IntRange(min = 2, max = 10) int impressionNumber) {
    Finger nonMatedFinger =
        POPULATION.subject(finger.subject() % SUBJECT_COUNT + 1).finger(finger.position());
    Impression probe = finger.impression(1);

    assertThat(computeScore(matcher, probe, finger.impression(impressionNumber)))
        .isGreaterThan(computeScore(matcher, probe, nonMatedFinger.impression(impressionNumber)));
  }

  /**
   * Compares the ground-truth templates. For an image matcher, enrol {@code impression.image()}.
   */
  private static <T> double computeScore(
      Matcher.OfMinutiae<T> matcher, Impression probe, Impression candidate) {
    return matcher.compare(
        matcher.enrol(probe.truth().template()), matcher.enrol(candidate.truth().template()));
  }
}
