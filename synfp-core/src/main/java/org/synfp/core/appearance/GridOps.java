package org.synfp.core.appearance;

import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;

/** Conversions and sums of grids. */
public final class GridOps {
  private static final int PIXELS_PER_CELL = TextureNetwork.CELL_SIZE * TextureNetwork.CELL_SIZE;

  private GridOps() {}

  public static FloatGrid of(TensorData tensor) {
    FloatGrid grid = new FloatGrid((int) tensor.getShape()[1], (int) tensor.getShape()[0]);
    System.arraycopy(tensor.getElements(), 0, grid.values, 0, grid.values.length);
    return grid;
  }

  public static TensorData toTensorData(FloatGrid grid) {
    return new TensorData(grid.values, grid.height, grid.width);
  }

  /** Averages the pixels of each cell. */
  public static FloatGrid averageCells(FloatGrid pixels) {
    return FloatGrid.of(
        NetworkInput.toCellCount(pixels.width),
        NetworkInput.toCellCount(pixels.height),
        (x, y) -> {
          double sum = 0;
          for (int k = 0; k < PIXELS_PER_CELL; k++) {
            sum +=
                pixels.at(
                    x * TextureNetwork.CELL_SIZE + k % TextureNetwork.CELL_SIZE,
                    y * TextureNetwork.CELL_SIZE + k / TextureNetwork.CELL_SIZE);
          }
          return sum / PIXELS_PER_CELL;
        });
  }

  public static double sum(FloatGrid grid) {
    double sum = 0;
    for (float value : grid.values) {
      sum += value;
    }
    return sum;
  }

  /** Adds {@code weight * term} to {@code sum} in place. */
  public static void addScaled(FloatGrid sum, FloatGrid term, double weight) {
    VectorOps.add(sum.values, (float) weight, term.values);
  }
}
