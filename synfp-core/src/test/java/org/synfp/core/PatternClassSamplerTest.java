package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.core.FingerPosition.LEFT_INDEX;
import static org.synfp.core.FingerPosition.LEFT_LITTLE;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;
import static org.synfp.core.FingerPosition.RIGHT_LITTLE;
import static org.synfp.core.FingerPosition.RIGHT_RING;
import static org.synfp.core.FingerPosition.RIGHT_THUMB;
import static org.synfp.core.PatternClass.ARCH;
import static org.synfp.core.PatternClass.LEFT_LOOP;
import static org.synfp.core.PatternClass.RIGHT_LOOP;
import static org.synfp.core.PatternClass.TENTED_ARCH;
import static org.synfp.core.PatternClass.WHORL;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Point;
import org.synfp.core.analysis.RidgeAnalysis;

class PatternClassSamplerTest {
  private static final Population POPULATION =
      Population.of(Recipe.preset("optical").withSubjects(4000));

  @Test
  void frequenciesDependOnTheFingerAndAreMirroredByHand() {
    assertThat(computeFrequency(RIGHT_LITTLE, RIGHT_LOOP)).isBetween(0.81, 0.87);
    assertThat(computeFrequency(LEFT_LITTLE, LEFT_LOOP)).isBetween(0.81, 0.87);
    assertThat(computeFrequency(RIGHT_INDEX, LEFT_LOOP)).isBetween(0.15, 0.21);
    assertThat(computeFrequency(RIGHT_LITTLE, LEFT_LOOP)).isLessThan(0.01);
    assertThat(computeFrequency(RIGHT_THUMB, WHORL)).isBetween(0.35, 0.42);
  }

  @Test
  void classesOfOneSubjectAreCorrelated() {
    double jointFrequency =
        computeFrequency(
            s ->
                s.finger(RIGHT_RING).pattern() == WHORL && s.finger(LEFT_INDEX).pattern() == WHORL);
    assertThat(jointFrequency)
        .isGreaterThan(
            1.4 * computeFrequency(RIGHT_RING, WHORL) * computeFrequency(LEFT_INDEX, WHORL));
  }

  @Test
  void sameDigitOfBothHandsUsuallyHasSameClass() {
    assertThat(
            computeFrequency(
                s ->
                    s.finger(RIGHT_INDEX).pattern() == WHORL
                        && s.finger(LEFT_INDEX).pattern() == WHORL))
        .isBetween(0.21, 0.28);
  }

  @Test
  void onlyWhorlsHaveShapesAndTheirFrequenciesDependOnTheDigit() {
    assertThat(POPULATION.subjects().map(subject -> subject.finger(RIGHT_INDEX)))
        .allMatch(finger -> finger.whorlShape().isPresent() == (finger.pattern() == WHORL));
    Optional<WhorlShape> doubleLoop = Optional.of(WhorlShape.DOUBLE_LOOP);
    assertThat(computeFrequency(s -> s.finger(RIGHT_THUMB).whorlShape().equals(doubleLoop)))
        .isBetween(0.14, 0.2);
    assertThat(computeFrequency(s -> s.finger(RIGHT_RING).whorlShape().equals(doubleLoop)))
        .isBetween(0.01, 0.04);
  }

  /** The singular points are detected in the pixels. */
  @ParameterizedTest
  @EnumSource(WhorlShape.class)
  void shapeLabelSelectsWhorlsWhoseCoresMatchTheImage(WhorlShape shape) {
    Recipe recipe = Recipe.preset("easy").withGenerator("gabor").withPatterns(shape.label());
    Finger finger = Population.of(recipe).subject(1).finger(LEFT_INDEX);
    assertThat(finger.pattern()).isEqualTo(WHORL);
    assertThat(finger.whorlShape()).contains(shape);
    Impression print = finger.impression(1);
    List<Point> detectedCores = RidgeAnalysis.of(print.image()).detectCores();
    assertThat(print.truth().cores())
        .hasSize(2)
        .allMatch(core -> detectedCores.stream().anyMatch(found -> found.distance(core) < 22));
  }

  @Test
  void paperPresetCyclesThroughTableRows() {
    Population paper = Population.of(Recipe.preset("paper"));
    assertThat(paper.recipe().images()).isEqualTo(40_000);
    assertThat(paper.subject(20).fingers().stream().map(Finger::pattern))
        .containsExactly(
            LEFT_LOOP,
            TENTED_ARCH,
            RIGHT_LOOP,
            RIGHT_LOOP,
            RIGHT_LOOP,
            TENTED_ARCH,
            LEFT_LOOP,
            LEFT_LOOP);
    assertThat(paper.subject(6).finger(RIGHT_INDEX).pattern()).isEqualTo(ARCH);
  }

  /** The singular points are counted in the pixels, not taken from the ground truth. */
  @ParameterizedTest
  @CsvSource({"ARCH,0", "TENTED_ARCH,1", "LEFT_LOOP,1", "RIGHT_LOOP,1", "WHORL,2"})
  void eachClassHasExpectedCoreCount(PatternClass pattern, int expectedCoreCount) {
    long correctCount =
        createEasyImpressions(pattern).stream()
            .filter(p -> RidgeAnalysis.of(p.image()).detectCores().size() == expectedCoreCount)
            .count();
    assertThat(correctCount).isGreaterThanOrEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({"LEFT_LOOP,20,400", "RIGHT_LOOP,-400,-20", "TENTED_ARCH,-35,35"})
  void deltaIsOppositeLoopOpening(PatternClass pattern, double minOffsetX, double maxOffsetX) {
    List<GroundTruth> withDelta =
        createEasyImpressions(pattern).stream()
            .map(Impression::truth)
            .filter(t -> !t.deltas().isEmpty())
            .toList();
    assertThat(withDelta)
        .isNotEmpty()
        .allSatisfy(
            truth -> {
              Point core = truth.cores().get(0);
              assertThat(truth.deltas().get(0).x() - core.x()).isBetween(minOffsetX, maxOffsetX);
              assertThat(truth.deltas().get(0).y()).isGreaterThan(core.y());
            });
  }

  private static List<Impression> createEasyImpressions(PatternClass pattern) {
    Recipe recipe = Recipe.preset("easy").withPatterns(pattern).withSubjects(4).withImpressions(1);
    return Population.of(recipe).impressions().toList();
  }

  private static double computeFrequency(FingerPosition position, PatternClass pattern) {
    return computeFrequency(subject -> subject.finger(position).pattern() == pattern);
  }

  private static double computeFrequency(Predicate<Subject> predicate) {
    return (double) POPULATION.subjects().filter(predicate).count()
        / POPULATION.recipe().subjects();
  }
}
