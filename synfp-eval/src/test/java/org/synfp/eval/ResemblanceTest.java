package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.eval.statistics.KolmogorovSmirnov.computeDistance;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.eval.Resemblance.Distance;
import org.synfp.eval.Resemblance.Measure;
import org.synfp.eval.fidelity.Feature;
import org.synfp.eval.fidelity.ImageFeatureExtractor;
import org.synfp.eval.sample.PrintSet;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ResemblanceTest {
  @TempDir Path directory;

  @Test
  void distancesMatchManualCalculation() {
    assertThat(computeDistance(new double[] {1, 2, 2, 3}, new double[] {2, 2}, 0)).isEqualTo(0.25);
    assertThat(computeDistance(new double[] {1, 1}, new double[] {1}, 0)).isZero();
    assertThat(computeDistance(new double[] {3}, new double[] {1, 2}, 0)).isOne();
    assertThat(computeDistance(new double[] {3}, new double[] {1, 2}, 1)).isEqualTo(0.5);
    assertThat(computeDistance(new double[0], new double[] {1}, 0)).isNaN();
  }

  @Test
  void extractsExpectedFeaturesFromTestPattern() {
    GreyImage disc =
        createImage(
            300,
            (x, y) -> Math.hypot(x - 150, y - 170) < 100 ? computeRidgeLevel(x, 120, 60) : 230);
    Template template =
        Template.of(
            300,
            300,
            List.of(
                Minutia.of(0, 0, 0, Minutia.Type.ENDING),
                Minutia.of(10, 0, Math.PI, Minutia.Type.ENDING),
                Minutia.of(50, 0, 3, Minutia.Type.ENDING),
                Minutia.of(60, 0, 3, Minutia.Type.BIFURCATION)));
    Map<Feature, Double> features = ImageFeatureExtractor.of(disc, template);
    assertThat(features.get(Feature.AREA)).isCloseTo(Math.PI * 5.08 * 5.08, within(15.0));
    assertThat(features.get(Feature.OFFSET)).isCloseTo(1.02, within(0.15));
    assertThat(features.get(Feature.GREY)).isCloseTo(120, within(3.0));
    assertThat(features.get(Feature.CONTRAST)).isCloseTo(60 / Math.sqrt(2), within(2.0));
    assertThat(features.get(Feature.PERIOD)).isCloseTo(9, within(0.5));
    assertThat(features.get(Feature.TURNING)).isLessThan(4);
    assertThat(features.get(Feature.BACKGROUND_NOISE)).isLessThan(0.01);
    assertThat(features)
        .containsEntry(Feature.BACKGROUND, 230.0)
        .containsEntry(Feature.BIFURCATIONS, 0.25)
        .containsEntry(Feature.OPPOSED, 0.5);
  }

  @Test
  void onlyModifiedMeasureDiffers() throws IOException {
    Resemblance resemblance =
        Evaluation.of(new AmplitudeMatcher()).compare(createPrints("_", 30), createPrints("_", 0));
    Map<Measure, Distance> distances = resemblance.distances();
    assertThat(distances.get(Measure.GREY).value()).isOne();
    assertThat(distances.get(Measure.GREY).differs()).isTrue();
    assertThat(distances.get(Measure.GENUINE).value()).isZero();
    assertThat(distances.get(Measure.IMPOSTOR).differs()).isFalse();
    assertThat(distances.get(Measure.CONTRAST).differs()).isFalse();
    // Contrast varies by subject, so it differs between halves that are split by subject.
    assertThat(distances.get(Measure.CONTRAST).halvesMost()).isOne();
    assertThat(resemblance.realRates().orElseThrow().genuinePairs()).isEqualTo(4);
    assertThat(resemblance.summary()).contains("split by person");

    resemblance.write(directory);
    assertThat(directory.resolve("report.json")).content().contains("\"kind\": \"comparison\"");
    assertThat(directory.resolve("report.html")).content().doesNotContain("class=\"print\"");
  }

  @Test
  void comparesAppearanceWithoutMates() throws IOException {
    Resemblance resemblance =
        Evaluation.of(new AmplitudeMatcher()).compare(createPrints("-", 0), createPrints("_", 0));
    assertThat(resemblance.distances())
        .containsKey(Measure.GREY)
        .doesNotContainKey(Measure.IMPOSTOR);
    assertThat(resemblance.look().value()).isZero();
    assertThat(resemblance.syntheticRates()).isEmpty();
  }

  @Test
  void samplingKeepsAllImpressionsOfSelectedFingers() {
    PrintSet sampled = StubMatcher.createPrints(100, 8).set.sample(100);
    assertThat(sampled.getPrintIndicesByFinger())
        .hasSize(12)
        .allMatch(finger -> finger.size() == 8);
    assertThat(sampled.get(sampled.size() - 1).finger()).isEqualTo("92");
  }

  /** Returns prints of four subjects with one finger each, whose ridges differ in amplitude. */
  private static Prints createPrints(String separator, int brightnessOffset) {
    Map<String, GreyImage> images = new LinkedHashMap<>();
    for (int subject = 1; subject <= 4; subject++) {
      int amplitude = 30 + 10 * subject;
      for (int impression = 1; impression <= 2; impression++) {
        int meanLevel = 100 + brightnessOffset + impression;
        images.put(
            subject + separator + 2 + separator + impression,
            createImage(72, (x, y) -> computeRidgeLevel(x, meanLevel, amplitude)));
      }
    }
    return Prints.of(images);
  }

  private static int computeRidgeLevel(int x, int meanLevel, int amplitude) {
    return meanLevel + (int) Math.round(amplitude * Math.cos(2 * Math.PI * x / 9));
  }

  private static GreyImage createImage(int size, IntBinaryOperator pixelFunction) {
    byte[] pixels = new byte[size * size];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) pixelFunction.applyAsInt(i % size, i / size);
    }
    return GreyImage.of(size, size, pixels);
  }

  private static final class AmplitudeMatcher extends StubMatcher {
    AmplitudeMatcher() {
      super((a, b) -> -Math.abs(a.finger() - b.finger()));
    }

    @Override
    public Id enrol(GreyImage image) {
      return new Id(image.get(0, 0) - image.get(4, 0), 1);
    }
  }
}
