package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;

class QualityFeaturesTest {
  private static final int NOISY_PRINT_INDEX = 2;

  /**
   * The allowed difference from NFIQ 2's value, keyed by a regular expression for the feature name.
   */
  private static final Map<String, Double> TOLERANCES =
      Map.of(
          "M(u|MB)|O(CL|F)_.*", 1e-4,
          "(FDA|LCS|RVUP)_Bin10_\\d", 4.0,
          "(FDA|LCS|RVUP)_Bin10_\\D+", 0.06,
          "ImgProcROIArea_Mean", 3.0,
          ".*CoherenceRel", 0.03,
          ".*CoherenceSum", 3.0,
          "FingerJetFX.*", 20.0,
          "FJFX.*", 0.25);

  @Test
  void featuresMatchRecordedNfiq2Values() throws IOException {
    Path recordedFile = QualityFixtures.DIRECTORY.resolve("measures.csv");
    List<String> featureNames =
        List.of(Files.readAllLines(recordedFile).get(0).split(","))
            .subList(6, 6 + QualityFeatures.COUNT);
    List<Nfiq2Row> rows = Nfiq2Row.read(recordedFile);
    for (int printIndex = 0; printIndex < QualityFixtures.PRINTS.size(); printIndex++) {
      double[] features = QualityFeatures.of(QualityFixtures.PRINTS.get(printIndex)).orElseThrow();
      assertThat(features).hasSize(QualityFeatures.COUNT);
      for (int i = 0; i < features.length; i++) {
        if (printIndex == NOISY_PRINT_INDEX && featureNames.get(i).startsWith("FingerJetFX")) {
          continue; // Minutiae counts in noise differ between extractors.
        }
        assertThat(features[i])
            .as("%s of print %d", featureNames.get(i), printIndex)
            .isCloseTo(
                rows.get(printIndex).features()[i], within(getTolerance(featureNames.get(i))));
      }
    }
  }

  @Test
  void straightRidgesHaveFullCertaintyAndNoMinutiae() {
    GreyImage image = createRidgeImage(false);
    CroppedImage cropped = CroppedImage.of(image).orElseThrow();
    assertThat(BlockStatistics.computeAtCorner(cropped, 64, 64).computeOrientationCertainty())
        .isCloseTo(1, within(0.01));
    assertThat(MinutiaeQualityFeatures.computeFeatures(cropped, new BlockGrid(cropped)))
        .containsOnly(0);
  }

  @Test
  void singleBifurcationIsDetectedAsOneMinutia() {
    CroppedImage cropped = CroppedImage.of(createRidgeImage(true)).orElseThrow();
    assertThat(MinutiaeQualityFeatures.computeFeatures(cropped, new BlockGrid(cropped)))
        .startsWith(1, 1);
  }

  @Property(tries = 60, seed = "1")
  void featuresAreFiniteForAnyImage(
      @ForAll @IntRange(min = 1, max = 420) int width,
      @ForAll @IntRange(min = 1, max = 420) int height,
      @ForAll @IntRange(min = 1, max = 256) int levelCount,
      @ForAll @IntRange(min = 1, max = 40) int cellSize) {
    int[] greyLevels = new Random(levelCount).ints(997, 0, levelCount).toArray();
    GreyImage image =
        QualityFixtures.createImage(
            width, height, (x, y) -> greyLevels[(x / cellSize + 53 * (y / cellSize)) % 997]);
    Optional<double[]> features = QualityFeatures.of(image);
    Assume.that(features.isPresent());

    assertThat(Arrays.stream(features.orElseThrow())).allMatch(Double::isFinite);
  }

  private static GreyImage createRidgeImage(boolean hasBifurcation) {
    return QualityFixtures.createImage(
        260,
        260,
        (x, y) -> {
          double phase = 2 * Math.PI * (0.8 * x + 0.6 * y) / 9;
          return (int)
              (128 + 100 * Math.cos(phase + (hasBifurcation ? Math.atan2(y - 130, x - 130) : 0)));
        });
  }

  private static double getTolerance(String featureName) {
    return TOLERANCES.entrySet().stream()
        .filter(entry -> featureName.matches(entry.getKey()))
        .findFirst()
        .orElseThrow()
        .getValue();
  }
}
