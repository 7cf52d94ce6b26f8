package org.synfp.core.appearance;

import java.util.Arrays;
import java.util.List;
import org.synfp.core.math.FloatGrid;

/**
 * The cells of a print or of its background.
 *
 * @param mask 1 in the region and 0 outside it
 * @param coverage the mask with a blurred edge
 * @param interior 1 well inside the region, falling to 0 about a millimetre from its edge
 * @param trends smooth basis functions for the region's low-frequency shading: a constant, then two
 *     linear, two quadratic and two boundary terms, each with a mean of 0 in the region
 */
public record CellRegion(
    FloatGrid mask, FloatGrid coverage, FloatGrid interior, List<FloatGrid> trends) {
  public static final int TREND_COUNT = 7;

  public static CellRegion of(FloatGrid mask) {
    FloatGrid horizontal = standardize(FloatGrid.of(mask.width, mask.height, (x, y) -> x), mask);
    FloatGrid vertical = standardize(FloatGrid.of(mask.width, mask.height, (x, y) -> y), mask);
    FloatGrid coverage = mask.blur(1.2);
    FloatGrid blurredMask = mask.blur(4.5);
    FloatGrid ones = new FloatGrid(mask.width, mask.height);
    Arrays.fill(ones.values, 1);
    return new CellRegion(
        mask,
        coverage,
        blurredMask.map(fraction -> FloatGrid.clamp(8 * (fraction - 0.83), 1e-6, 1)),
        List.of(
            ones,
            horizontal,
            vertical,
            subtractMean(square(horizontal), mask),
            subtractMean(square(vertical), mask),
            subtractMean(blurredMask.map(fraction -> 8 * Math.min(0.6, 1 - fraction)), mask),
            subtractMean(coverage.map(fraction -> 12 * Math.min(0.5, 1 - fraction)), mask)));
  }

  /** Returns the region of all other cells of the frame. */
  public CellRegion getComplement() {
    return of(mask.map(maskValue -> 1 - maskValue));
  }

  /** Returns the number of cells in the region. */
  public double countCells() {
    return GridOps.sum(mask);
  }

  /** Returns the mean of {@code grid} over the region. */
  public double computeMean(FloatGrid grid) {
    return computeMean(grid, mask);
  }

  /** Returns the mean of {@code grid} over the region's interior. */
  double computeInteriorMean(FloatGrid grid) {
    return computeMean(grid, interior.zip(mask, (weight, maskValue) -> weight * maskValue));
  }

  /** Blurs {@code grid} by normalised convolution, which excludes values outside the region. */
  public FloatGrid smooth(FloatGrid grid, double sigma) {
    FloatGrid weights = mask.map(maskValue -> maskValue + 1e-3);
    return grid.zip(weights, (value, weight) -> value * weight)
        .blur(sigma)
        .zip(weights.blur(sigma), (sum, weight) -> sum / weight);
  }

  private static double computeMean(FloatGrid grid, FloatGrid mask) {
    double sum = 0;
    double count = 1e-9;
    for (int i = 0; i < mask.values.length; i++) {
      sum += grid.values[i] * mask.values[i];
      count += mask.values[i];
    }
    return sum / count;
  }

  private static FloatGrid square(FloatGrid grid) {
    FloatGrid squares = new FloatGrid(grid.width, grid.height);
    for (int i = 0; i < grid.values.length; i++) {
      squares.values[i] = grid.values[i] * grid.values[i];
    }
    return squares;
  }

  /** Modifies {@code grid}, and returns it. */
  private static FloatGrid subtractMean(FloatGrid grid, FloatGrid mask) {
    double mean = computeMean(grid, mask);
    for (int i = 0; i < grid.values.length; i++) {
      grid.values[i] = (float) (grid.values[i] - mean);
    }
    return grid;
  }

  /** Modifies {@code grid}, and returns it. */
  private static FloatGrid standardize(FloatGrid grid, FloatGrid mask) {
    subtractMean(grid, mask);
    double standardDeviation = Math.max(1, Math.sqrt(computeMean(square(grid), mask)));
    for (int i = 0; i < grid.values.length; i++) {
      grid.values[i] = (float) FloatGrid.clamp(grid.values[i] / standardDeviation, -2.2, 2.2);
    }
    return grid;
  }
}
