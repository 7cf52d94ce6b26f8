package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.PairedStatsAccumulator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.core.Recipe.Step;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.TextureNoise;

/** Tests that the detail along the ridges recurs in mated prints, and only there. */
class FineDetailTest {
  private static final int SKIN_SIDE = 800;

  private static Finger createFinger(Recipe recipe) {
    return Population.of(recipe).subject(1).finger(FingerPosition.RIGHT_INDEX);
  }

  private static Recipe createRecipe(String generator, double sweat) {
    Step physical = Step.of("physical").with("sweat", sweat).with("aim-y", 0);
    return Recipe.preset("optical")
        .withSize(160, 160)
        .withGenerator(generator)
        .withPerturbations(List.of(physical));
  }

  /** Returns each pixel's difference from its neighbours along the ridge, at its skin position. */
  private static FloatGrid mapDetailToSkin(Impression impression) {
    GreyImage image = impression.image();
    Contact contact = impression.contact();
    FloatGrid grey = FloatGrid.of(image).blur(0.8);
    FloatGrid angles = FloatGrid.of(impression.truth().orientation());
    float[] skinX = contact.skin().x().toArray();
    float[] skinY = contact.skin().y().toArray();
    float[] pressure = contact.pressure().toArray();
    double distance = 4.0 * image.ppi() / GreyImage.STANDARD_PPI;
    FloatGrid detail = new FloatGrid(SKIN_SIDE, SKIN_SIDE);
    for (int i = 0; i < pressure.length; i++) {
      int x = i % image.width();
      int y = i / image.width();
      double dx = distance * Math.cos(angles.values[i]);
      double dy = -distance * Math.sin(angles.values[i]);
      if (pressure[i] > 0.5) {
        detail.values[Math.round(skinY[i]) * SKIN_SIDE + Math.round(skinX[i])] =
            (float)
                (2 * grey.values[i] - grey.sample(x + dx, y + dy) - grey.sample(x - dx, y - dy));
      }
    }
    return detail;
  }

  private static double correlateDetail(Impression first, Impression second) {
    return correlate(mapDetailToSkin(first).values, mapDetailToSkin(second).values);
  }

  /** Correlates the values that are not 0 in both. */
  private static double correlate(float[] first, float[] second) {
    PairedStatsAccumulator pairs = new PairedStatsAccumulator();
    for (int i = 0; i < second.length; i++) {
      if (first[i] != 0 && second[i] != 0) {
        pairs.add(first[i], second[i]);
      }
    }
    assertThat(pairs.count()).isGreaterThan(3000);
    return pairs.pearsonsCorrelationCoefficient();
  }

  @ParameterizedTest
  @CsvSource({
    "learned, 500",
    "learned, 1000",
    "gabor, 500",
    "gabor, 1000",
    "ink, 500",
    "ink, 1000"
  })
  void detailRecursInMates(String generator, int ppi) {
    Finger finger = createFinger(createRecipe(generator, 0.1).withPpi(ppi));
    assertThat(correlateDetail(finger.impression(1), finger.impression(2))).isGreaterThan(0.45);
  }

  @Test
  void detailOfDifferentFingersIsUncorrelated() {
    Recipe recipe = createRecipe("learned", 0.1);
    assertThat(
            correlateDetail(
                createFinger(recipe).impression(1), createFinger(recipe.withSeed(9)).impression(1)))
        .isBetween(-0.08, 0.08);
  }

  @ParameterizedTest
  @ValueSource(strings = {"desktop", "capacitive", "latent"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void detailRecursInOtherKindsOfCapture(String preset) {
    Impression optical = createFinger(Recipe.preset("optical")).impression(1);
    Finger finger = createFinger(Recipe.preset(preset));
    // Light ridges negate the correlation, and the dark pores of ninhydrin cancel it.
    double[] correlations =
        IntStream.rangeClosed(2, 5)
            .mapToDouble(number -> Math.abs(correlateDetail(optical, finger.impression(number))))
            .toArray();
    assertThat(DoubleStream.of(correlations).average().orElseThrow()).isGreaterThan(0.12);
  }

  @Test
  void sweatReplacesDetail() {
    Finger clean = createFinger(createRecipe("learned", 0));
    Finger sweaty = createFinger(createRecipe("learned", 0.9));
    assertThat(correlateDetail(sweaty.impression(1), sweaty.impression(2)))
        .isLessThan(correlateDetail(clean.impression(1), clean.impression(2)) - 0.15);
  }

  @ParameterizedTest
  @ValueSource(strings = {"optical", "desktop", "capacitive"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void texturePowerIsTheSameAtEachPositionInACell(String preset) {
    double[] powers = new double[16];
    Recipe recipe = Recipe.preset(preset).withSubjects(6).withImpressions(1);
    for (Impression impression : Population.of(recipe).impressions().toList()) {
      GreyImage image = impression.image();
      for (int y = 80; y < 280; y++) {
        for (int x = 48; x < 208; x++) {
          int curvature = image.get(x - 1, y) + image.get(x + 1, y) - 2 * image.get(x, y);
          powers[y % 4 * 4 + x % 4] += Math.abs(curvature);
        }
      }
    }
    DoubleSummaryStatistics statistics = DoubleStream.of(powers).summaryStatistics();
    assertThat(statistics.getMax() / statistics.getMin()).isLessThan(1.06);
  }

  /** Both samples read the same tile, so some translation aligns its values. */
  @Test
  void transientNoiseCorrelatesUnderNoTranslation() {
    int side = 229;
    float[] first = TextureNoise.sampleTransientField(side, side, new Chance(1)).toArray();
    float[] second = TextureNoise.sampleTransientField(side, 2 * side, new Chance(2)).toArray();
    double maxCorrelation = 0;
    for (int offset = 0; offset < first.length; offset++) {
      double sum = 0;
      for (int i = 0; i < first.length; i += 53) {
        sum += first[i] * second[i + offset];
      }
      maxCorrelation = Math.max(maxCorrelation, Math.abs(53 * sum / first.length));
    }
    assertThat(maxCorrelation).isLessThan(0.25);
  }
}
