package org.synfp.core;

import java.util.List;
import org.synfp.core.Recipe.Step;

/**
 * Presets of real sensors. They have the subjects of {@code optical}, and differ only in the
 * capture.
 *
 * <p>The {@code physical} options are those of the bundled models, with the fitted size of the pad
 * converted to that of the contact region.
 */
final class SensorPresets {
  private SensorPresets() {}

  /** A small capacitive sensor. */
  static CaptureProfile createCapacitive(CaptureProfile defaults) {
    Step physical =
        Step.of("physical")
            .with("aim-x", -6.42)
            .with("aim-y", -21.6)
            .with("area-spread", 0.026)
            .with("carelessness", 0.642)
            .with("contact-height", 0.885)
            .with("contact-width", 0.928)
            .with("moisture", 0.361)
            .with("persistence", 0.601)
            .with("pitch", 29.8)
            .with("roll", 18.9)
            .with("rotation", 1.4)
            .with("shift", 16.9)
            .with("soil", 0.00155)
            .with("stretch", 4.97)
            .with("sweat", 0.258)
            .with("tilt", 20.6)
            .with("type-change", 0.0105);
    return defaults
        .withSize(256, 364)
        .withPerturbations(List.of(physical))
        .withGenerator(Step.of("learned").with("model", "bundled:capacitive"));
  }

  /** A desktop optical sensor with a tapered aperture. */
  static CaptureProfile createDesktop(CaptureProfile defaults) {
    Step physical =
        Step.of("physical")
            .with("aim-x", -6.54)
            .with("aim-y", -50.2)
            .with("area-spread", 0)
            .with("carelessness", 0.785)
            .with("contact-height", 0.919)
            .with("contact-width", 0.902)
            .with("moisture", 0.377)
            .with("persistence", 0.884)
            .with("pitch", 19.9)
            .with("roll", 14.2)
            .with("rotation", 2.06)
            .with("shift", 22.4)
            .with("soil", 0.00764)
            .with("stretch", 4.39)
            .with("sweat", 0.0254)
            .with("tilt", 36)
            .with("type-change", 0.11);
    Step aperture = Step.of("aperture").with("174", 145).with("6", 140);
    return defaults
        .withSize(326, 357)
        .withPerturbations(List.of(physical, aperture))
        .withGenerator(Step.of("learned").with("model", "bundled:desktop"));
  }
}
