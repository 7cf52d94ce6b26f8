package org.synfp.core;

import java.util.List;
import org.synfp.api.Options;
import org.synfp.core.Recipe.Step;

/** The weighted profiles of the {@code training} preset. */
final class TrainingProfiles {
  private TrainingProfiles() {}

  /** The weights are percentages. */
  static List<CaptureProfile> createProfiles() {
    // Without their colour, light ridges could not be told from the valleys of other profiles.
    Options darkRidges =
        Options.NONE
            .with("developments", "black-powder,ninhydrin")
            .with("surfaces", "paper,print,lines,wood");
    return List.of(
        CaptureProfile.preset("optical").withWeight(5),
        CaptureProfile.preset("desktop").withWeight(5),
        CaptureProfile.preset("capacitive").withWeight(5),
        CaptureProfile.preset("easy").withWeight(2),
        CaptureProfile.preset("hard").withWeight(5),
        createDryToWet("gabor").withWeight(4),
        createDryToWet("random-sensor").withWeight(60),
        CaptureProfile.preset("ink").withWeight(4),
        CaptureProfile.preset("rolled").withWeight(3),
        CaptureProfile.preset("latent").withLatents(darkRidges).withWeight(4),
        CaptureProfile.preset("contactless").withWeight(3));
  }

  /** Careless touches, whose pressure and moisture vary widely between mates. */
  private static CaptureProfile createDryToWet(String generator) {
    Step physical =
        Step.of("physical")
            .with("aim-y", 0)
            .with("rotation", 15)
            .with("roll", 20)
            .with("pitch", 28)
            .with("area", 0.8)
            .with("area-spread", 0.25)
            .with("stretch", 11)
            .with("pressure", 0.25)
            .with("moisture", 0.45)
            .with("soil", 0.01)
            .with("sweat", 0.3)
            .with("persistence", 0.2);
    return CaptureProfile.createDefault(generator)
        .withSize(352, 416)
        .withPerturbations(List.of(physical))
        .withGenerator(Step.of(generator));
  }
}
