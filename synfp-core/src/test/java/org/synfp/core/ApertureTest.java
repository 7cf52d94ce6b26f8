package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.Contact;
import org.synfp.api.Minutia;
import org.synfp.core.Recipe.Step;

class ApertureTest {
  private static Contact createContact(Step aperture) {
    Step moved = Step.of("fixed").with("rotation", 35).with("shift", 30);
    Recipe recipe =
        Recipe.preset("easy").withSize(400, 500).withPerturbations(List.of(moved, aperture));
    return Population.of(recipe).fingers().findFirst().orElseThrow().impression(2).contact();
  }

  private static boolean isTipInAperture(Minutia minutia) {
    return minutia.x() + 2.5 * Math.cos(minutia.direction()) <= 240
        && minutia.y() - 2.5 * Math.sin(minutia.direction()) >= 190;
  }

  @Test
  void apertureEdgesAreFixedInFrameRegardlessOfPose() {
    List<Minutia> allMinutiae = createContact(Step.of("aperture")).template().minutiae();
    Contact cropped = createContact(Step.of("aperture").with("0", 40).with("90", 60));
    assertThat(cropped.template().minutiae())
        .hasSizeBetween(5, allMinutiae.size() - 5)
        .isEqualTo(allMinutiae.stream().filter(ApertureTest::isTipInAperture).toList());
    float[] pressure = cropped.pressure().toArray();
    assertThat(pressure[250 * 400 + 230]).isPositive();
    assertThat(pressure[250 * 400 + 248]).isZero();
  }

  @Test
  void apertureRejectsOptionThatIsNotAnAngle() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createContact(Step.of("aperture").with("left", 40)))
        .withMessageContaining("no option 'left'");
  }
}
