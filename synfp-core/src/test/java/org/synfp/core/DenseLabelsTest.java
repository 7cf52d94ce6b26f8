package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.core.math.FloatGrid;

/** Compares the labels of each capture method with each other, and with those of a plain print. */
class DenseLabelsTest {
  private static final String RECIPE_JSON =
      """
      {"seed": 5, "fingers": [2], "people": {"age": "12-13"}, "impressions": 1,
       "profiles": [
         {"preset": "optical", "generator": "gabor"},
         {"preset": "optical", "name": "later", "ppi": 650, "elapsed_years": 8,
          "width": 240, "height": 240, "generator": "gabor"},
         {"preset": "rolled", "width": 320, "height": 320, "generator": "gabor"},
         {"preset": "contactless", "width": 320, "height": 320},
         {"preset": "latent"},
         {"preset": "slap", "generator": "gabor"}]}
      """;

  private static final Subject SUBJECT = createSubject();
  private static final Finger FINGER = SUBJECT.finger(FingerPosition.RIGHT_INDEX);
  private static final GroundTruth PLAIN_TRUTH = FINGER.impression(1).truth();
  private static final Slap SLAP = SUBJECT.slaps().get(0);
  private static final List<Named<GroundTruth>> OTHER_TRUTHS =
      List.of(
          Named.of("adult at 650 ppi", FINGER.impression(2).truth()),
          Named.of("rolled", FINGER.impression(3).truth()),
          Named.of("contactless", FINGER.impression(4).truth()),
          Named.of("latent", FINGER.impression(5).truth()),
          Named.of("slap segment", SLAP.segments().get(0).truth()));

  static Stream<Named<GroundTruth>> streamOtherTruths() {
    return OTHER_TRUTHS.stream();
  }

  @ParameterizedTest
  @MethodSource("streamOtherTruths")
  void minutiaHasSameSkinCoordinatesAsInPlainPrint(GroundTruth truth) {
    Map<Integer, Point> expectedById = locateMinutiaeOnSkin(PLAIN_TRUTH);
    Map<Integer, Point> actualById = locateMinutiaeOnSkin(truth);
    List<Double> distances =
        actualById.keySet().stream()
            .filter(expectedById::containsKey)
            .map(id -> actualById.get(id).distance(expectedById.get(id)))
            .toList();

    assertThat(distances).hasSizeGreaterThan(4);
    assertThat(Quantiles.median().compute(distances)).isLessThan(0.25);
  }

  /** An edge with normal n is crossed by |n.x| + |n.y| pairs of adjacent pixels per unit length. */
  @ParameterizedTest
  @MethodSource("streamOtherTruths")
  void periodPredictsNumberOfRidgeEdges(GroundTruth truth) {
    GreyImage ridges = truth.ridges();
    GreyImage mask = truth.mask();
    FloatGrid periods = FloatGrid.of(truth.period());
    FloatGrid angles = FloatGrid.of(truth.orientation());
    double expectedCount = 0;
    double edgeCount = 0;
    for (int y = 1; y < mask.height(); y++) {
      for (int x = 1; x < mask.width(); x++) {
        if ((mask.get(x, y) & mask.get(x - 1, y) & mask.get(x, y - 1)) != 0) {
          double angle = angles.at(x, y);
          expectedCount +=
              2 * (Math.abs(Math.sin(angle)) + Math.abs(Math.cos(angle))) / periods.at(x, y);
          edgeCount += ridges.get(x, y) != ridges.get(x - 1, y) ? 1 : 0;
          edgeCount += ridges.get(x, y) != ridges.get(x, y - 1) ? 1 : 0;
        }
      }
    }

    assertThat(edgeCount / expectedCount).isCloseTo(1, within(0.025));
  }

  @ParameterizedTest
  @MethodSource("streamOtherTruths")
  void labelsCoverExactlyTheMask(GroundTruth truth) {
    byte[] mask = truth.mask().pixels();
    byte[] ridges = truth.ridges().pixels();
    byte[] skeleton = truth.skeleton().pixels();
    byte[] qualities = truth.quality().pixels();
    float[] periods = truth.period().toArray();
    float[] skinXs = truth.skinX().toArray();

    assertThat(
            IntStream.range(0, mask.length)
                .filter(
                    i ->
                        (mask[i] == 0 && (ridges[i] != 0 || qualities[i] != 0))
                            || (mask[i] == 0) != Float.isNaN(skinXs[i])
                            || (mask[i] == 0 ? !Float.isNaN(periods[i]) : !(periods[i] > 2))
                            || (skeleton[i] & ~ridges[i]) != 0
                            || Byte.toUnsignedInt(qualities[i]) > 100)
                .count())
        .isZero();
    assertThat((double) countSetPixels(ridges) / countSetPixels(mask)).isBetween(0.45, 0.55);
    assertThat((double) countSetPixels(ridges) / countSetPixels(skeleton)).isBetween(3.0, 8.0);
  }

