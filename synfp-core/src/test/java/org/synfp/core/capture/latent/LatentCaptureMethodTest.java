package org.synfp.core.capture.latent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Finger;
import org.synfp.core.Impression;
import org.synfp.core.Mark;
import org.synfp.core.Mark.Development;
import org.synfp.core.Mark.Grade;
import org.synfp.core.Mark.Surface;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.math.ImageFrame;
import org.synfp.encoding.Images;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.support.EnumLabels;

class LatentCaptureMethodTest {
  private static final Recipe PRESET = Recipe.preset("latent").withSize(400, 500);

  @Test
  void fingerHasReferencePrintAndMatedPartialLatents() {
    Finger finger = createFinger(Recipe.preset("latent"));
    Impression reference = finger.impression(1);
    assertThat(reference.profile().impressionType()).isEqualTo(ImpressionType.INKED_ROLLED);
    assertThat(reference.mark()).isEmpty();
    List<Integer> allIds = new ArrayList<>();
    for (Impression latent : finger.impressions().subList(1, 4)) {
      List<Integer> ids = latent.truth().minutiaIds();
      GreyImage mask = latent.truth().mask();
      assertThat(latent.mark().orElseThrow().grade()).isEqualTo(Grade.of(ids.size()));
      assertThat(latent.truth().template().minutiae())
          .hasSameSizeAs(ids)
          .hasSizeGreaterThanOrEqualTo(8)
          .allMatch(minutia -> mask.get((int) minutia.x(), (int) minutia.y()) == 255);
      assertThat(computeMeanLevel(mask)).isLessThan(computeMeanLevel(reference.truth().mask()));
      allIds.addAll(ids);
    }
    // One mark can come mostly from the tip or the phalanx, which the roll does not cover.
    assertThat(allIds.stream().filter(reference.truth().minutiaIds()::contains))
        .hasSizeGreaterThan(allIds.size() / 2);
    assertThat(createFinger(Recipe.preset("latent")).impression(3).image())
        .isEqualTo(finger.impression(3).image());
  }

  @Test
  void eachDevelopmentRendersRidgesWithExpectedPolarity() {
    for (Development development : Development.values()) {
      Surface surface = Surface.values()[development.ordinal()];
      Impression latent =
          createLatent(
              Map.of(
                  "developments", EnumLabels.of(development), "surfaces", EnumLabels.of(surface)));
      assertThat(latent.mark().orElseThrow())
          .returns(development, Mark::development)
          .returns(surface, Mark::surface);
      boolean hasDarkRidges =
          development == Development.BLACK_POWDER || development == Development.NINHYDRIN;
      assertThat(computeValleyRidgeContrast(latent) * (hasDarkRidges ? 1 : -1))
          .as("%s", latent.mark())
          .isGreaterThan(10);
    }
  }

  @Test
  void latentHasRequestedGrade() {
    for (Grade grade : Grade.values()) {
      assertThat(createLatent(Map.of("grades", EnumLabels.of(grade))).mark().map(Mark::grade))
          .contains(grade);
    }
  }

  @Test
  void overlayMaskOverlapsMaskAndCoversOtherPrint() {
    Options baseOptions = new Options(Map.of("developments", "black-powder", "surfaces", "paper"));
    Impression withoutOverlay = createLatent(baseOptions.with("overlay", 0).values());
    Impression withOverlay = createLatent(baseOptions.with("overlay", 1).values());
    assertThat(withoutOverlay.mark().map(Mark::overlaid)).contains(false);
    assertThat(withOverlay.mark().map(Mark::overlaid)).contains(true);
    assertThat(withoutOverlay.truth().overlayMask().pixels()).containsOnly(0);
    byte[] mask = withOverlay.truth().mask().pixels();
    byte[] overlayMask = withOverlay.truth().overlayMask().pixels();
    byte[] pixels = withOverlay.image().pixels();
    assertThat(IntStream.range(0, mask.length)).anyMatch(i -> mask[i] != 0 && overlayMask[i] != 0);
    double overlayLevel = computeMeanLevel(pixels, i -> mask[i] == 0 && overlayMask[i] != 0);
    double backgroundLevel = computeMeanLevel(pixels, i -> mask[i] == 0 && overlayMask[i] == 0);
    assertThat(overlayLevel).isLessThan(backgroundLevel - 15);
  }

  @Test
  void clarityMapRejectsOverwrittenRegion() {
    Impression print = createFinger(PRESET).impression(1);
    GreyImage image = print.image();
    byte[] compositePixels = image.pixels();
    byte[] nonMatedPixels =
        Population.of(PRESET).subject(2).finger(RIGHT_INDEX).impression(1).image().pixels();
    System.arraycopy(nonMatedPixels, 0, compositePixels, 0, compositePixels.length / 2);
    RidgeClarityMap clarity =
        new RidgeClarityMap(
            print.contact(), GreyImage.of(image.width(), image.height(), compositePixels), false);
    List<Point> points =
        print.truth().template().minutiae().stream().map(m -> new Point(m.x(), m.y())).toList();
    List<Point> overwrittenPoints = points.stream().filter(point -> point.y() < 235).toList();
    List<Point> intactPoints = points.stream().filter(point -> point.y() > 265).toList();
    assertThat(
            overwrittenPoints.stream()
                .map(clarity::computeClarity)
                .filter(RidgeClarityMap::isClear))
        .hasSizeLessThan(overwrittenPoints.size() / 3);
    assertThat(intactPoints.stream().map(clarity::computeClarity).filter(RidgeClarityMap::isClear))
        .hasSizeGreaterThan(intactPoints.size() * 4 / 5);
  }

