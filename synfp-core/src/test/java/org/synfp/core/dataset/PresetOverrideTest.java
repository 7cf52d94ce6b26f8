package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.synfp.api.Options;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.encoding.support.Json;

class PresetOverrideTest {
  private static final Recipe CAPACITIVE = Recipe.preset("capacitive");

  private static Recipe parseRecipe(String json) throws IOException {
    return RecipeFile.parse(json.replace('\'', '"')).recipe();
  }

  @Test
  void overridingOneBuildKeyKeepsOthers() throws IOException {
    Recipe recipe = parseRecipe("{'build': {'wear': 2}, 'preset': 'capacitive'}");

    assertThat(recipe.build()).isEqualTo(CAPACITIVE.build().with("wear", 2));
    assertThat(recipe).isEqualTo(CAPACITIVE.withBuild(Options.NONE.with("wear", 2)));
    assertThat(parseRecipe("{'build': {'wear': 2}}").build().values())
        .isEqualTo(Map.of("pairs", "0.88", "wear", "2"));
  }

  @Test
  void overridingOneGeneratorOptionKeepsPresetModel() throws IOException {
    String json = "{'preset': 'capacitive', 'generator': %s}";

    assertThat(
            parseRecipe(json.formatted("{'name': 'learned', 'options': {'device': 'cpu'}}"))
                .generator())
        .isEqualTo(CAPACITIVE.generator().with("device", "cpu"));
    assertThat(parseRecipe(json.formatted("'learned'"))).isEqualTo(CAPACITIVE);
    assertThat(parseRecipe(json.formatted("'gabor'")).generator()).isEqualTo(Step.of("gabor"));
  }

  @Test
  void perturbationOptionsAreMergedExceptApertureOutline() throws IOException {
    Recipe recipe =
        parseRecipe(
            """
            {'preset': 'desktop', 'perturbations': [
              {'name': 'physical', 'options': {'rotation': 15}},
              {'name': 'aperture', 'options': {'10': 100}},
              'paper']}
            """);

    assertThat(recipe.perturbations())
        .containsExactly(
            Recipe.preset("desktop").perturbations().get(0).with("rotation", 15),
            Step.of("aperture").with("10", 100),
            Step.of("paper"));
  }

  @Test
  void overridingOneLatentOptionKeepsOthers() {
    Options grades = Options.NONE.with("grades", "good");
    Recipe recipe =
        Recipe.preset("latent").withLatents(grades).withLatents(Options.NONE.with("overlay", 0));

    assertThat(recipe.latents()).contains(grades.with("overlay", 0));
  }

  @Test
  void serializedRecipesInheritNothing() throws IOException {
    for (String preset : Recipe.presets()) {
      Recipe expected = Recipe.preset(preset);
      assertThat(parseRecipe(Json.format(RecipeJson.toMembers(expected)))).isEqualTo(expected);
    }
  }
}
