package org.synfp.core.calibration;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.appearance.FittedSensor;
import org.synfp.core.appearance.TextureModel;

/** Converts between a {@link FittedSensor} and a recipe. */
public final class FittedRecipes {
  private static final String PHYSICAL = "physical";

  private FittedRecipes() {}

  /** Returns the recipe of the subjects that {@code model} was fitted to, or else the default. */
  public static Recipe createRecipe(TextureModel model) {
    return model
        .getFittedSensor()
        .map(FittedRecipes::createRecipe)
        .orElseGet(FittedRecipes::getDefaultRecipe);
  }

  private static Recipe createRecipe(FittedSensor sensor) {
    Recipe subjects = getDefaultRecipe().withoutBuild().withBuild(sensor.build());
    return applyFrame(
        sensor, subjects.withPerturbations(List.of(new Step(PHYSICAL, sensor.physical()))));
  }

  /** Returns the recipe from which a fit starts. */
  public static Recipe getDefaultRecipe() {
    return Recipe.preset(TextureModel.DEFAULT_PRESET);
  }

  /**
   * Returns {@code recipe} with the frame size and the aperture of {@code sensor}. Rolled prints
   * and slaps keep their own, since no single-finger sensor could hold them.
   */
  public static Recipe applyFrame(FittedSensor sensor, Recipe recipe) {
    return recipe.withProfiles(
        recipe.profiles().stream()
            .map(
                profile ->
                    profile.capture().name().equals(CaptureProfile.PLAIN)
                        ? applyFrame(sensor, profile)
                        : profile)
            .toList());
  }

  private static CaptureProfile applyFrame(FittedSensor sensor, CaptureProfile profile) {
    CaptureProfile resized = profile.withSize(sensor.width(), sensor.height());
    if (profile.latents().isPresent()) {
      return resized;
    }
    List<Step> steps = new ArrayList<>(profile.perturbations());
    steps.removeIf(step -> step.name().equals(ApertureDetector.NAME));
    if (!sensor.aperture().values().isEmpty()) {
      steps.add(new Step(ApertureDetector.NAME, sensor.aperture()));
    }
    return resized.withPerturbations(steps);
  }

  /** Returns the values of {@code recipe} that a model stores. */
  public static FittedSensor toFittedSensor(Recipe recipe, boolean mated) {
    return new FittedSensor(
        recipe.width(),
        recipe.height(),
        recipe.build(),
        getOptions(recipe, PHYSICAL),
        getOptions(recipe, ApertureDetector.NAME),
        mated);
  }

  private static Options getOptions(Recipe recipe, String perturbationName) {
    return recipe.perturbations().stream()
        .filter(step -> step.name().equals(perturbationName))
        .map(Step::options)
        .findFirst()
        .orElse(Options.NONE);
  }
}
