package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Options;
import org.synfp.core.Recipe.Step;
import org.synfp.core.dataset.RecipeFile;

/** Tests the numbering of slaps and the validation of their recipes; nothing is rendered. */
class SlapRecipeTest {
  private static final Recipe SLAP = Recipe.preset("slap").withGenerator("gabor");

  private static Recipe parseRecipe(String members) throws IOException {
    return RecipeFile.parse(("{" + members + "}").replace('\'', '"')).recipe();
  }

  @Test
  void tenprintHasOneImpressionOfEveryPositionAndThePeopleOfOptical() {
    Recipe recipe = Recipe.preset("tenprint").withGenerator("gabor").withSubjects(1);
    Population population = Population.of(recipe);

    assertThat(recipe.hasSamePeopleAs(Recipe.preset("optical"))).isTrue();
    assertThat(recipe.images()).isEqualTo(13);
    assertThat(population.impressions().map(Impression::name)).hasSize(10).endsWith("1_10_1");
    assertThat(population.slaps().map(Slap::name)).containsExactly("1_13_1", "1_14_1", "1_15_1");
  }

  @Test
  void slapsAreNumberedSeparatelyFromSingleFingers() {
    CaptureProfile slap = SLAP.profiles().get(0);
    CaptureProfile plain = CaptureProfile.preset("ink").withImpressions(5);
    CaptureProfile second = slap.withName("second").withImpressions(1);
    Recipe recipe = SLAP.withProfiles(List.of(slap, plain, second));

    assertThat(recipe.impressions()).isEqualTo(5);
    assertThat(recipe.slapImpressions()).isEqualTo(3);
    assertThat(recipe.profileOf(1)).isEqualTo(plain);
    assertThat(recipe.profileOf(6)).isEqualTo(plain);
    assertThat(recipe.slapProfileOf(2)).isEqualTo(slap);
    assertThat(recipe.slapProfileOf(3)).isEqualTo(second);
    assertThat(recipe.slapProfileOf(4)).isEqualTo(second);
  }

  @Test
  void slapExistsIfRecipeListsAnyOfItsFingers() {
    List<FingerPosition> fingers = List.of(FingerPosition.RIGHT_THUMB, FingerPosition.LEFT_RING);

    assertThat(SLAP.withFingers(fingers).slapPositions())
        .containsExactly(SlapPosition.LEFT_FOUR, SlapPosition.THUMBS);
    assertThat(Recipe.preset("optical").slapPositions()).isEmpty();
  }

  @Test
  void latentsAreAddedToSlapsAsAnotherProfile() {
    Recipe recipe = SLAP.withLatents(Options.NONE);

    assertThat(recipe.slapImpressions()).isEqualTo(SLAP.slapImpressions());
    assertThat(recipe.withoutLatents()).isEqualTo(SLAP);
  }

  @Test
  void captureOfAnotherKindThanTheRecipesIsRejected() {
    Subject withSlaps = Population.of(SLAP).subject(1);
    Subject withoutSlaps = Population.of(Recipe.preset("easy").withGenerator("gabor")).subject(1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> withSlaps.finger(FingerPosition.RIGHT_INDEX).impression(1))
        .withMessageContaining("only slap profiles");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> withoutSlaps.slap(SlapPosition.THUMBS, 1))
        .withMessageContaining("no slap profile");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Reconstructor.of(SLAP))
        .withMessageContaining("not with capture 'slap'");
  }

  @Test
  void captureAndElapsedYearsAreParsed() throws IOException {
    Recipe recipe =
        parseRecipe(
            "'preset': 'slap', 'elapsed_years': 2.5,"
                + " 'capture': {'name': 'slap', 'options': {'gap': 0}}");

    assertThat(recipe.profiles())
        .containsExactly(
            CaptureProfile.preset("slap")
                .withCapture(Step.of("slap").with("gap", 0))
                .withElapsedYears(2.5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'capture': 'palm' | unknown capture 'palm'; known: plain, rolled, slap",
        "'capture': {'name': 'plain', 'options': {'gap': 1}} | has no options",
        "'capture': {'name': 'slap', 'options': {'gaps': 1}} | has no option 'gaps'",
        "'capture': {'name': 'slap', 'options': {'boxes': 'x'}} | 'rotated' or 'axis-aligned'",
        "'elapsed_years': -1 | elapsed_years must be from 0 to 80",
        "'width': 400 | a slap needs at least 1200x800",
        "'perturbations': ['aperture'] | 'aperture' models a single-finger sensor",
        "'profiles': [{'preset': 'latent', 'capture': 'slap'}] | makes latent marks",
        "'profiles': ['tenprint'] | use the profiles 'rolled' and 'slap'"
      })
  void invalidRecipeIsRejectedWithItsCause(String member, String expectedMessage) {
    String members = "'preset': 'slap', 'generator': 'gabor', " + member;

    assertThatThrownBy(() -> Population.of(parseRecipe(members)))
        .hasMessageContaining(expectedMessage);
  }
}
