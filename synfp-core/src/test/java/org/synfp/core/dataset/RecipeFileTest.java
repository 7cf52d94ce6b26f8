package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.core.FingerPosition;
import org.synfp.core.PatternClass;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;

class RecipeFileTest {
  @TempDir Path directory;

  @Test
  void everySettingRoundTrips() throws IOException {
    List<Recipe> recipes =
        new ArrayList<>(
            Recipe.presets().stream()
                .map(Recipe::preset)
                .filter(preset -> !preset.generator().name().equals("learned"))
                .toList());
    recipes.add(
        DatasetFixtures.SMALL_RECIPE
            .withSeed(Long.MIN_VALUE + 1)
            .withFingers(List.of(FingerPosition.LEFT_THUMB, FingerPosition.RIGHT_RING))
            .withPatterns(PatternClass.TENTED_ARCH)
            .withPerturbations(List.of(Step.of("paper"), Step.of("fixed").with("rotation", 2.5))));
    Path file = directory.resolve("recipe.json");
    for (Recipe recipe : recipes) {
      RecipeFile.of(Population.of(recipe), Output.STANDARD.with(GroundTruthMap.MASKS)).write(file);
      assertThat(RecipeFile.read(file).recipe()).isEqualTo(recipe);
      assertThat(RecipeFile.read(file).output().extras())
          .containsExactlyElementsOf(
              recipe.latents().isPresent()
                  ? List.of(GroundTruthMap.MASKS, GroundTruthMap.OVERLAYS)
                  : List.of(GroundTruthMap.MASKS));
    }
  }

  @Test
  void handWrittenFileOverridesPreset() throws IOException {
    RecipeFile file =
        readRecipeFile(
            "{'subjects': '7', 'fingers': 2, 'preset': 'paper',"
                + " 'perturbations': ['paper', {'name': 'fixed', 'options': {'shift': 4}}]}");
    assertThat(file.recipe())
        .isEqualTo(
            Recipe.preset("paper")
                .withSubjects(7)
                .withFingers(2)
                .withPerturbations(List.of(Step.of("paper"), Step.of("fixed").with("shift", 4))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'subject': 3}                          | unknown key 'subject'; known: preset, seed
          {'generator': {'name': 'a', 'opts': 1}} | unknown key 'generator.opts'
          {'generator': {}}                       | 'generator.name' is missing
          {'seed': 1, 'seed': 2}                  | 'seed' is given twice
          {'seed': 1e400}                         | 'seed' must be an integer
          {'seed': null}                          | not null
          {'subjects': 2.5}                       | 'subjects' must be an integer
          {'subjects': 4294967297}                | 'subjects' must be from 1 to
          {'fingers': [2, 11]}                    | 'fingers[1]' must be from 1 to 10
          {'perturbations': 'paper'}              | 'perturbations' must be a list
          {'masks': 'yes'}                        | 'masks' must be true or false
          {'format': 2, 'layout': 'new'}          | format 2 needs a newer release
          {'seed': 1,}                            | not JSON at line 1
          {'seed': 1} {}                          | not JSON at line 1
          [1]                                     | the file must be an object
          ``                                      | not JSON
          """)
  void readReportsCauseOfInvalidRecipe(String json, String expectedMessage) {
    assertThatIOException()
        .isThrownBy(() -> readRecipeFile(json))
        .withMessageContainingAll("mine.json: ", expectedMessage);
  }

  @Test
  void checkReproducedByRejectsRecipeOfAnotherRelease() throws IOException {
    RecipeFile file = readRecipeFile("{'release': '0.0.1'}");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> file.checkReproducedBy(Population.of(file.recipe())))
        .withMessageContaining("release 0.0.1");
  }

  private RecipeFile readRecipeFile(String json) throws IOException {
    return RecipeFile.read(
        Files.writeString(directory.resolve("mine.json"), json.replace('\'', '"')));
  }
}
