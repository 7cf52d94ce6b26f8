package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.core.FingerPosition.LEFT_INDEX;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.Recipe.Step;
import org.synfp.core.parameter.RecipeParameter;

class PopulationTest {
  private static final Recipe SMALL_RECIPE =
      Recipe.preset("optical").withSubjects(3).withImpressions(2);

  @Test
  void randomAccessPrintEqualsStreamedPrint() {
    List<GreyImage> images =
        Population.of(SMALL_RECIPE).impressions().parallel().map(Impression::image).toList();
    assertThat(images).hasSize(12).doesNotHaveDuplicates();
    assertThat(Population.of(SMALL_RECIPE).subject(2).finger(LEFT_INDEX).impression(2).image())
        .isEqualTo(images.get(7));
  }

  @Test
  void printsAreIndependentOfRecipeCounts() {
    Recipe larger = SMALL_RECIPE.withSubjects(5000).withFingers(10).withImpressions(30);
    assertThat(getFirstImpression(larger).image())
        .isEqualTo(getFirstImpression(SMALL_RECIPE).image());
  }

  @Test
  void differentSeedProducesDifferentSubjects() {
    assertThat(getFirstImpression(SMALL_RECIPE.withSeed(2)).truth().template().minutiae())
        .doesNotContainAnyElementsOf(
            getFirstImpression(SMALL_RECIPE).truth().template().minutiae());
  }

  @Test
  void impressionStreamIsLazy() {
    Population largestPopulation = Population.of(SMALL_RECIPE.withSubjects(Recipe.MAX_SUBJECTS));
    assertThat(largestPopulation.impressions().limit(5).map(Impression::name))
        .containsExactly("1_2_1", "1_2_2", "1_7_1", "1_7_2", "2_2_1");
  }

  @Property(seed = "1", tries = 40)
  void parametersAtTheirLimitsProduceValidPrint(
      @ForAll long seed,
      @ForAll FingerPosition position,
      @ForAll @IntRange(min = Recipe.MIN_SIDE, max = 500) int side) {
    Chance random = new Chance(seed);
    Options build = Options.NONE;
    Step physical = Step.of("physical");
    for (RecipeParameter parameter : RecipeParameter.values()) {
      double limit = random.uniform() < 0.5 ? parameter.min : parameter.max;
      if (parameter.group == RecipeParameter.Group.BUILD) {
        build = build.with(parameter.key(), limit);
      } else if (random.uniform() < 0.5) {
        physical = physical.with(parameter.key(), limit);
      }
    }
    Recipe recipe =
        SMALL_RECIPE
            .withSeed(seed)
            .withSize(side, 564 - side)
            .withBuild(build)
            .withPerturbations(List.of(physical));
    Impression print = Population.of(recipe).subject(1).finger(position).impression(1);
    assertThat(print.image().pixels()).hasSize(side * (564 - side));
    assertThat(print.truth().template().minutiae())
        .allMatch(minutia -> print.truth().mask().get((int) minutia.x(), (int) minutia.y()) == 255);
  }

  @Test
  void invalidOptionsAreRejectedBeforeGeneration() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Recipe.preset("optic"))
        .withMessageContaining("optical, easy, hard");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SMALL_RECIPE.withBuild(Options.NONE.with("stretch", 1)))
        .withMessageStartingWith("'build' has no option 'stretch'; known: width");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SMALL_RECIPE.withBuild(Options.NONE.with("period", 9)))
        .withMessageContaining("'period' must be a number from");
    Recipe misspelt = SMALL_RECIPE.withPerturbations(List.of(Step.of("physical").with("wear", 1)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Population.of(misspelt))
        .withMessageStartingWith("'physical' has no option 'wear'");
  }

  private static Impression getFirstImpression(Recipe recipe) {
    return Population.of(recipe).subject(1).finger(RIGHT_INDEX).impression(1);
  }
}
