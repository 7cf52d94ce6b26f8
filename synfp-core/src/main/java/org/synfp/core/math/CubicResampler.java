package org.synfp.core.math;

import java.util.Arrays;
import org.synfp.api.ScalarField;

/**
 * Scales a field about its top left corner with a Catmull-Rom filter. For a scale below 1 the
 * filter is widened, which prevents aliasing. An instance holds the filter's taps along one axis.
 */
public final class CubicResampler {
  private static final int KERNEL_RADIUS = 2;

  /** The source index of each tap at each target index. */
  private final int[][] indices;

  private final float[][] weights;

  private CubicResampler(int sourceLength, int targetLength, double scale) {
    double kernelScale = Math.max(1, 1 / scale);
    int tapCount = (int) Math.ceil(2 * KERNEL_RADIUS * kernelScale);
    indices = new int[tapCount][targetLength];
    weights = new float[tapCount][targetLength];
    for (int target = 0; target < targetLength; target++) {
      double centre = (target + 0.5) / scale - 0.5;
      int first = (int) Math.floor(centre - KERNEL_RADIUS * kernelScale) + 1;
      float weightSum = 0;
      for (int tap = 0; tap < tapCount; tap++) {
        indices[tap][target] = Math.max(0, Math.min(sourceLength - 1, first + tap));
        weights[tap][target] = (float) evaluateKernel(Math.abs(first + tap - centre) / kernelScale);
        weightSum += weights[tap][target];
      }
      for (int tap = 0; tap < tapCount; tap++) {
        weights[tap][target] /= weightSum;
      }
    }
  }

  /**
   * Returns {@code field} multiplied in size by {@code scale}, as {@code width} by {@code height}
   * pixels. Rows are filtered at once, and columns on demand, in loops that the JIT vectorises.
   */
  public static ScalarField resample(ScalarField field, double scale, int width, int height) {
    CubicResampler horizontal = new CubicResampler(field.width(), width, scale);
    CubicResampler vertical = new CubicResampler(field.height(), height, scale);
    float[][] rows = new float[field.height()][width];
    float[] sourceRow = new float[field.width()];
    for (int y = 0; y < rows.length; y++) {
      field.row(y, sourceRow);
      horizontal.filterRow(sourceRow, rows[y]);
    }
    return new LazyScalarField(width, height, (y, output) -> vertical.blendRows(rows, y, output));
  }

  /** Adds the filtered {@code source} to {@code target}. */
  private void filterRow(float[] source, float[] target) {
    for (int tap = 0; tap < indices.length; tap++) {
      int[] tapIndices = indices[tap];
      float[] tapWeights = weights[tap];
      for (int x = 0; x < target.length; x++) {
        target[x] += tapWeights[x] * source[tapIndices[x]];
      }
    }
  }

  private void blendRows(float[][] rows, int y, float[] output) {
    Arrays.fill(output, 0, rows[0].length, 0);
    for (int tap = 0; tap < indices.length; tap++) {
      float[] row = rows[indices[tap][y]];
      float weight = weights[tap][y];
      for (int x = 0; x < row.length; x++) {
        output[x] += weight * row[x];
      }
    }
  }

  /** Returns the weight of a sample at {@code distance}, in samples. */
  public static double evaluateKernel(double distance) {
    if (distance < 1) {
      return (1.5 * distance - 2.5) * distance * distance + 1;
    }
    return distance < KERNEL_RADIUS ? ((-0.5 * distance + 2.5) * distance - 4) * distance + 2 : 0;
  }
}
