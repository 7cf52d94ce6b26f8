package org.synfp.eval.segmentation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Point;
import org.synfp.core.SegmentBox;

class BoxComparisonTest {
  @ParameterizedTest
  @CsvSource({"LEFT,-32,64", "RIGHT,-32,64", "TOP,-64,64", "BOTTOM,-64,128"})
  void toleranceIsInclusiveAtAnyRotationAndResolution(BoxSide side, int minError, int maxError) {
    for (int error : List.of(minError - 1, minError, maxError, maxError + 1)) {
      for (int ppi : List.of(500, 1000)) {
        double rotation = ppi == 500 ? 0 : 0.4;
        BoxComparison comparison =
            BoxComparison.of(
                createBox(side, 0, rotation, ppi), createBox(side, error, rotation, ppi), ppi);
        boolean isExpectedCorrect = error >= minError && error <= maxError;
        assertThat(comparison.getError(side)).isCloseTo(error, within(1e-6));
        assertThat(comparison.isCorrect()).isEqualTo(isExpectedCorrect);
        assertThat(comparison.isCorrectIgnoringBottom())
            .isEqualTo(isExpectedCorrect || side == BoxSide.BOTTOM);
      }
    }
  }

  @Test
  void clockwiseCornersGiveSameResult() {
    SegmentBox box = createBox(BoxSide.TOP, 0, -0.3, 500);
    SegmentBox clockwise =
        new SegmentBox(box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft());
    assertThat(BoxComparison.of(box, clockwise, 500)).isEqualTo(BoxComparison.of(box, box, 500));
  }

  @Test
  void boxContainsCentreUntilSidePassesIt() {
    SegmentBox truth = createBox(BoxSide.LEFT, 0, 0.2, 500);
    assertThat(
            BoxComparison.of(truth, createBox(BoxSide.LEFT, -149, 0.2, 500), 500).containsCentre())
        .isTrue();
    assertThat(
            BoxComparison.of(truth, createBox(BoxSide.LEFT, -151, 0.2, 500), 500).containsCentre())
        .isFalse();
  }

  /** Returns a box of 300x500 pixels at 500 ppi, with {@code side} moved out by {@code error}. */
  private static SegmentBox createBox(BoxSide side, int error, double rotation, int ppi) {
    int left = 400 - (side == BoxSide.LEFT ? error : 0);
    int right = 700 + (side == BoxSide.RIGHT ? error : 0);
    int top = 200 - (side == BoxSide.TOP ? error : 0);
    int bottom = 700 + (side == BoxSide.BOTTOM ? error : 0);
    double cos = Math.cos(rotation) * ppi / 500;
    double sin = Math.sin(rotation) * ppi / 500;
    return SegmentBox.of(
        Stream.of(
                new Point(left, top),
                new Point(right, top),
                new Point(left, bottom),
                new Point(right, bottom))
            .map(p -> new Point(cos * p.x() + sin * p.y(), cos * p.y() - sin * p.x()))
            .toList());
  }
}
