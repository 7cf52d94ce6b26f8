package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.SkinSurface.BatchSampler;

class SkinSurfaceTest {
  @Property(seed = "1", tries = 300)
  void samplerInterpolatesInsideAndReturnsValleyHeightOutside(
      @ForAll
          @IntRange(min = -2 * BatchSampler.FIXED_POINT_ONE, max = 8 * BatchSampler.FIXED_POINT_ONE)
          int x,
      @ForAll
          @IntRange(min = -2 * BatchSampler.FIXED_POINT_ONE, max = 6 * BatchSampler.FIXED_POINT_ONE)
          int y) {
    Chance random = new Chance(1);
    FloatGrid heights = FloatGrid.of(7, 5, (column, row) -> random.uniform(-1, 1));
    FloatGrid texture = FloatGrid.of(7, 5, (column, row) -> random.uniform(-1, 1));
    BatchSampler sampler =
        new SkinSurface(RidgeHeightMap.of(heights, 1), RidgeHeightMap.of(texture, 1))
        .new BatchSampler(1);
    sampler.xs[0] = x;
    sampler.ys[0] = y;
    float[] actualHeight = new float[1];
    float[] actualTexture = new float[1];
    sampler.fetchPoints(0, 1);
    sampler.readHeights(actualHeight);
    sampler.readTexture(actualTexture);
    boolean inside =
        x >= 0
            && y >= 0
            && x < 6 * BatchSampler.FIXED_POINT_ONE
            && y < 4 * BatchSampler.FIXED_POINT_ONE;
    double pixelX = (double) x / BatchSampler.FIXED_POINT_ONE;
    double pixelY = (double) y / BatchSampler.FIXED_POINT_ONE;
    assertThat((double) actualHeight[0])
        .isCloseTo(inside ? heights.sample(pixelX, pixelY) : -1, within(0.02));
    assertThat((double) actualTexture[0])
        .isCloseTo(inside ? texture.sample(pixelX, pixelY) : -1, within(0.02));
  }
}
