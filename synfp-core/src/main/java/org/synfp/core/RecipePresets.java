package org.synfp.core;

import java.util.List;
import org.synfp.api.Options;
import org.synfp.core.parameter.CaptureTransfer;

/** The named recipes: a population and the capture profile of the same name. */
final class RecipePresets {
  static final List<String> NAMES =
      List.of(
          "optical",
          "easy",
          "hard",
          "paper",
          "latent",
          "capacitive",
          "desktop",
          "small-96",
          "small-160",
          "rolled",
          "slap",
          "tenprint",
          "contactless",
          "training");

  /** The people of all sensor presets. Those that the default was fitted to have fewer minutiae. */
  private static final Options SENSOR_BUILD =
      Options.NONE.with("pairs", 0.88).with("wear", CaptureTransfer.STANDARD_WEAR);

  private RecipePresets() {}

  static Recipe createPreset(String name) {
    return switch (name) {
      case "optical", "capacitive", "desktop", "small-96", "small-160", "rolled", "contactless" ->
          createRecipe(name).withBuild(SENSOR_BUILD);
      case "slap" -> createRecipe(name).withBuild(SENSOR_BUILD).withFingers(10);
      case "tenprint" ->
          createPreset("slap")
              .withProfiles(List.of(CaptureProfile.preset("rolled"), CaptureProfile.preset("slap")))
              .withImpressions(1);
      case "latent" ->
          createPreset("rolled")
              .withProfiles(List.of(createInkedReference(), CaptureProfile.preset(name)));
      case "training" ->
          createPreset("optical")
              .withBuild(Options.NONE.with("variety", 2).with("wear", 5))
              .withProfiles(TrainingProfiles.createProfiles())
              .withImpressions(4);
      case "easy" -> createRecipe(name).withBuild(Options.NONE.with("wear", 0).with("pairs", 1.5));
      case "hard" -> createRecipe(name).withBuild(Options.NONE.with("wear", 3.5));
      case "paper" -> createRecipe(name).withSubjects(500).withFingers(8).withPatterns("paper");
      default ->
          throw new IllegalArgumentException(
              "unknown preset '" + name + "'; known: " + String.join(", ", NAMES));
    };
  }

  private static CaptureProfile createInkedReference() {
    return CaptureProfile.preset("rolled").withImpressions(1).withGenerator(Recipe.Step.of("ink"));
  }

  private static Recipe createRecipe(String profileName) {
    return Recipe.createDefault(CaptureProfile.preset(profileName));
  }
}
