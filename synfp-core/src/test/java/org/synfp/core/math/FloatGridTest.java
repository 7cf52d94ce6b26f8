package org.synfp.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.synfp.api.Chance;
import org.synfp.api.ScalarField;

class FloatGridTest {
  private static FloatGrid sampleGrid(int width, int height, Chance random) {
    return FloatGrid.of(width, height, (x, y) -> random.uniform());
  }

  @Property(tries = 40, seed = "3")
  void blurEqualsConvolutionWithReplicatedBorder(
      @ForAll @IntRange(min = 1, max = 20) int width,
      @ForAll @IntRange(min = 1, max = 20) int height,
      @ForAll @DoubleRange(min = 0.3, max = 5) double sigma) {
    FloatGrid grid = sampleGrid(width, height, new Chance(1));
    double[] kernel = GaussianFilter.createKernel(sigma);
    int radius = kernel.length / 2;
    FloatGrid expected =
        FloatGrid.of(
            width,
            height,
            (x, y) -> {
              double sum = 0;
              for (int dy = -radius; dy <= radius; dy++) {
                for (int dx = -radius; dx <= radius; dx++) {
                  sum += kernel[radius + dx] * kernel[radius + dy] * grid.at(x + dx, y + dy);
                }
              }
              return sum;
            });

    assertThat(grid.blur(sigma).values).containsExactly(expected.values, within(1e-5f));
  }

  @Property(tries = 40, seed = "3")
  void upsampledRowsAreBilinearInAnyOrder(
      @ForAll @IntRange(min = 1, max = 30) int size, @ForAll @IntRange(min = 1, max = 8) int step) {
    Chance random = new Chance(1);
    int nodeCount = FloatGrid.countNodes(size, step);
    FloatGrid nodes = sampleGrid(nodeCount, nodeCount, random);
    ScalarField field = nodes.upsample(step, size, size);
    float[] actual = new float[size];
    for (int i = 0; i < 20; i++) {
      int y = random.integer(0, size - 1);
      field.row(y, actual);
      FloatGrid expected =
          FloatGrid.of(size, 1, (x, unused) -> nodes.sample((double) x / step, (double) y / step));
      assertThat(actual).containsExactly(expected.values, within(1e-5f));
    }
  }
}
