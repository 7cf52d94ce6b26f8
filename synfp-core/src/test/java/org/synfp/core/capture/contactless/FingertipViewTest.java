package org.synfp.core.capture.contactless;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Point;

class FingertipViewTest {
  private static final Point PAD_RADII = new Point(140, 234);

  @Property(tries = 300, seed = "16")
  void mappingsAreInverseOnTheVisibleSkin(
      @ForAll @DoubleRange(min = -1, max = 1) double roll,
      @ForAll @DoubleRange(min = -0.3, max = 0.3) double pitch,
      @ForAll @DoubleRange(min = -130, max = 130) double x,
      @ForAll @DoubleRange(min = -200, max = 280) double y) {
    FingertipView view = new FingertipView(PAD_RADII, roll, pitch, 1500, 1.05);
    Assume.that(view.castRay(x, y).inset() > 0.1);
    Point expected = new Point(x, y);

    assertThat(view.toImage(view.toSurface(expected)).distance(expected)).isLessThan(0.1);
  }

  @Test
  void sidesAreForeshortenedAndTheFarSideIsOutsideTheSilhouette() {
    FingertipView view = new FingertipView(PAD_RADII, 0, 0, 1e7, 1);
    double radius = view.getRadius();

    assertThat(view.toImage(new Point(radius * Math.PI / 6, 0)).x())
        .isCloseTo(radius / 2, within(0.1));
    Point hidden = view.toImage(new Point(radius * 2.2, 0));
    assertThat(view.castRay(hidden.x(), hidden.y()).inset()).isNegative();
  }
}
