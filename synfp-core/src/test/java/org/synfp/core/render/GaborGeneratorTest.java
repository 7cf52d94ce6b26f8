package org.synfp.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.math.LazyScalarField;

class GaborGeneratorTest {
  private static final int SIZE = 100;
  private static final int PERIOD = 10;

  /** Returns the mean grey level of the valleys of vertical ridges, minus that of their crests. */
  private static double measureContrast(double pressure, double moisture) {
    Contact contact =
        new Contact(
            LazyScalarField.of(SIZE, SIZE, (x, y) -> Math.cos(2 * Math.PI * x / PERIOD)),
            LazyScalarField.of(SIZE, SIZE, (x, y) -> pressure),
            LazyScalarField.of(SIZE, SIZE, (x, y) -> moisture),
            List.of(),
            1,
            Template.of(SIZE, SIZE, List.of()));
    GreyImage image = new GaborGenerator().render(contact, new Chance(1));
    return IntStream.range(0, SIZE)
        .map(y -> image.get(PERIOD / 2, y) - image.get(0, y))
        .average()
        .orElseThrow();
  }

  @Test
  void wetHeavyTouchNarrowsValleysButDoesNotCloseThem() {
    assertThat(measureContrast(1.7, 0.8)).isBetween(80.0, measureContrast(1, 0));
  }
}
