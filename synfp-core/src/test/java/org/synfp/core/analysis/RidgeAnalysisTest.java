package org.synfp.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;

class RidgeAnalysisTest {
  private static final int IMAGE_SIZE = 200;

  @ParameterizedTest
  @CsvSource({"10,8", "60,9.5", "135,11"})
  void measuresAngleAndPeriodOfParallelRidges(double degrees, double period) {
    double angle = Math.toRadians(degrees);
    RidgeAnalysis analysis =
        RidgeAnalysis.of(
            renderRidgeDisc((x, y) -> (x * Math.sin(angle) + y * Math.cos(angle)) / period));
    int centreIndex = IMAGE_SIZE / 2 * (IMAGE_SIZE + 1);
    assertThat((double) analysis.computeOrientation().toArray()[centreIndex])
        .isCloseTo(angle, within(0.04));
    assertThat(analysis.computeMeanPeriod()).isCloseTo(period, within(0.4));
    assertThat(analysis.computeMask().toArray()[centreIndex]).isEqualTo(1);
    assertThat(analysis.computeMask().toArray()[IMAGE_SIZE * 10 + 10]).isEqualTo(0);
    assertThat(analysis.detectCores()).isEmpty();
  }

  @Test
  void detectsOneCoreInLoopPattern() {
    RidgeAnalysis analysis =
        RidgeAnalysis.of(renderRidgeDisc((x, y) -> Math.hypot(x, Math.min(0, y)) / 9));
    assertThat(analysis.detectCores())
        .singleElement()
        .matches(core -> core.distance(new Point(100, 100)) < 12);
    assertThat(analysis.detectDeltas()).isEmpty();
  }

  @Test
  void blankImageHasNoForeground() {
    RidgeAnalysis analysis = RidgeAnalysis.of(renderRidgeDisc((x, y) -> 0.5));
    assertThat(analysis.computeMask().toArray()).containsOnly(0);
    assertThat(analysis.computeMeanPeriod()).isNaN();
  }

  /**
   * Renders a disc of ridges on a white background. {@code phase} maps an offset from the centre to
   * a phase in periods.
   */
  private static GreyImage renderRidgeDisc(DoubleBinaryOperator phase) {
    byte[] pixels = new byte[IMAGE_SIZE * IMAGE_SIZE];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % IMAGE_SIZE - IMAGE_SIZE / 2;
      int y = i / IMAGE_SIZE - IMAGE_SIZE / 2;
      double wave = Math.hypot(x, y) < 85 ? Math.cos(2 * Math.PI * phase.applyAsDouble(x, y)) : -1;
      pixels[i] = (byte) (165 - 90 * wave);
    }
    return GreyImage.of(IMAGE_SIZE, IMAGE_SIZE, pixels);
  }
}
