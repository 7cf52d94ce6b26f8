package org.synfp.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;

class FastTrigonometryTest {
  @Property(seed = "1")
  void sinAndCosMatchJdkWithinTolerance(@ForAll @DoubleRange(min = -500, max = 500) double angle) {
    assertThat(FastTrigonometry.sin(angle)).isCloseTo(Math.sin(angle), within(1e-4));
    assertThat(FastTrigonometry.cos(angle)).isCloseTo(Math.cos(angle), within(1e-4));
  }

  @Property(seed = "2")
  void atan2MatchesJdkWithinTolerance(
      @ForAll @DoubleRange(min = -50, max = 50) double x,
      @ForAll @DoubleRange(min = -50, max = 50) double y) {
    assertThat(FastTrigonometry.wrap(FastTrigonometry.atan2(y, x) - Math.atan2(y, x)))
        .isCloseTo(0, within(1e-4));
  }

  @Property(seed = "3")
  void orientationIsHalfOfVectorAngle(
      @ForAll @DoubleRange(min = -50, max = 50) double x,
      @ForAll @DoubleRange(min = -50, max = 50) double y) {
    Assume.that(x != 0 || y != 0);
    float[] values = {(float) x};

    FastTrigonometry.convertToOrientations(values, new float[] {(float) y});

    assertThat((double) values[0]).isNotNegative().isLessThan(Math.PI);
    assertThat(FastTrigonometry.wrap(2 * values[0] - Math.atan2(y, x)) / 2)
        .isCloseTo(0, within(1e-3));
  }
}
