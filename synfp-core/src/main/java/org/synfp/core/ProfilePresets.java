package org.synfp.core;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Options;
import org.synfp.core.Recipe.Step;
import org.synfp.core.appearance.FittedSensor;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.parameter.CaptureTransfer;
import org.synfp.core.perturbation.SmallAreaPerturbation;

/** The named capture profiles, each defined by its overrides of the common defaults. */
final class ProfilePresets {
  static final List<String> NAMES =
      List.of(
          "optical",
          "easy",
          "hard",
          "paper",
          "ink",
          "latent",
          "capacitive",
          "desktop",
          "small-96",
          "small-160",
          "rolled",
          "slap",
          "contactless");

  private ProfilePresets() {}

  static CaptureProfile createPreset(String name) {
    CaptureProfile defaults = CaptureProfile.createDefault(name);
    return switch (name) {
      case "optical" -> defaults.withPerturbations(List.of(Step.of("physical")));
      case "easy" -> createEasy(defaults);
      case "hard" -> createHard(defaults);
      case "paper" ->
          defaults
              .withImpressions(10)
              .withSize(300, 420)
              .withPerturbations(List.of(Step.of("paper")));
      case "ink" -> createInk(defaults);
      case "latent" -> defaults.withImpressions(4).withSize(600, 600).withLatents(Options.NONE);
      case "capacitive" -> SensorPresets.createCapacitive(defaults);
      case "desktop" -> SensorPresets.createDesktop(defaults);
      case "small-96" -> createSmallArea(defaults, 96);
      case "small-160" -> createSmallArea(defaults, 160);
      case "rolled" -> createRolled(defaults);
      case "slap" -> createSlap(defaults);
      case "contactless" ->
          defaults
              .withImpressions(4)
              .withSize(440, 600)
              .withCapture(Step.of(CaptureProfile.CONTACTLESS));
      case "tenprint" ->
          throw new IllegalArgumentException(
              "'tenprint' is a preset of two profiles; use the profiles 'rolled' and 'slap'");
      case "training" ->
          throw new IllegalArgumentException(
              "'training' is a preset of several weighted profiles; use it as the recipe's preset");
      default ->
          throw new IllegalArgumentException(
              "unknown profile '"
                  + name
                  + "'; known: "
                  + String.join(", ", NAMES)
                  + ", or a model file");
    };
  }

  /** Fingers placed flat and accurately on a clean sensor. */
  private static CaptureProfile createEasy(CaptureProfile defaults) {
    Step physical =
        Step.of("physical")
            .with("aim-y", 0)
            .with("shift", 8)
            .with("roll", 6)
            .with("pitch", 6)
            .with("tilt", 0)
            .with("area", 1.15)
            .with("stretch", 3)
            .with("pressure", 0.04)
            .with("moisture", 0.05)
            .with("soil", 0)
            .with("sweat", 0.05)
            .with("type-change", 0)
            .with("carelessness", 0.1);
    return defaults.withPerturbations(List.of(physical));
  }

  /** Fingers that are too dry or too wet, with large variation in placement. */
  private static CaptureProfile createHard(CaptureProfile defaults) {
    Step physical =
        Step.of("physical")
            .with("shift", 26)
            .with("rotation", 9)
            .with("roll", 29)
            .with("pitch", 38)
            .with("area", 0.7)
            .with("area-spread", 0.2)
            .with("stretch", 13)
            .with("pressure", 0.22)
            .with("moisture", 0.34)
            .with("soil", 0.015)
            .with("sweat", 0.4)
            .with("persistence", 0.4)
            .with("type-change", 0.2);
    return defaults.withPerturbations(List.of(physical));
  }

  /** The sensor of {@code optical}, reduced to a square that each touch covers. */
  private static CaptureProfile createSmallArea(CaptureProfile defaults, int side) {
    Step placement = Step.of(SmallAreaPerturbation.NAME).with("side", side);
    return defaults
        .withImpressions(16)
        .withSize(side, side)
        .withPerturbations(List.of(Step.of("physical"), placement));
  }

  /** The capture sets the placement and the pressure, so only the skin's condition varies. */
  private static CaptureProfile createRolled(CaptureProfile defaults) {
    return defaults
        .withImpressions(2)
        .withSize(800, 750)
        .withCapture(Step.of(CaptureProfile.ROLLED))
        .withPerturbations(
            List.of(Step.of("condition").with("carelessness", 0.4).with("moisture", 0.3)));
  }

  /** Four fingers that lie flat, so that each rolls and pitches less than a single one. */
  private static CaptureProfile createSlap(CaptureProfile defaults) {
    Step physical = Step.of("physical").with("roll", 8).with("pitch", 9).with("tilt", 10);
    return defaults
        .withImpressions(2)
        .withSize(1600, 1500)
        .withCapture(Step.of(CaptureProfile.SLAP))
        .withPerturbations(List.of(physical));
  }

  /** One operator-assisted inked print of the whole pad. */
  private static CaptureProfile createInk(CaptureProfile defaults) {
    Step physical =
        Step.of("physical")
            .with("aim-y", 0)
            .with("shift", 5)
            .with("roll", 3)
            .with("pitch", 3)
            .with("area", 1.5)
            .with("stretch", 5)
            .with("pressure", 0.08)
            .with("moisture", 0.12)
            .with("soil", 0.005)
            .with("carelessness", 0.1);
    return defaults
        .withImpressions(1)
        .withPerturbations(List.of(physical))
        .withGenerator(Step.of("ink"));
  }

  /** The build that was fitted with the model becomes part of the capture, not of the people. */
  static CaptureProfile createFromModel(Path modelFile) throws IOException {
    Optional<FittedSensor> fitted = TextureModel.load(modelFile).getFittedSensor();
    String name =
        MoreFiles.getNameWithoutExtension(modelFile)
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    CaptureProfile profile =
        createPreset("optical")
            .withName(name.isEmpty() ? "model" : name.substring(0, Math.min(name.length(), 64)))
            .withGenerator(Step.of(TextureModel.KIND).with("model", modelFile.toString()));
    if (fitted.isEmpty()) {
      return profile;
    }
    FittedSensor sensor = fitted.get();
    List<Step> steps = new ArrayList<>();
    steps.add(
        new Step(
            "physical", CaptureTransfer.computePhysicalOptions(sensor.build(), sensor.physical())));
    if (!sensor.aperture().values().isEmpty()) {
      steps.add(new Step("aperture", sensor.aperture()));
    }
    return profile.withSize(sensor.width(), sensor.height()).withPerturbations(steps);
  }
}
