package org.synfp.core.perturbation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Pose;
import org.synfp.core.Finger;
import org.synfp.core.GroundTruth;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;

class PerturbationsTest {
  @Test
  void paperPerturbationLeavesFirstImpressionUnchanged() {
    assertThat(createFinger(1, Step.of("paper")).impression(1).image())
        .isEqualTo(createFinger(1).impression(1).image());
  }

  @Test
  void paperPosesAreIntegersFromMinusToPlusTwenty() {
    Finger finger = createFinger(1, Step.of("paper"));
    List<Pose> poses = IntStream.range(2, 400).mapToObj(i -> finger.impression(i).pose()).toList();
    List<Double> range = IntStream.rangeClosed(-20, 20).asDoubleStream().boxed().toList();
    assertThat(poses.stream().map(pose -> Math.rint(1e6 * Math.toDegrees(pose.rotation())) / 1e6))
        .hasSameElementsAs(range);
    assertThat(poses.stream().map(Pose::shiftX)).hasSameElementsAs(range);
    assertThat(poses.stream().map(Pose::shiftY)).hasSameElementsAs(range);
  }

  @Property(seed = "1", tries = 5)
  void paperCutRemovesUpToFifteenPercentOfMinutiaeWithTheirSkin(@ForAll long seed) {
    Finger finger = createFinger(seed, Step.of("paper").with("rotation", 0).with("shift", 0));
    GroundTruth uncropped = finger.impression(1).truth();
    int maxRemovedCount = 0;
    for (int i = 2; i < 12; i++) {
      GroundTruth cropped = finger.impression(i).truth();
      List<Integer> removedIds = new ArrayList<>(uncropped.minutiaIds());
      removedIds.removeAll(cropped.minutiaIds());
      assertThat(uncropped.minutiaIds()).containsAll(cropped.minutiaIds());
      assertThat(removedIds.size()).isLessThanOrEqualTo(uncropped.minutiaIds().size() * 15 / 100);
      assertThat(
              sumDarkness(finger.impression(i).image())
                      < 0.99 * sumDarkness(finger.impression(1).image())
                  || removedIds.size() < 2)
          .isTrue();
      maxRemovedCount = Math.max(maxRemovedCount, removedIds.size());
    }
    assertThat(maxRemovedCount).isGreaterThan(1);
  }

  @Test
  void perturbationsCompose() {
    Step rotationStep = Step.of("fixed").with("rotation", 10);
    double baseRotation = createFinger(1, Step.of("physical")).impression(2).pose().rotation();
    assertThat(
            createFinger(1, Step.of("physical"), rotationStep, rotationStep)
                .impression(2)
                .pose()
                .rotation())
        .isCloseTo(baseRotation + Math.toRadians(20), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"pressure,0.6,1.4", "moisture,-0.6,0.6"})
  void higherPressureOrMoistureDarkensImage(String option, double lowValue, double highValue) {
    double lowValueDarkness =
        sumDarkness(createFinger(1, Step.of("fixed").with(option, lowValue)).impression(2).image());
    double highValueDarkness =
        sumDarkness(
            createFinger(1, Step.of("fixed").with(option, highValue)).impression(2).image());
    assertThat(highValueDarkness).isGreaterThan(1.4 * lowValueDarkness);
  }

  @Test
  void touchBelowVisiblePressureHasNoMinutiae() {
    assertThat(
            createFinger(1, Step.of("fixed").with("pressure", 0.1))
                .impression(2)
                .truth()
                .minutiaIds())
        .isEmpty();
  }

  @Test
  void backgroundIsWhite() {
    GreyImage image = createFinger(1).impression(1).image();
    assertThat(IntStream.range(0, 4000).filter(i -> image.get(i % 10, i / 10) < 255).count())
        .isLessThan(4);
  }

  private static double sumDarkness(GreyImage image) {
    byte[] pixels = image.pixels();
    return IntStream.range(0, pixels.length).map(i -> 255 - (pixels[i] & 255)).sum();
  }

  private static Finger createFinger(long seed, Step... steps) {
    Recipe recipe =
        Recipe.preset("optical").withGenerator("gabor").withSeed(seed).withSize(420, 600);
    return Population.of(recipe.withPerturbations(List.of(steps))).subject(1).finger(RIGHT_INDEX);
  }
}
