package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

class SkinDefectTest {
  private static final int SIZE = 160;
  private static final Point CENTRE = new Point(80, 80);
  private static final LinearDefect WEDGE = new LinearDefect(CENTRE, 1, 0, 60, 4, 0, 2, 0.8);

  @Test
  void creaseIsWedgeAtValleyLevel() {
    FloatGrid heights = applyToRidges(WEDGE);
    assertThat(countValleyPixels(heights, 112)).isBetween(7L, 14L);
    assertThat(countValleyPixels(heights, 48)).isBetween(1L, 4L);
    assertThat(countValleyPixels(heights, 144)).isZero();
  }

  @Test
  void creaseOccludesOnlyMinutiaeWithinIt() {
    assertThat(WEDGE.occludesMinutia(Minutia.of(112, 83, 0, Minutia.Type.ENDING))).isTrue();
    assertThat(WEDGE.occludesMinutia(Minutia.of(48, 86, 0, Minutia.Type.ENDING))).isFalse();
    assertThat(WEDGE.occludesMinutia(Minutia.of(150, 80, 0, Minutia.Type.ENDING))).isFalse();
  }

  @Test
  void wornPatchLowersRidgesAndKeepsValleys() {
    FloatGrid heights =
        applyToRidges(
            new AreaDefect(CENTRE, new Point(60, 60), 0.4, new SmoothNoise(25, new Chance(1))));
    double minRidgeHeight = 1;
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x += 8) {
        minRidgeHeight = Math.min(minRidgeHeight, heights.at(x, y));
        assertThat(heights.at(x + 4, y)).isLessThan(-0.98f);
      }
    }
    assertThat(minRidgeHeight).isCloseTo(0.2, within(0.02));
  }

  @Test
  void scarRotatesCrossingRidgesInOppositeDirections() {
    int nodeCount = FloatGrid.countNodes(SIZE, MasterPrint.STEP);
    FloatGrid orientations = FloatGrid.of(nodeCount, nodeCount, (x, y) -> Math.PI / 2);
    new Scar(WEDGE, 0.8, 0).puckerOrientations(orientations);
    assertThat(orientations.at(20, 21) - Math.PI / 2).isGreaterThan(0.5);
    assertThat(orientations.at(20, 19) - Math.PI / 2).isLessThan(-0.5);
    assertThat(orientations.at(20, 30)).isEqualTo((float) (Math.PI / 2));
  }

  /** Applies {@code defect} to vertical ridges that are centred on every eighth column. */
  private static FloatGrid applyToRidges(SkinDefect defect) {
    RidgeHeightMap heightMap = new RidgeHeightMap(SIZE, SIZE);
    heightMap.transformRegion(CENTRE, SIZE, SIZE, (x, y, height) -> Math.cos(x * Math.PI / 4));
    defect.applyTo(heightMap);
    FloatGrid heights = new FloatGrid(SIZE, SIZE);
    heightMap.transformRegion(
        CENTRE,
        SIZE,
        SIZE,
        (x, y, height) -> {
          heights.values[y * SIZE + x] = (float) height;
          return height;
        });
    return heights;
  }

  private static long countValleyPixels(FloatGrid heights, int column) {
    return IntStream.range(0, SIZE).filter(y -> heights.at(column, y) < -0.95).count();
  }
}