  @ParameterizedTest
  @MethodSource("streamOtherTruths")
  void minutiaQualityFollowsQualityMap(GroundTruth truth) {
    GreyImage qualityMap = truth.quality();
    List<Minutia> minutiae = truth.template().minutiae();
    List<Integer> differences =
        minutiae.stream()
            .map(m -> Math.abs(m.quality() - getNearestPixel(qualityMap, m.x(), m.y())))
            .toList();

    assertThat(minutiae.stream().map(Minutia::quality).distinct()).hasSizeGreaterThan(4);
    assertThat(Quantiles.median().compute(differences)).isLessThan(6);
  }

  /** The fork of an ending is in a valley, and that of a bifurcation is on a ridge. */
  @Test
  void ridgesShowEachMinutiaWithItsTypeInThisImpression() {
    List<Boolean> agreements = new ArrayList<>();
    for (int number = 1; number <= 4; number++) {
      GroundTruth truth = FINGER.impression(number).truth();
      GreyImage ridges = truth.ridges();
      for (Minutia m : truth.template().minutiae()) {
        boolean isOnRidge = getNearestPixel(ridges, m.x(), m.y()) != 0;
        agreements.add(isOnRidge == (m.type() == Minutia.Type.BIFURCATION));
      }
    }

    assertThat(agreements).hasSizeGreaterThan(100);
    assertThat(agreements.stream().filter(agrees -> !agrees)).hasSizeLessThan(4);
  }

  @Test
  void poresLieOnRidges() {
    GreyImage ridges = PLAIN_TRUTH.ridges();
    List<Point> pores = PLAIN_TRUTH.pores();

    assertThat(pores).hasSizeGreaterThan(300);
    assertThat(pores.stream().filter(pore -> getNearestPixel(ridges, pore.x(), pore.y()) == 0))
        .hasSizeLessThan(pores.size() / 25);
  }

  @Test
  void qualityIsLowerWhereImageDisagreesWithRidges() {
    for (Impression impression : List.of(FINGER.impression(1), FINGER.impression(5))) {
      GroundTruth truth = impression.truth();
      byte[] qualities = truth.quality().pixels();
      Map<Integer, Double> quartiles =
          Quantiles.quartiles()
              .indexes(1, 3)
              .compute(
                  IntStream.range(0, qualities.length)
                      .map(i -> qualities[i])
                      .filter(quality -> quality > 0)
                      .toArray());

      assertThat(measureContrast(impression, 1, quartiles.get(1)))
          .isLessThan(0.9 * measureContrast(impression, quartiles.get(3), 101));
    }
  }

  @Test
  void positionMapGivesFingerOfEachSlapMinutia() {
    GreyImage codes = SLAP.positionMap();

    assertThat(SLAP.truth().template().minutiae())
        .map(m -> getNearestPixel(codes, m.x(), m.y()))
        .isEqualTo(SLAP.minutiaPositions().stream().map(FingerPosition::code).toList())
        .contains(2, 3, 4, 5);
    assertThat(countSetPixels(codes.pixels()))
        .isEqualTo(countSetPixels(SLAP.truth().mask().pixels()));
  }

  /** Returns the difference of mean grey between ridges and valleys, within a range of quality. */
  private static double measureContrast(Impression impression, double start, double end) {
    GroundTruth truth = impression.truth();
    byte[] qualities = truth.quality().pixels();
    byte[] ridges = truth.ridges().pixels();
    byte[] pixels = impression.image().pixels();
    return Math.abs(
        IntStream.range(0, pixels.length)
            .filter(i -> qualities[i] >= start && qualities[i] < end)
            .map(i -> (ridges[i] == 0 ? 2 : -2) * (Byte.toUnsignedInt(pixels[i]) - 128))
            .average()
            .orElseThrow());
  }

  private static Map<Integer, Point> locateMinutiaeOnSkin(GroundTruth truth) {
    FloatGrid skinXs = FloatGrid.of(truth.skinX());
    FloatGrid skinYs = FloatGrid.of(truth.skinY());
    List<Minutia> minutiae = truth.template().minutiae();
    List<Integer> ids = truth.minutiaIds();
    Map<Integer, Point> pointsById = new HashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      Minutia m = minutiae.get(i);
      double skinX = skinXs.sample(m.x(), m.y());
      if (!Double.isNaN(skinX)) {
        pointsById.put(ids.get(i), new Point(skinX, skinYs.sample(m.x(), m.y())));
      }
    }
    return pointsById;
  }

  private static int getNearestPixel(GreyImage image, double x, double y) {
    return image.get((int) Math.round(x), (int) Math.round(y));
  }

  private static long countSetPixels(byte[] pixels) {
    return IntStream.range(0, pixels.length).filter(i -> pixels[i] != 0).count();
  }

  private static Subject createSubject() {
    try {
      return Population.of(RecipeFile.parse(RECIPE_JSON).recipe()).subject(1);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
