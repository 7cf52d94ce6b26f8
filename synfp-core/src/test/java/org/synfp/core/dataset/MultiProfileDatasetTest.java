package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Format;

class MultiProfileDatasetTest {
  private static final String RECIPE_JSON =
      """
      {"subjects": 2, "fingers": 1, "profiles": [
        {"preset": "optical", "impressions": 1, "width": 128, "height": 160},
        {"preset": "capacitive", "name": "phone", "impressions": 2,
         "image_width": 96, "image_height": 100, "ppi": 363},
        {"preset": "latent", "impressions": 1, "width": 200, "height": 200, "ppi": 600}]}
      """;

  @TempDir Path directory;

  private static Recipe parseRecipe(String json) throws IOException {
    return RecipeFile.parse(json).recipe();
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw", "an2"})
  void datasetStoresEachProfileInItsOwnFrame(String format) throws IOException {
    Population population = Population.of(parseRecipe(RECIPE_JSON));
    Dataset.writer(population)
        .withOutput(Output.STANDARD.withFormat(Format.named(format)))
        .write(directory);

    Dataset dataset = Dataset.open(directory);
    List<Entry> entries;
    try (var stream = dataset.entries()) {
      entries = stream.limit(4).toList();
    }
    assertThat(dataset.recipe()).isEqualTo(population.recipe());
    assertThat(dataset.verify().isValid()).isTrue();
    assertThat(entries)
        .map(entry -> entry.profile().name())
        .containsExactly("optical", "phone", "phone", "latent");
    assertThat(entries)
        .map(entry -> entry.image().toString())
        .containsExactly(
            "GreyImage(128x160, 500 ppi)",
            "GreyImage(96x100, 363 ppi)",
            "GreyImage(96x100, 363 ppi)",
            "GreyImage(240x240, 600 ppi)");
    assertThat(Files.readAllLines(directory.resolve("manifest.csv")).get(2)).endsWith(",phone");
    assertThat(dataset.modelChecksum(entries.get(1).profile()))
        .isPresent()
        .isNotEqualTo(dataset.modelChecksum());
  }

  @Test
  void profileWithoutMarksRoundTrips() throws IOException {
    Recipe recipe =
        parseRecipe(
                "{\"profiles\": [{\"preset\": \"capacitive\", \"impressions\": 1}, \"latent\"]}")
            .withImpressions(1);
    assertThat(parseRecipe(RecipeFile.of(Population.of(recipe), Output.STANDARD).json()))
        .isEqualTo(recipe);
  }

  @Test
  void keyOrderDoesNotChangeRecipe() throws IOException {
    String start = "{\"profiles\": [\"optical\", \"capacitive\"], ";
    assertThat(parseRecipe(start + "\"impressions\": 1, \"latents\": {}}"))
        .isEqualTo(parseRecipe(start + "\"latents\": {}, \"impressions\": 1}"));
  }

  @Test
  void shardsJoinToBytesOfSingleRun() throws IOException {
    DatasetWriter writer = Dataset.writer(Population.of(parseRecipe(RECIPE_JSON)));
    writer.write(directory.resolve("single"));
    writer.writeShard(new Shard(2, 2), directory.resolve("sharded"));
    writer.writeShard(new Shard(1, 2), directory.resolve("sharded"));

    assertThat(DatasetFixtures.computeChecksums(directory.resolve("sharded")))
        .isEqualTo(DatasetFixtures.computeChecksums(directory.resolve("single")));
  }

  @Test
  void topLevelKeysApplyToEveryProfile() throws IOException {
    Recipe recipe =
        parseRecipe("{\"ppi\": 508, \"impressions\": 2, \"profiles\": [\"optical\", \"desktop\"]}");

    assertThat(recipe.profiles())
        .containsExactly(
            CaptureProfile.preset("optical").withPpi(508).withImpressions(2),
            CaptureProfile.preset("desktop").withPpi(508).withImpressions(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"preset\": \"desktop\"}",
        "{\"preset\": \"latent\", \"impressions\": 1}",
        "{\"profiles\": [\"latent\"]}",
        "{\"profiles\": [\"ink\", {\"preset\": \"latent\", \"ppi\": 1000}]}",
        "{\"profiles\": [\"capacitive\", \"latent\", \"optical\"]}",
        "{\"image_width\": 256, \"image_height\": 360, \"ppi\": 508}"
      })
  void recipeSurvivesSerialization(String json) throws IOException {
    Recipe recipe = parseRecipe(json);

    assertThat(parseRecipe(RecipeFile.of(Population.of(recipe), Output.STANDARD).json()))
        .isEqualTo(recipe);
  }

  @Test
  void errorNamesUnknownKeyOfProfile() {
    assertThatIOException()
        .isThrownBy(() -> parseRecipe("{\"profiles\": [{\"seed\": 2}]}"))
        .withMessageContaining("seed");
  }
}
