package org.synfp.core.math;

import org.synfp.api.Chance;
import org.synfp.api.ScalarField;

/**
 * Noise with the spectrum of the skin's fine relief, mean 0 and a standard deviation near 1. It is
 * the sum of two octaves: one shapes the edges of a ridge, and one varies its width and height.
 */
public final class TextureNoise {
  /**
   * Averaging with a copy shifted by d pixels adds d * d / 4 to the variance of a blur. These
   * shifts give the fine octave a sigma of 1.1 pixels, and the coarse one 2.7.
   */
  private static final int[] FINE_SHIFTS = {1, 1, 1, 1, 1};

  private static final int[] COARSE_SHIFTS = {1, 2, 2, 4};

  /** The standard deviations of the white noise that give the octaves variances of 0.5 each. */
  private static final float FINE_AMPLITUDE = 2.87f;

  private static final float COARSE_AMPLITUDE = 7.1f;

  /** The sum of all shifts: the number of rows and columns that a blur consumes. */
  private static final int MARGIN = 14;

  private TextureNoise() {}

  /** Samples new noise, which has nothing in common with any other sample. */
  public static FloatGrid sampleGrid(int width, int height, Chance random) {
    int stride = width + MARGIN;
    RowBlur coarseBlur = new RowBlur(COARSE_SHIFTS, stride);
    RowBlur fineBlur = new RowBlur(FINE_SHIFTS, stride);
    float[] row = new float[stride];
    float[] white = new float[stride];
    WhiteNoise coarseNoise = new WhiteNoise(stride, COARSE_AMPLITUDE, random);
    WhiteNoise fineNoise = new WhiteNoise(stride, FINE_AMPLITUDE, random);
    FloatGrid grid = new FloatGrid(width, height);
    for (int y = -MARGIN; y < height; y++) {
      coarseBlur.apply(coarseNoise.readRow(row));
      VectorOps.add(row, 1, fineNoise.readRow(white));
      fineBlur.apply(row);
      if (y >= 0) {
        System.arraycopy(row, 0, grid.values, y * width, width);
      }
    }
    return grid;
  }

  /** Samples {@link TransientNoise}, at a small fraction of the cost of {@link #sampleGrid}. */
  public static ScalarField sampleTransientField(int width, int height, Chance random) {
    return TransientNoise.sampleOffsets(random).toField(width, height);
  }

  /** Blurs an image whose rows arrive in order, with a delay of the sum of the shifts. */
  private static final class RowBlur {
    private final int[] shifts;
    private final float[][][] earlierRows;
    private final float[] shifted;
    private int rowIndex;

    RowBlur(int[] shifts, int width) {
      this.shifts = shifts;
      shifted = new float[width];
      earlierRows = new float[shifts.length][][];
      for (int i = 0; i < shifts.length; i++) {
        earlierRows[i] = new float[shifts[i]][width];
      }
    }

    void apply(float[] row) {
      for (int i = 0; i < shifts.length; i++) {
        VectorOps.shift(row, shifts[i], shifted);
        average(row, shifted, earlierRows[i][rowIndex % shifts[i]]);
      }
      rowIndex++;
    }

    private static void average(float[] row, float[] shifted, float[] earlier) {
      for (int x = 0; x < row.length; x++) {
        float sum = row[x] + shifted[x];
        row[x] = 0.25f * (sum + earlier[x]);
        earlier[x] = sum;
      }
    }
  }
}
