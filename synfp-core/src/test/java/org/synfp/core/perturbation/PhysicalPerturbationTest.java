package org.synfp.core.perturbation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.PairedStatsAccumulator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.synthesis.MasterPrint;

class PhysicalPerturbationTest {
  private static final MasterPrint MASTER =
      MasterPrint.synthesize(
          new FingerParameters(RidgePattern.ARCH, true, false, new Point(80, 100), 9, 0, 1),
          new Chance(1));
  private static final Options CENTRED =
      Options.NONE
          .with("roll", 0)
          .with("pitch", 0)
          .with("shift", 0)
          .with("rotation", 0)
          .with("aim-y", 0);

  @Test
  void rotationHabitIsIndependentBetweenProfiles() {
    ToDoubleFunction<FingerTouch> rotation = touch -> touch.pose().rotation();
    assertThat(computeCorrelation(Options.NONE, rotation, "first", "first")).isGreaterThan(0.25);
    assertThat(computeCorrelation(Options.NONE, rotation, "first", "second"))
        .isCloseTo(0, within(0.15));
  }

  @Test
  void moistureBiasIsSharedBetweenProfiles() {
    assertThat(
            computeCorrelation(
                Options.NONE, PhysicalPerturbationTest::getMoisture, "first", "second"))
        .isGreaterThan(0.35);
  }

  @Test
  void persistenceIsTheCorrelationOfMoistureBetweenMates() {
    for (double persistence : new double[] {0.1, 0.9}) {
      Options options = CENTRED.with("persistence", persistence);
      assertThat(
              computeCorrelation(options, PhysicalPerturbationTest::getMoisture, "first", "first"))
          .isCloseTo(persistence, within(0.12));
    }
  }

  @Test
  void outlineShapeIsSharedBetweenProfiles() {
    ToDoubleFunction<FingerTouch> taper =
        touch -> {
          GreyImage mask = new TouchProjection(touch, 200, 200).computeMask();
          return IntStream.range(0, 200).map(x -> mask.get(x, 140) - mask.get(x, 60)).sum() / 255.0;
        };
    PairedStatsAccumulator statistics = new PairedStatsAccumulator();
    for (int finger = 0; finger < 60; finger++) {
      statistics.add(
          taper.applyAsDouble(sampleTouch(CENTRED, finger, "first", 1)),
          taper.applyAsDouble(sampleTouch(CENTRED, finger, "second", 2)));
    }
    assertThat(statistics.pearsonsCorrelationCoefficient()).isGreaterThan(0.5);
  }

  @Test
  void contactFactorsScaleOneAxisEach() {
    Point nominal = measureContactSize(CENTRED);
    Point narrow = measureContactSize(CENTRED.with("contact-width", 0.5));
    Point shortened = measureContactSize(CENTRED.with("contact-height", 0.5));

    assertThat(narrow.x() / nominal.x()).isCloseTo(0.5, within(0.1));
    assertThat(narrow.y() / nominal.y()).isCloseTo(1, within(0.1));
    assertThat(shortened.x() / nominal.x()).isCloseTo(1, within(0.1));
    assertThat(shortened.y() / nominal.y()).isCloseTo(0.5, within(0.1));
  }

  private static double getMoisture(FingerTouch touch) {
    return new TouchProjection(touch, 32, 32).createContact().moisture().toArray()[0];
  }

  /** Returns the extent of the foreground along the frame's central row and column. */
  private static Point measureContactSize(Options options) {
    GreyImage mask =
        new TouchProjection(sampleTouch(options, 1, "first", 1), 300, 300).computeMask();
    return new Point(
        IntStream.range(0, 300).filter(x -> mask.get(x, 150) > 0).count(),
        IntStream.range(0, 300).filter(y -> mask.get(150, y) > 0).count());
  }

  /** Correlates a zero-mean {@code statistic} between two impressions of each of many fingers. */
  private static double computeCorrelation(
      Options options,
      ToDoubleFunction<FingerTouch> statistic,
      String firstProfile,
      String secondProfile) {
    double productSum = 0;
    double squareSum = 0;
    for (int finger = 0; finger < 400; finger++) {
      double first = statistic.applyAsDouble(sampleTouch(options, finger, firstProfile, 1));
      double second = statistic.applyAsDouble(sampleTouch(options, finger, secondProfile, 2));
      productSum += first * second;
      squareSum += (first * first + second * second) / 2;
    }
    return productSum / squareSum;
  }

  private static FingerTouch sampleTouch(
      Options options, int finger, String profile, int impression) {
    Chance fingerRandom = new Chance(finger);
    Chance profileRandom = fingerRandom.derive(profile);
    FingerTouch touch = new FingerTouch(MASTER, impression, fingerRandom, profileRandom);
    return (FingerTouch)
        new PhysicalPerturbation().with(options).apply(touch, profileRandom.derive(impression));
  }
}
