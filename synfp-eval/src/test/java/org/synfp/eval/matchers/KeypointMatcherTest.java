package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.metrics.VerificationMetrics;

class KeypointMatcherTest {
  private static final KeypointMatcher MATCHER = new KeypointMatcher();
  private static final double THRESHOLD = MATCHER.threshold().orElseThrow();
  private static final KeypointTemplate REFERENCE = MATCHER.enrol(MatcherFixtures.PROBE.image());

  @Test
  void separatesMatedFromNonMatedPrints() {
    assertThat(computeScore(MatcherFixtures.MATE.image())).isGreaterThan(THRESHOLD);
    assertThat(computeScore(MatcherFixtures.NON_MATE.image())).isLessThan(THRESHOLD);
    assertThat(computeScore(HorizontalFlip.of(MatcherFixtures.PROBE.image())))
        .isLessThan(THRESHOLD);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 37, 90, 180, 251})
  void matchesSmallCropAtAnyRotation(int degrees) {
    assertThat(computeScore(cropCentre(MatcherFixtures.PROBE.image(), degrees)))
        .isGreaterThan(THRESHOLD);
    assertThat(computeScore(cropCentre(MatcherFixtures.NON_MATE.image(), degrees)))
        .isLessThan(THRESHOLD);
  }

  @Test
  void equalRidgesMatchOnlyIfTheirDetailIsEqual() {
    KeypointTemplate template = MATCHER.enrol(createParallelRidges(1, 1));
    assertThat(MATCHER.compare(MATCHER.enrol(createParallelRidges(1, 2)), template))
        .isGreaterThan(THRESHOLD);
    assertThat(MATCHER.compare(MATCHER.enrol(createParallelRidges(3, 2)), template))
        .isLessThan(THRESHOLD);
  }

  @Test
  void concurrentCallsGiveEqualScores() {
    GreyImage crop = cropCentre(MatcherFixtures.PROBE.image(), 10);
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> computeScore(crop)))
        .containsOnly(computeScore(crop));
  }

  @Test
  void enrolRejectsBlankAndTinyImages() {
    for (int side : List.of(1, 2, 12, 96)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> MATCHER.enrol(GreyImage.of(side, side, new byte[side * side])))
          .withMessage("fewer than 16 keypoints");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void reachesDocumentedRatesOnRealPrints() throws IOException {
    Path directory = Path.of(System.getProperty("synfp.shared", "absent"), "prints/crossmatch");
    assumeTrue(Files.exists(directory));
    VerificationMetrics metrics = Evaluation.of(MATCHER).run(Prints.open(directory)).overall();
    assertThat(metrics.eer().orElseThrow().value()).isLessThan(0.01);
    assertThat(metrics.atThreshold().orElseThrow().fmr().count()).isZero();
  }

  private static double computeScore(GreyImage probe) {
    return MATCHER.compare(MATCHER.enrol(probe), REFERENCE);
  }

  /** Returns the central 96x96 pixels of {@code image}, rotated by {@code degrees}. */
  private static GreyImage cropCentre(GreyImage image, int degrees) {
    FloatGrid source = FloatGrid.of(image);
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    return createImage(
        (x, y) ->
            source.sample(
                image.width() / 2.0 + (x - 48) * cos - (y - 48) * sin,
                image.height() / 2.0 + (x - 48) * sin + (y - 48) * cos));
  }

  /** Returns ridges without minutiae, with fine detail and white noise from separate seeds. */
  private static GreyImage createParallelRidges(int detailSeed, int noiseSeed) {
    Chance detailRandom = new Chance(detailSeed).derive("detail");
    Chance noiseRandom = new Chance(noiseSeed).derive("noise");
    FloatGrid detail = FloatGrid.of(96, 96, (x, y) -> detailRandom.normal()).blur(1.5);
    return createImage(
        (x, y) ->
            128
                + 50 * Math.sin(0.6 * x + 0.3 * y)
                + 60 * detail.at(x, y)
                + 5 * noiseRandom.normal());
  }

  private static GreyImage createImage(FloatGrid.ValueFunction greyLevel) {
    byte[] pixels = new byte[96 * 96];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) Math.round(FloatGrid.clamp(greyLevel.at(i % 96, i / 96), 0, 255));
    }
    return GreyImage.of(96, 96, pixels);
  }
}
