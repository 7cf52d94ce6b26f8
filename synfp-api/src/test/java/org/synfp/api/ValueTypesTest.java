package org.synfp.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTypesTest {
  @Property(seed = "1", tries = 200)
  void minutiaNormalizesDirection(@ForAll @DoubleRange(min = -100, max = 100) double angle) {
    double direction = Minutia.of(0, 0, angle, Minutia.Type.ENDING).direction();
    assertThat(direction).isGreaterThanOrEqualTo(0).isLessThan(2 * Math.PI);
    assertThat(Math.cos(direction - angle)).isCloseTo(1, within(1e-12));
  }

  @Test
  void tinyNegativeDirectionNormalizesToZero() {
    assertThat(Minutia.of(1, 2, -1e-300, Minutia.Type.OTHER))
        .isEqualTo(Minutia.of(1, 2, 0, Minutia.Type.OTHER));
  }

  @Test
  void minutiaRejectsNonFiniteCoordinate() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Minutia.of(Double.NaN, 0, 0, Minutia.Type.ENDING));
  }

  @Test
  void imageCopiesPixelArrays() {
    byte[] pixels = {1, 2, 3, (byte) 200};
    GreyImage image = GreyImage.of(2, 2, pixels);
    pixels[3] = 0;
    image.pixels()[3] = 0;
    assertThat(image.get(1, 1)).isEqualTo(200);
  }

  @Test
  void imageRejectsPixelArrayOfWrongLength() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GreyImage.of(65_536, 65_536, new byte[0]))
        .withMessageContaining("65536x65536");
  }

  @Test
  void templateCopiesMinutiaList() {
    List<Minutia> minutiae = new ArrayList<>(List.of(Minutia.of(1, 2, 3, Minutia.Type.ENDING)));
    Template template = Template.of(10, 10, minutiae);
    minutiae.clear();
    assertThat(template.minutiae()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "1,5", "", "11", "-0.1", "2d"})
  void invalidNumericOptionErrorNamesOptionAndValue(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.NONE.with("shift", text).number("shift", 1, 0, 10))
        .withMessage("option 'shift' must be a number from 0 to 10, not '" + text + "'");
  }

  @Test
  void unknownOptionErrorListsKnownOptions() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.NONE.with("shfit", 1).allowOnly(() -> "mine", "shift", "cut"))
        .withMessage("'mine' has no option 'shfit'; known: shift, cut");
  }
}
