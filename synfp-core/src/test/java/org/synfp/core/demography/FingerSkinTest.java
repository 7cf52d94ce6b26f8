package org.synfp.core.demography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.PairedStatsAccumulator;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.GroundTruth;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.SlapPosition;
import org.synfp.core.Subject;
import org.synfp.core.analysis.RidgePeriodEstimate;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.synthesis.AcquiredDefects;
import org.synfp.core.synthesis.SkinDefect;

class FingerSkinTest {
  private static final FingerParameters PARAMETERS =
      new FingerParameters(RidgePattern.ARCH, true, false, new Point(140, 234), 9, 2, 1);

  /** Returns an unperturbed impression of one finger, which differs only by {@code years}. */
  private static Impression createImpression(Recipe recipe, double years) {
    CaptureProfile profile =
        recipe.withGenerator("gabor").withPerturbations(List.of()).profiles().get(0);
    return Population.of(recipe.withProfiles(List.of(profile.withElapsedYears(years))))
        .subject(1)
        .finger(FingerPosition.RIGHT_INDEX)
        .impression(1);
  }

  private static Map<Integer, Point> getMinutiaeById(GroundTruth truth) {
    Map<Integer, Point> points = new HashMap<>();
    truth
        .template()
        .minutiae()
        .forEach(m -> points.put(truth.minutiaIds().get(points.size()), new Point(m.x(), m.y())));
    return points;
  }

  private static double measureMoisture(Options people, double years) {
    Enrolment enrolment =
        new Census(Optional.of(PeopleMix.parse(people)), 0, new Chance(1)).createEnrolment(1);
    Options smallBuild = Options.NONE.with("width", 0.5).with("height", 0.5);
    FingerTouch touch =
        new FingerSkin(enrolment, smallBuild, 2, 1, RidgePattern.ARCH)
            .createTouch(false, years, 1, new Chance(2));
    return new TouchProjection(touch, 64, 64).createContact().moisture().toArray()[32 * 64 + 32];
  }

