package org.synfp.core.appearance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.synfp.core.math.FloatGrid;

class GridExtensionTest {
  @Test
  void cornerNodeFadesToBorderMean() {
    FloatGrid grid = FloatGrid.of(2, 2, (x, y) -> x + y == 0 ? 8 : 0);
    float[] row = new float[6];
    GridExtension.fillRow(grid, -3, 0, 2, row);
    assertThat(row).containsExactly(2, 2, 5, 8, 0, 1);
    GridExtension.fillRow(grid, -3, -2, 2, row);
    assertThat(row).containsOnly(2);
  }
}