  @Test
  void doubledResolutionRendersSameLatent() {
    Impression coarse = createFinger(PRESET).impression(2);
    Impression fine = createFinger(PRESET.withPpi(1000)).impression(2);
    assertThat(fine.mark()).isEqualTo(coarse.mark());
    assertThat(fine.truth().template())
        .isEqualTo(
            ImageFrame.ofStandardSize(400, 500, 1000).mapTemplate(coarse.truth().template()));
    GreyImage image = fine.image();
    assertThat(List.of(image, fine.truth().mask()))
        .allMatch(
            upsampled ->
                upsampled.ppi() == 1000 && upsampled.width() == 800 && upsampled.height() == 1000);
    byte[] downsampledPixels = Images.resample(image, 500).pixels();
    byte[] directPixels = coarse.image().pixels();
    assertThat(
            IntStream.range(0, directPixels.length)
                .map(i -> Math.abs((downsampledPixels[i] & 0xff) - (directPixels[i] & 0xff)))
                .average()
                .orElseThrow())
        .isLessThan(8);
  }

  @Test
  void poresAreVisibleAndConsistentAcrossImpressions() {
    Finger finger =
        createFinger(
            PRESET
                .withProfiles(
                    List.of(CaptureProfile.preset("ink").withGenerator(Recipe.Step.of("gabor"))))
                .withPpi(1000)
                .withSize(200, 200));
    Impression first = finger.impression(1);
    Impression second = finger.impression(2);
    List<Point> pores = first.contact().pores();
    GreyImage image = first.image();
    float[] heightMap = first.contact().ridges().toArray();
    double meanRidgeLevel =
        IntStream.range(0, heightMap.length)
            .filter(i -> heightMap[i] > 0.7)
            .map(i -> image.get(i % 400, i / 400))
            .average()
            .orElseThrow();
    assertThat(
            pores.stream()
                .mapToInt(point -> image.get((int) point.x(), (int) point.y()))
                .average()
                .orElseThrow())
        .isGreaterThan(meanRidgeLevel + 25);

    // Skin distortion is small over one or two ridge periods, so the distance from a minutia to its
    // nearest pore is preserved. A minutia that changes its type also moves.
    List<Integer> ids = first.truth().minutiaIds();
    assertThat(second.truth().minutiaIds()).containsAnyElementsOf(ids);
    assertThat(
            ids.stream()
                .filter(second.truth().minutiaIds()::contains)
                .filter(id -> getType(first, id) == getType(second, id))
                .mapToDouble(
                    id ->
                        Math.abs(
                            computeNearestPoreDistance(first, id)
                                - computeNearestPoreDistance(second, id)))
                .average()
                .orElseThrow())
        .isCloseTo(0, within(0.6));
  }

  private static Minutia.Type getType(Impression print, int id) {
    return print.truth().template().minutiae().get(print.truth().minutiaIds().indexOf(id)).type();
  }

  @Test
  void frameTooSmallForRequestedGradeYieldsLowestGrade() {
    Recipe smallFrameRecipe =
        PRESET.withSize(64, 64).withLatents(Options.NONE.with("grades", "good"));
    assertThat(createFinger(smallFrameRecipe).impression(2).mark().map(Mark::grade))
        .contains(Grade.UGLY);
  }

  @Test
  void invalidOptionsAreRejectedWithDescriptiveMessages() {
    Map.of(
            Options.NONE.with("surfaces", "wood, glass"), "unknown surface 'glass'; known: paper",
            Options.NONE.with("surfaces", "photo"), "needs the option 'backgrounds'",
            Options.NONE.with("backgrounds", "x").with("surfaces", "wood"), "add photo",
            Options.NONE.with("overlay", 15), "from 0 to 1",
            Options.NONE.with("grade", "good"), "'latents' has no option 'grade'")
        .forEach(
            (options, expectedMessage) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> PRESET.withLatents(options))
                    .withMessageContaining(expectedMessage));
  }

  private static Finger createFinger(Recipe recipe) {
    return Population.of(recipe).subject(1).finger(RIGHT_INDEX);
  }

  private static Impression createLatent(Map<String, String> options) {
    return createFinger(PRESET.withLatents(new Options(options))).impression(2);
  }

  private static double computeMeanLevel(GreyImage image) {
    return computeMeanLevel(image.pixels(), i -> true);
  }

  private static double computeMeanLevel(byte[] pixels, IntPredicate indexFilter) {
    return IntStream.range(0, pixels.length)
        .filter(indexFilter)
        .map(i -> pixels[i] & 0xff)
        .average()
        .orElseThrow();
  }

  private static double computeValleyRidgeContrast(Impression latent) {
    float[] heightMap = latent.contact().ridges().toArray();
    byte[] mask = latent.truth().mask().pixels();
    byte[] image = latent.image().pixels();
    double[] means = new double[2];
    for (int classIndex = 0; classIndex < 2; classIndex++) {
      int sign = 2 * classIndex - 1;
      means[classIndex] =
          IntStream.range(0, mask.length)
              .filter(i -> mask[i] != 0 && sign * heightMap[i] > 0.5)
              .map(i -> image[i] & 0xff)
              .average()
              .orElseThrow();
    }
    return means[0] - means[1];
  }

  private static double computeNearestPoreDistance(Impression print, int id) {
    Minutia minutia =
        print.truth().template().minutiae().get(print.truth().minutiaIds().indexOf(id));
    return print.contact().pores().stream()
        .map(pore -> Math.hypot(pore.x() - minutia.x(), pore.y() - minutia.y()))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }
}
