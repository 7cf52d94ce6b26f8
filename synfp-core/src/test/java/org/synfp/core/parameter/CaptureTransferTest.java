package org.synfp.core.parameter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.synfp.api.Options;

class CaptureTransferTest {
  @Test
  void padSizeBecomesContactSizeAndWearBecomesSoil() {
    Options physical =
        CaptureTransfer.computePhysicalOptions(
            Options.NONE.with("width", 0.8).with("height", 0.9).with("wear", 3),
            Options.NONE.with("contact-height", 0.5).with("soil", 0.1).with("shift", 7));

    assertThat(physical.values())
        .containsEntry("contact-width", "0.8")
        .containsEntry("contact-height", "0.45")
        .containsEntry("shift", "7");
    assertThat(RecipeParameter.SOIL.getValue(physical)).isGreaterThan(0.1);
  }

  @Test
  void standardWearKeepsSoil() {
    Options physical =
        CaptureTransfer.computePhysicalOptions(
            Options.NONE.with("wear", CaptureTransfer.STANDARD_WEAR),
            Options.NONE.with("soil", 0.01));

    assertThat(physical.values()).containsEntry("soil", "0.01");
  }

  @Test
  void resultsAreClampedToParameterRanges() {
    Options physical =
        CaptureTransfer.computePhysicalOptions(
            Options.NONE.with("width", 1.6).with("wear", 0),
            Options.NONE.with("contact-width", 2).with("soil", 0));

    assertThat(physical.values()).containsEntry("contact-width", "2").containsEntry("soil", "0");
  }
}
