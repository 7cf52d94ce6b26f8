package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.math.FloatGrid;

class SingularPointRelaxationTest {
  private static final int SIZE = 80;
  private static final Point CENTRE = new Point(40, 40);

  @Test
  void relaxationRestoresAmplitudeOnlyNearCore() {
    RidgeHeightMap heightMap = new RidgeHeightMap(SIZE, SIZE);
    heightMap.transformRegion(
        CENTRE, SIZE, SIZE, (x, y, height) -> 0.35 * Math.cos(x * Math.PI / 4));
    FloatGrid periods = FloatGrid.of(21, 21, (x, y) -> 8);

    SingularPointRelaxation.relaxRidges(
        heightMap,
        new FingerOrientationField(new FloatGrid(21, 21), List.of(CENTRE), List.of()),
        periods,
        new Chance(1));

    assertThat(measureAmplitude(heightMap, CENTRE)).isGreaterThan(0.8);
    assertThat(measureAmplitude(heightMap, new Point(16, 16))).isBetween(0.34, 0.36);
  }

  private static double measureAmplitude(RidgeHeightMap heightMap, Point centre) {
    DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
    heightMap.transformRegion(
        centre,
        4,
        4,
        (x, y, height) -> {
          heights.accept(height);
          return height;
        });
    return (heights.getMax() - heights.getMin()) / 2;
  }
}
