package org.synfp.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.math.FloatGrid;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;

class ResolutionCheckTest {
  private static final List<GreyImage> PRINTS =
      Population.of(
              Recipe.preset("easy")
                  .withGenerator("gabor")
                  .withSize(256, 288)
                  .withSubjects(3)
                  .withFingers(1)
                  .withImpressions(1))
          .impressions()
          .map(Impression::image)
          .toList();

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(doubles = {3, 4.5, 7, 9.3, 13, 19, 30})
  void estimateFindsThePeriodOfConcentricRidges(double period) {
    FloatGrid rings =
        FloatGrid.of(
            512,
            512,
            (x, y) -> 128 + 80 * Math.sin(2 * Math.PI * Math.hypot(x - 256, y - 256) / period));
    RidgePeriodEstimate estimate = RidgePeriodEstimate.of(toImage(rings)).orElseThrow();
    assertThat(estimate.pixels()).isCloseTo(period, withinPercentage(3));
    assertThat(estimate.isReliable()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"500, 300", "500, 250", "500, 1000", "1000, 500", "150, 150"})
  void wrongResolutionIsRejectedUnlessStated(int truePpi, int taggedPpi) throws IOException {
    for (int index = 0; index < PRINTS.size(); index++) {
      writeImage(index + "_1", PRINTS.get(index), truePpi, taggedPpi);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> validateDirectory(PrintReader.standard()))
        .withMessageContainingAll("resolution", "_1.png", "--ppi");
    assertThatCode(() -> validateDirectory(PrintReader.standard().withPpi(500)))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(ints = {250, 1000})
  void singleImageAtAnotherResolutionIsNamed(int truePpi) throws IOException {
    writeImage("0_1", PRINTS.get(0), 500, 500);
    writeImage("1_1", PRINTS.get(1), 1000, 1000);
    writeImage("2_1", PRINTS.get(2), truePpi, 500);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> validateDirectory(PrintReader.standard()))
        .withMessageContainingAll("1 of 3", "2_1.png")
        .withMessageNotContainingAny("0_1.png", "1_1.png");
  }

  @ParameterizedTest
  @CsvSource({"410, false", "460, false", "610, true"})
  void matesAtDifferentResolutionsAreRejected(int matePpi, boolean isRejected) throws IOException {
    for (int index = 0; index < PRINTS.size(); index++) {
      writeImage(index + "_1", PRINTS.get(index), 410, 500);
      writeImage(index + "_2", PRINTS.get(index), matePpi, 500);
    }
    if (isRejected) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> validateDirectory(PrintReader.standard()))
          .withMessageContainingAll("mixed resolutions", "0_1.png", "0_2.png", "--ppi");
    } else {
      assertThatCode(() -> validateDirectory(PrintReader.standard())).doesNotThrowAnyException();
    }
  }

  @Test
  void imagesWithoutClearRidgesAreIgnored() throws IOException {
    Random random = new Random(1);
    FloatGrid noise = FloatGrid.of(400, 500, (x, y) -> 128 + 180 * random.nextGaussian()).blur(3);
    writeImage("print", PRINTS.get(0), 500, 500);
    writeImage("blank", toImage(FloatGrid.of(400, 500, (x, y) -> 255)), 500, 500);
    writeImage("noise", toImage(noise), 500, 500);
    writeImage(
        "lines", toImage(FloatGrid.of(400, 500, (x, y) -> y % 20 < 10 ? 50 : 200)), 500, 500);
    Files.writeString(directory.resolve("broken.png"), "not an image");
    assertThatCode(() -> validateDirectory(PrintReader.standard())).doesNotThrowAnyException();
  }

  private void validateDirectory(PrintReader reader) throws IOException {
    ResolutionCheck.validateResolution(reader.images(directory), 1);
  }

  private void writeImage(String name, GreyImage image, int truePpi, int taggedPpi)
      throws IOException {
    GreyImage scaled = Images.resample(image, truePpi);
    Images.write(
        GreyImage.of(scaled.width(), scaled.height(), taggedPpi, scaled.pixels()),
        directory.resolve(name + ".png"));
  }

  private static GreyImage toImage(FloatGrid grid) {
    byte[] pixels = new byte[grid.values.length];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (int) FloatGrid.clamp(grid.values[i], 0, 255);
    }
    return GreyImage.of(grid.width, grid.height, pixels);
  }
}
