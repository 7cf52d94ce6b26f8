package org.synfp.torch.learned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.calibration.FittedRecipes;
import org.synfp.core.parameter.RecipeParameter;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.support.Directories;
import org.synfp.torch.Device;

class SensorFitTest {
  /** A stub extractor and matcher, since stripes have no minutiae. */
  private static final class StubMatcher implements Extractor, Matcher.OfMinutiae<Template> {
    @Override
    public String name() {
      return "blind";
    }

    @Override
    public StubMatcher with(Options options) {
      return this;
    }

    @Override
    public Template extract(GreyImage image) {
      return Template.of(image.width(), image.height(), List.of());
    }

    @Override
    public Template enrol(Template template) {
      return template;
    }

    @Override
    public double compare(Template probe, Template candidate) {
      return 0;
    }
  }

  /** Scores two images by the difference of their centre pixels, so that genuine scores vary. */
  private static final class CentrePixelMatcher implements Matcher.OfImages<Integer> {
    @Override
    public String name() {
      return "centre-pixel";
    }

    @Override
    public Integer enrol(GreyImage image) {
      return image.get(image.width() / 2, image.height() / 2);
    }

    @Override
    public double compare(Integer probe, Integer candidate) {
      return -Math.abs(probe - candidate);
    }
  }

  private final SensorFit sensorFit =
      new SensorFit(new StubMatcher(), new StubMatcher()).device(Device.CPU);

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void fitReproducesFrameBackgroundAndApertureOfNegativeSensor(@TempDir Path directory)
      throws IOException {
    List<List<GreyImage>> unmated =
        SimulatedSensor.createFingers(6, true).stream()
            .flatMap(List::stream)
            .map(List::of)
            .toList();
    Path file = directory.resolve("toy.safetensors");
    Path resumedFile = directory.resolve("resumed.safetensors");
    sensorFit
        .steps(40)
        .progress(
            (stage, completedCount, totalCount, detail) -> {
              if (stage.equals("fitting the difficulty") && completedCount == totalCount - 1) {
                copyCheckpoints(file, resumedFile);
              }
            })
        .fit(unmated, file);
    assertFitResumesAtLastIteration(unmated, resumedFile);
    assertThat(resumedFile).hasSameBinaryContentAs(file);
    assertThat(Directories.listEntries(directory)).containsExactlyInAnyOrder(file, resumedFile);
    assertThat(LearnedModel.load(file).knowsDifficulty()).isFalse();

    Recipe recipe = LearnedModel.recipe(file).withSubjects(6).withFingers(1).withImpressions(1);
    assertThat(Population.of(recipe).generator().isFittedWithoutMates()).isTrue();
    assertThat(getSweat(recipe)).isEqualTo(getSweat(FittedRecipes.getDefaultRecipe()));
    List<Impression> impressions = Population.of(recipe).impressions().toList();
    for (Impression impression : impressions) {
      GreyImage image = impression.image();
      assertThat(List.of(image.width(), image.height())).containsExactly(208, 128);
      assertThat(image.get(SimulatedSensor.SPECK_X, SimulatedSensor.SPECK_Y))
          .isCloseTo(235, within(5));
      assertThat(IntStream.range(20, 60).map(y -> image.get(200, y)).average().orElseThrow())
          .isCloseTo(255 - SimulatedSensor.getBackgroundAt(200, 40), within(15.0));
      assertThat(IntStream.range(80, 130).map(x -> image.get(x, 64)).max().orElseThrow())
          .isCloseTo(255 - SimulatedSensor.RIDGE_GREY, within(35));
      assertThat(impression.contact().template().minutiae())
          .allMatch(
              minutia ->
                  SimulatedSensor.computeDistanceOutsideAperture(minutia.x(), minutia.y()) < 4);
    }

    Recipe hardRecipe = LearnedModel.recipe(file, Recipe.preset("hard"));
    assertThat(hardRecipe.width()).isEqualTo(208);
    assertThat(hardRecipe.build()).isEqualTo(Recipe.preset("hard").build());
    assertThat(hardRecipe.perturbations()).map(Step::name).containsExactly("physical", "aperture");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void matedFitCalibratesTheSettingsThatDependOnGenuineScores(@TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("mated.safetensors");
    new SensorFit(new StubMatcher(), new StubMatcher())
        .textureMatcher(CentrePixelMatcher::new)
        .device(Device.CPU)
        .steps(1)
        .fit(SimulatedSensor.createFingers(6, false))
        .save(file);

    assertThat(LearnedModel.load(file).knowsDifficulty()).isTrue();
    assertThat(LearnedModel.load(file).generator(Device.CPU).isFittedWithoutMates()).isFalse();
    assertThat(getSweat(LearnedModel.recipe(file)))
        .isNotCloseTo(getSweat(FittedRecipes.getDefaultRecipe()), within(0.02));
  }

  /** Gives {@code target} the files that a kill would leave for {@code source} at this moment. */
  private static void copyCheckpoints(Path source, Path target) {
    try {
      Path targetDirectory = Files.createDirectory(Path.of(target + ".work"));
      for (Path file : Directories.listEntries(Path.of(source + ".work"))) {
        if (!file.endsWith(DirectoryLock.FILE_NAME)) {
          Files.copy(file, targetDirectory.resolve(file.getFileName()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void assertFitResumesAtLastIteration(List<List<GreyImage>> fingers, Path file)
      throws IOException {
    SensorFit otherFit =
        new SensorFit(new CentrePixelMatcher(), new StubMatcher()).device(Device.CPU).steps(40);
    assertThatIOException()
        .isThrownBy(() -> otherFit.fit(fingers, file))
        .withMessageContaining("(matchers: [blind], not [centre-pixel])");
    List<String> reports = new ArrayList<>();
    sensorFit
        .progress(
            (stage, completedCount, totalCount, detail) ->
                reports.add(stage + " " + completedCount))
        .fit(fingers, file);
    assertThat(reports)
        .filteredOn(report -> report.matches("(training|fitting the).*"))
        .containsExactly("fitting the difficulty 7", "fitting the difficulty 8");
  }

  private static double getSweat(Recipe recipe) {
    return RecipeParameter.SWEAT.getValue(recipe.perturbations().get(0).options());
  }

  @Test
  void fitRejectsTooFewFingersOrUsablePrints() {
    GreyImage blank = GreyImage.of(80, 80, new byte[80 * 80]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sensorFit.fit(Collections.nCopies(3, Collections.nCopies(50, blank))))
        .withMessageContaining("150 prints of 3 fingers");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sensorFit.fit(Collections.nCopies(80, List.of(blank))))
        .withMessageContaining("0 of 80");
  }
}
