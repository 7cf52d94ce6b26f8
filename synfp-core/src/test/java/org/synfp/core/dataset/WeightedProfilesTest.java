package org.synfp.core.dataset;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.LEFT_INDEX;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

class WeightedProfilesTest {
  private static final String RECIPE_JSON =
      """
      {"subjects": 1, "fingers": 2, "profiles": [
        {"name": "wide", "weight": 3, "impressions": 4, "width": 64, "height": 48,
         "generator": "gabor"},
        {"preset": "ink", "weight": 2, "width": 48, "height": 64}]}
      """;

  @TempDir Path directory;

  @Test
  void profilesAreSampledByWeightForEachSubjectFingerAndImpression() throws IOException {
    Recipe recipe = parseRecipe(RECIPE_JSON);
    List<IntFunction<CaptureProfile>> samplers =
        List.of(
            index -> recipe.profileOf(index, RIGHT_INDEX, 1),
            index -> recipe.profileOf(index, LEFT_INDEX, 1),
            index -> recipe.profileOf(1, RIGHT_INDEX, index),
            index -> recipe.withSeed(index).profileOf(1, RIGHT_INDEX, 1));
    List<List<String>> sequences =
        samplers.stream()
            .map(sampler -> IntStream.rangeClosed(1, 2000).mapToObj(sampler))
            .map(profiles -> profiles.map(CaptureProfile::name).toList())
            .toList();

    assertThat(sequences).doesNotHaveDuplicates();
    for (List<String> names : sequences) {
      Map<String, Long> counts = names.stream().collect(groupingBy(name -> name, counting()));
      assertThat(counts.get("wide")).isCloseTo(1200, within(70L));
    }
    assertThatIllegalStateException().isThrownBy(() -> recipe.profileOf(1));
  }

  @Test
  void sampledPrintIsThatOfItsProfileAlone() throws IOException {
    Recipe recipe = parseRecipe(RECIPE_JSON);
    List<Impression> impressions = Population.of(recipe).fingers().toList().get(0).impressions();

    assertThat(impressions).hasSize(4).map(Impression::profile).containsAll(recipe.profiles());
    for (Impression impression : impressions) {
      Population single = Population.of(recipe.withProfiles(List.of(impression.profile())));
      assertThat(impression.image())
          .isEqualTo(single.subject(1).finger(RIGHT_INDEX).impression(impression.number()).image());
    }
  }

  @Test
  void datasetRecordsAndVerifiesEachProfile() throws IOException {
    Recipe recipe = parseRecipe(RECIPE_JSON);
    Dataset.write(recipe, directory);
    Dataset dataset = Dataset.open(directory);
    List<Entry> entries = DatasetFixtures.readEntries(dataset);

    assertThat(dataset.recipe()).isEqualTo(recipe);
    assertThat(dataset.verify().firstFaults()).isEmpty();
    assertThat(entries).hasSize(8).map(Entry::profile).containsAll(recipe.profiles());
    for (Entry entry : entries) {
      assertThat(entry.image().width()).isEqualTo(entry.profile().imageWidth());
    }

    DatasetFixtures.editFile(
        directory.resolve("manifest.csv"), text -> text.replaceFirst(",wide", ",ink"));
    assertThat(dataset.verify().firstFaults())
        .anyMatch(error -> error.contains("the profile of this impression is wide, not ink"));
  }

  @Test
  void oneWeightedProfileKeepsItsWeightInJsonAndWithLatents() throws IOException {
    Recipe recipe = parseRecipe("{\"profiles\": [{\"weight\": 7, \"generator\": \"gabor\"}]}");
    String json = RecipeFile.of(Population.of(recipe), Output.STANDARD).json();
    Recipe withLatents = recipe.withImpressions(1).withLatents(Options.NONE).withImpressions(5);

    assertThat(parseRecipe(json)).isEqualTo(recipe);
    assertThat(withLatents.impressions()).isEqualTo(5);
    assertThat(withLatents.profiles())
        .map(profile -> profile.weight().orElseThrow())
        .containsExactly(7, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'weight': 1}, 'ink' | all profiles need one, or none",
        "'ink', {'weight': 1} | all profiles need one, or none",
        "{'preset': 'slap', 'weight': 1} | cannot have a weight",
        "{'weight': 0} | weight",
        "{'weight': 0.5} | weight",
        "'training' | use it as the recipe's preset"
      })
  void invalidProfilesAreRejected(String profiles, String expectedMessage) {
    assertThatThrownBy(() -> parseRecipe(("{'profiles': [" + profiles + "]}").replace('\'', '"')))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void everyTrainingProfileHasLabelsOfItsImageSize() {
    Recipe recipe = Recipe.preset("training").withImpressions(300);
    List<Impression> impressions =
        Population.of(recipe).subject(1).finger(RIGHT_INDEX).impressions();

    for (CaptureProfile profile : recipe.profiles()) {
      Impression impression =
          impressions.stream().filter(i -> i.profile().equals(profile)).findFirst().orElseThrow();
      assertThat(impression.truth().ridges().pixels())
          .hasSameSizeAs(impression.image().pixels())
          .contains(0, 255);
    }
  }

  private static Recipe parseRecipe(String json) throws IOException {
    return RecipeFile.parse(json).recipe();
  }
}
