package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.StatsAccumulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.core.Recipe.Step;
import org.synfp.core.math.FloatGrid;

class SlapTest {
  private static final Recipe RECIPE = Recipe.preset("slap").withSeed(3).withGenerator("gabor");
  private static final CaptureProfile PROFILE = RECIPE.profiles().get(0);
  private static final Slap THUMBS = Population.of(RECIPE).subject(1).slap(SlapPosition.THUMBS, 1);

  private static Subject createSubject(CaptureProfile profile) {
    return Population.of(RECIPE.withProfiles(List.of(profile))).subject(1);
  }

  private static Map<Integer, Point> getPositionsById(GroundTruth truth) {
    List<Minutia> minutiae = truth.template().minutiae();
    List<Integer> ids = truth.minutiaIds();
    Map<Integer, Point> positions = new HashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      positions.put(ids.get(i), new Point(minutiae.get(i).x(), minutiae.get(i).y()));
    }
    return positions;
  }

  private static int countForeground(GreyImage mask) {
    int count = 0;
    for (byte pixel : mask.pixels()) {
      count += pixel == 0 ? 0 : 1;
    }
    return count;
  }

  /** An ending is at a fork of the light valleys, and a bifurcation at one of the dark ridges. */
  private static void assertMinutiaeMatchImage(Template template, GreyImage image) {
    StatsAccumulator endingGreys = new StatsAccumulator();
    StatsAccumulator bifurcationGreys = new StatsAccumulator();
    for (Minutia minutia : template.minutiae()) {
      int grey = image.get((int) Math.round(minutia.x()), (int) Math.round(minutia.y()));
      (minutia.type() == Minutia.Type.ENDING ? endingGreys : bifurcationGreys).add(grey);
    }
    assertThat(endingGreys.mean()).isGreaterThan(bifurcationGreys.mean() + 45);
  }

  /** Grey levels must change less along the stated orientation than across it. */
  private static void assertOrientationsMatchImage(GroundTruth truth, GreyImage image) {
    FloatGrid orientations = FloatGrid.of(truth.orientation());
    GreyImage mask = truth.mask();
    double alongEnergy = 0;
    double acrossEnergy = 0;
    for (int y = 1; y < image.height() - 1; y += 3) {
      for (int x = 1; x < image.width() - 1; x += 3) {
        if (mask.get(x, y) != 0) {
          double dx = image.get(x + 1, y) - image.get(x - 1, y);
          double dy = image.get(x, y - 1) - image.get(x, y + 1);
          double angle = orientations.at(x, y);
          alongEnergy += Math.pow(dx * Math.cos(angle) + dy * Math.sin(angle), 2);
          acrossEnergy += Math.pow(dy * Math.cos(angle) - dx * Math.sin(angle), 2);
        }
      }
    }
    assertThat(acrossEnergy).isGreaterThan(3 * alongEnergy);
  }

  @Test
  void truthMatchesImage() {
    assertThat(THUMBS.image().width()).isEqualTo(1600);
    assertThat(THUMBS.image().height()).isEqualTo(1500);
    assertMinutiaeMatchImage(THUMBS.truth().template(), THUMBS.image());
    assertOrientationsMatchImage(THUMBS.truth(), THUMBS.image());
    assertThat(THUMBS.minutiaPositions())
        .hasSameSizeAs(THUMBS.truth().minutiaIds())
        .startsWith(FingerPosition.LEFT_THUMB)
        .endsWith(FingerPosition.RIGHT_THUMB);
  }

  @Test
  void segmentTruthMatchesCrop() {
    SlapSegment segment = THUMBS.segments().get(0);
    GreyImage crop = segment.image();

    assertMinutiaeMatchImage(segment.truth().template(), crop);
    assertOrientationsMatchImage(segment.truth(), crop);
    assertThat((double) countForeground(segment.truth().mask()) / crop.width() / crop.height())
        .isBetween(0.7, 0.95);
  }

  @Test
  void segmentShowsSkinOfPlainPrint() {
    SlapSegment segment = THUMBS.segments().get(1);
    Recipe plainRecipe = Recipe.preset("optical").withSeed(3).withGenerator("gabor");
    Map<Integer, Point> plain =
        getPositionsById(
            Population.of(plainRecipe).subject(1).finger(segment.position()).impression(1).truth());
    Map<Integer, Point> cropped = getPositionsById(segment.truth());
    List<Integer> ids = plain.keySet().stream().filter(cropped::containsKey).toList();
    StatsAccumulator errors = new StatsAccumulator();
    for (int i = 1; i < ids.size(); i++) {
      double expected = plain.get(ids.get(i)).distance(plain.get(ids.get(i / 2)));
      errors.add(
          Math.abs(cropped.get(ids.get(i)).distance(cropped.get(ids.get(i / 2))) - expected));
    }

    assertThat(ids).hasSizeGreaterThan(15);
    assertThat(errors.mean()).isBetween(0.5, 10.0);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void fingersThatArePressedTogetherDoNotOverlap() {
    Subject subject = createSubject(PROFILE.withCapture(Step.of("slap").with("gap", 0)));
    for (int number = 1; number <= 6; number++) {
      Slap slap = subject.slap(SlapPosition.LEFT_FOUR, number);
      int areaSum =
          slap.position().fingers().stream()
              .mapToInt(finger -> countForeground(slap.truth(finger).mask()))
              .sum();

      assertThat(countForeground(slap.truth().mask())).isEqualTo(areaSum).isGreaterThan(250_000);
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void boxesFollowSlapSegAtEdgesOfImage() {
    Step capture = Step.of("slap").with("shift", 400).with("rotation", 20);
    Subject rotated = createSubject(PROFILE.withCapture(capture));
    Subject aligned = createSubject(PROFILE.withCapture(capture.with("boxes", "axis-aligned")));
    int outsideCount = 0;
    for (int number = 1; number <= 6; number++) {
      List<SlapSegment> segments = rotated.slap(SlapPosition.RIGHT_FOUR, number).segments();
      assertThat(segments)
          .extracting(SlapSegment::position)
          .isEqualTo(SlapPosition.RIGHT_FOUR.fingers());
      assertThat(aligned.slap(SlapPosition.RIGHT_FOUR, number).segments())
          .extracting(SlapSegment::box)
          .isEqualTo(segments.stream().map(SlapSegment::bounds).toList());
      for (SlapSegment segment : segments) {
        assertRectangular(segment.box());
        assertThat(segment.bounds().topLeft().y()).isEqualTo(segment.bounds().topRight().y());
        assertThat(segment.bounds().corners()).allMatch(SlapTest::isInImage);
        outsideCount += segment.corners().stream().allMatch(SlapTest::isInImage) ? 0 : 1;
      }
    }
    assertThat(outsideCount).isPositive();
  }

  private static boolean isInImage(Point point) {
    return point.x() >= 0 && point.y() >= 0 && point.x() < 1600 && point.y() < 1500;
  }

  private static void assertRectangular(SegmentBox box) {
    assertThat(box.topLeft().distance(box.topRight()))
        .isEqualTo(box.bottomLeft().distance(box.bottomRight()));
    assertThat(box.topLeft().distance(box.bottomRight()))
        .isCloseTo(box.topRight().distance(box.bottomLeft()), within(4.0));
    assertThat(box.topLeft().x()).isLessThan(box.topRight().x());
    assertThat(box.topLeft().y()).isLessThan(box.bottomLeft().y());
  }

  @ParameterizedTest
  @CsvSource({"gabor, 250", "learned, 512", "ink, 569", "gabor, 1000"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void truthScalesWithResolution(String generator, int ppi) {
    Slap slap =
        createSubject(PROFILE.withPpi(ppi).withGenerator(Step.of(generator)))
            .slap(SlapPosition.THUMBS, 1);
    double scale = ppi / 500.0;
    Point standard = THUMBS.segments().get(1).box().bottomRight();

    assertThat(slap.image().ppi()).isEqualTo(ppi);
    assertThat(slap.image().width()).isEqualTo(slap.profile().imageWidth());
    assertThat(slap.truth().minutiaIds()).isEqualTo(THUMBS.truth().minutiaIds());
    assertThat(slap.segments().get(1).box().bottomRight())
        .matches(p -> p.distance(new Point(scale * standard.x(), scale * standard.y())) < 6);
    assertMinutiaeMatchImage(slap.truth().template(), slap.image());
  }

  /** A patch's rectangle would show as a step in the mean grey of background blocks. */
  @ParameterizedTest
  @ValueSource(strings = {"ink", "learned"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void backgroundIsUniformOutsideMask(String generator) {
    Slap slap =
        createSubject(PROFILE.withGenerator(Step.of(generator))).slap(SlapPosition.THUMBS, 1);
    GreyImage mask = slap.truth().mask();
    FloatGrid coverage = FloatGrid.of(1600, 1500, mask::get).blur(5);
    FloatGrid meanGreys = FloatGrid.of(1600, 1500, slap.image()::get).downsample(8);
    StatsAccumulator background = new StatsAccumulator();
    for (int y = 1; y < meanGreys.height - 2; y++) {
      for (int x = 1; x < meanGreys.width - 2; x++) {
        if (coverage.at(8 * x, 8 * y) == 0) {
          background.add(meanGreys.at(x, y));
        }
      }
    }

    assertThat(background.count()).isGreaterThan(20_000);
    assertThat(background.max() - background.min()).isLessThan(5);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void absentFingerLeavesGap() {
    Recipe recipe = RECIPE.withPeople(Options.NONE.with("bandaged", 0.3));
    Subject subject =
        Population.of(recipe)
            .subjects()
            .filter(s -> s.condition(FingerPosition.RIGHT_INDEX) == FingerCondition.PRESENT)
            .filter(s -> s.condition(FingerPosition.RIGHT_MIDDLE) == FingerCondition.BANDAGED)
            .filter(s -> s.condition(FingerPosition.RIGHT_RING) == FingerCondition.PRESENT)
            .findFirst()
            .orElseThrow();
    Slap slap = subject.slap(SlapPosition.RIGHT_FOUR, 1);
    SlapSegment index = slap.segments().get(0);
    SlapSegment ring = slap.segments().get(1);

    assertThat(ring.position()).isEqualTo(FingerPosition.RIGHT_RING);
    assertThat(index.box().topRight().distance(ring.box().topLeft())).isGreaterThan(220);
    assertThat(slap.truth(FingerPosition.RIGHT_MIDDLE).template().minutiae()).isEmpty();
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void slapDoesNotDependOnOtherProfiles() {
    Recipe recipe =
        RECIPE.withProfiles(
            List.of(CaptureProfile.preset("ink"), PROFILE.withName("first"), PROFILE));
    Subject subject = Population.of(recipe).subject(1);

    assertThat(subject.slap(SlapPosition.THUMBS, 3).image()).isEqualTo(THUMBS.image());
    assertThat(subject.slap(SlapPosition.THUMBS, 1).image()).isNotEqualTo(THUMBS.image());
  }
}