  @Test
  void childGrowsIsotropicallyWithStatureAndKeepsMinutiaIds() {
    Recipe boys =
        Recipe.preset("optical").withPeople(Options.NONE.with("age", 5).with("female", 0));
    Impression child = createImpression(boys, 0);
    Impression adult = createImpression(boys, 13);
    double statureRatio = 109 / 176.0;

    Map<Integer, Point> childPoints = getMinutiaeById(child.truth());
    Map<Integer, Point> adultPoints = getMinutiaeById(adult.truth());
    childPoints.keySet().retainAll(adultPoints.keySet());
    PairedStatsAccumulator xs = new PairedStatsAccumulator();
    PairedStatsAccumulator ys = new PairedStatsAccumulator();
    childPoints.forEach(
        (id, point) -> {
          xs.add(adultPoints.get(id).x(), point.x());
          ys.add(adultPoints.get(id).y(), point.y());
        });

    assertThat(childPoints).hasSizeGreaterThan(20);
    for (PairedStatsAccumulator axis : List.of(xs, ys)) {
      assertThat(axis.leastSquaresFit().slope()).isCloseTo(statureRatio, within(0.005));
      assertThat(axis.pearsonsCorrelationCoefficient()).isGreaterThan(0.9999);
    }
    assertThat(
            RidgePeriodEstimate.of(child.image()).orElseThrow().pixels()
                / RidgePeriodEstimate.of(adult.image()).orElseThrow().pixels())
        .isCloseTo(statureRatio, within(0.03));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rolled", "slap"})
  void growthReachesOtherCaptureMethods(String preset) {
    Recipe recipe =
        Recipe.preset(preset).withGenerator("gabor").withPeople(Options.NONE.with("age", 5));
    CaptureProfile first = recipe.profiles().get(0).withImpressions(1);
    Subject subject =
        Population.of(
                recipe.withProfiles(List.of(first, first.withName("later").withElapsedYears(15))))
            .subject(1);
    IntFunction<Map<Integer, Point>> getMinutiae =
        number ->
            getMinutiaeById(
                first.isSlap()
                    ? subject.slap(SlapPosition.THUMBS, number).truth(FingerPosition.RIGHT_THUMB)
                    : subject.finger(FingerPosition.RIGHT_THUMB).impression(number).truth());

    Map<Integer, Point> child = getMinutiae.apply(1);
    Map<Integer, Point> adult = getMinutiae.apply(2);
    child.keySet().retainAll(adult.keySet());
    adult.keySet().retainAll(child.keySet());

    assertThat(child).hasSizeGreaterThan(15);
    assertThat(sumDistances(child.values()) / sumDistances(adult.values())).isBetween(0.55, 0.73);
  }

  private static double sumDistances(Collection<Point> points) {
    return points.stream().flatMapToDouble(a -> points.stream().mapToDouble(a::distance)).sum();
  }

  @Test
  void elapsedTimeOnlyRemovesMinutiaeOfAdult() {
    Recipe recipe = Recipe.preset("optical").withBuild(Options.NONE.with("wear", 8));

    Map<Integer, Point> first = getMinutiaeById(createImpression(recipe, 0).truth());
    Map<Integer, Point> later = getMinutiaeById(createImpression(recipe, 25).truth());
    Map<Integer, Point> last = getMinutiaeById(createImpression(recipe, 60).truth());

    assertThat(first).containsAllEntriesOf(later);
    assertThat(later).containsAllEntriesOf(last);
    assertThat(last.size()).isBetween(first.size() / 2, first.size() - 1);
  }

  @Test
  void laterDefectsIncludeEarlierOnes() {
    for (int seed = 0; seed < 20; seed++) {
      List<SkinDefect> earlier = AcquiredDefects.sample(PARAMETERS, 3, 30, new Chance(seed));
      List<SkinDefect> later = AcquiredDefects.sample(PARAMETERS, 6, 60, new Chance(seed));

      assertThat(later).containsAll(earlier);
      assertThat(AcquiredDefects.sample(PARAMETERS, 0, 0, new Chance(seed))).isEmpty();
    }
  }

  @Test
  void creasesAndScarsArriveAtStatedRates() {
    assertThat(computeMeanDefectCount(2, 0)).isCloseTo(3, within(0.15));
    assertThat(computeMeanDefectCount(0, 50)).isCloseTo(0.226, within(0.04));
  }

  private static double computeMeanDefectCount(double addedWear, double years) {
    return IntStream.range(0, 2000)
            .map(
                seed ->
                    AcquiredDefects.sample(PARAMETERS, addedWear, years, new Chance(seed)).size())
            .sum()
        / 2000.0;
  }

  @Test
  void sexScalesPeriodAndSize() {
    FingerParameters female = new Physique(true, 30, false).applyTo(PARAMETERS);
    FingerParameters male = new Physique(false, 30, false).applyTo(PARAMETERS);

    assertThat(female.period() / male.period()).isCloseTo(0.94, within(1e-9));
    assertThat(female.padRadii().x() / male.padRadii().x()).isCloseTo(0.926, within(0.001));
    assertThat(female.period() * male.period()).isCloseTo(81, within(1e-9));
    assertThat(female.wear()).isEqualTo(PARAMETERS.wear());
  }

  @Test
  void wearRisesWithAgeAndManualWork() {
    List<Double> wears =
        IntStream.rangeClosed(5, 90)
            .mapToObj(age -> new Physique(true, age, false).applyTo(PARAMETERS).wear())
            .toList();

    assertThat(wears).isSorted().doesNotHaveDuplicates();
    assertThat(new Physique(true, 20, false).computeWear(2, 50)).isEqualTo(wears.get(70 - 5));
    assertThat(new Physique(true, 90, false).computeWear(2, 80)).isEqualTo(wears.get(90 - 5));
    assertThat(new Physique(true, 30, true).computeWear(2, 0)).isGreaterThan(2 * wears.get(30 - 5));
  }

  @Test
  void oldAgeAndManualWorkDryTheTouch() {
    Options middleAged = Options.NONE.with("age", 45);

    assertThat(measureMoisture(middleAged, 0)).isZero();
    assertThat(measureMoisture(middleAged, 30)).isCloseTo(-0.3, within(1e-6));
    assertThat(measureMoisture(middleAged.with("manual-work", 1), 0))
        .isCloseTo(-0.15, within(1e-6));
  }
}
