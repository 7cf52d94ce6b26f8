package org.synfp.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.parameter.RecipeParameter;
import org.synfp.encoding.ProgressListener;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class RecipeCalibratorTest {
  /** Extracts no minutiae and compares nothing, so only pixel-based statistics are available. */
  private static final class StubExtractorAndMatcher
      implements Extractor, Matcher.OfMinutiae<Template> {
    @Override
    public String name() {
      return "blind";
    }

    @Override
    public Template extract(GreyImage image) {
      return Template.of(image.width(), image.height(), List.of());
    }

    @Override
    public Template enrol(Template template) {
      throw new IllegalArgumentException("the template has no minutiae");
    }

    @Override
    public double compare(Template probe, Template candidate) {
      throw new AssertionError("there are no mates to compare");
    }

    @Override
    public StubExtractorAndMatcher with(Options options) {
      return this;
    }
  }

  private static final StubExtractorAndMatcher STUB = new StubExtractorAndMatcher();
  private static final Recipe INITIAL_RECIPE = Recipe.preset("optical").withGenerator("gabor");

  @Test
  void fitRecoversKnownParametersAndKeepsMatedPairParameters() {
    Recipe trueRecipe =
        INITIAL_RECIPE
            .withSize(280, 200)
            .withSubjects(24)
            .withFingers(1)
            .withImpressions(1)
            .withBuild(Options.NONE.with("period", 1.2).with("width", 0.65))
            .withPerturbations(List.of(Step.of("physical").with("aim-x", -25)));
    List<List<GreyImage>> prints =
        Population.of(trueRecipe).impressions().map(print -> List.of(print.image())).toList();

    Recipe fitted =
        RecipeCalibrator.fit(prints, INITIAL_RECIPE, STUB, STUB, 2, ProgressListener.NONE);

    Options physical = fitted.perturbations().get(0).options();
    assertThat(List.of(fitted.width(), fitted.height())).containsExactly(280, 200);
    assertThat(RecipeParameter.PERIOD.getValue(fitted.build())).isCloseTo(1.2, within(0.08));
    assertThat(RecipeParameter.WIDTH.getValue(fitted.build())).isCloseTo(0.65, within(0.08));
    assertThat(RecipeParameter.AIM_X.getValue(physical)).isCloseTo(-25, within(12.0));
    assertThat(RecipeParameter.STRETCH.getValue(physical))
        .isEqualTo(RecipeParameter.STRETCH.getValue(Options.NONE));
  }

  @Test
  void measurementRejectsMatcherThatEnrolsNoMates() {
    Recipe recipe =
        INITIAL_RECIPE.withSize(128, 128).withSubjects(1).withFingers(1).withImpressions(8);
    List<List<GreyImage>> mates =
        List.of(Population.of(recipe).impressions().map(Impression::image).toList());
    CalibrationMatchers matchers = CalibrationMatchers.of(MatcherProvider.ofShared(STUB));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RecipeCalibrator.measurePrints(mates, matchers, STUB, 1))
        .withMessageStartingWith("a matcher scored fewer than 8 mated pairs");
  }

  @Test
  void fitRejectsBlankImages() {
    List<List<GreyImage>> blankImages =
        Collections.nCopies(10, List.of(GreyImage.of(100, 100, new byte[10_000])));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                RecipeCalibrator.fit(
                    blankImages, INITIAL_RECIPE, STUB, STUB, 2, ProgressListener.NONE))
        .withMessage("calibration requires at least 8 images with a detectable print");
  }
}
