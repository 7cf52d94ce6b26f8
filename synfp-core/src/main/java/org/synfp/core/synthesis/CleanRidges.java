package org.synfp.core.synthesis;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/** The ridges of a master print before its fine relief and its defects are added. Thread-safe. */
public final class CleanRidges {
  /** The spacing in pixels of the nodes at which the period is measured. */
  private static final int PERIOD_STEP = MasterPrint.STEP;

  /** The standard deviation of the window in which the period is measured, in nodes. */
  private static final double PERIOD_WINDOW_SIGMA = 2;

  /** The lag of the autocorrelation in pixels; the period must be more than twice as long. */
  private static final int LAG = 2;

  /** Bounds the period where the heights are constant, in pixels. */
  private static final double MAX_PERIOD = 50;

  /** The radius in pixels of the window of {@link #computeIntegrity}: about one ridge period. */
  private static final int INTEGRITY_RADIUS = 9;

  private static final int INTEGRITY_STRIDE = 3;

  private final RidgeHeightMap heights;
  private final Supplier<SkinSurface> surface;
  private final Supplier<FloatGrid> periods = Suppliers.memoize(this::measurePeriods);

  /** Copies {@code heightMap}. */
  CleanRidges(RidgeHeightMap heightMap) {
    heights = heightMap.copyMap();
    surface = Suppliers.memoize(() -> new SkinSurface(heights, heights));
  }

  /** Returns the ridges as a surface whose texture is undefined. */
  public SkinSurface getSurface() {
    return surface.get();
  }

  /** Returns the ridge period in pixels, at nodes {@link MasterPrint#STEP} pixels apart. */
  public FloatGrid getPeriods() {
    return periods.get();
  }

  /**
   * Returns the fraction of the ridges' amplitude that {@code damaged} keeps around {@code centre}:
   * near 1 on intact skin, and near 0 in a crease or a scar.
   */
  public double computeIntegrity(SkinSurface damaged, Point centre) {
    int centreX = clampIndex((int) centre.x(), INTEGRITY_RADIUS, heights.width);
    int centreY = clampIndex((int) centre.y(), INTEGRITY_RADIUS, heights.height);
    int productSum = 0;
    int squareSum = 1;
    for (int dy = -INTEGRITY_RADIUS; dy <= INTEGRITY_RADIUS; dy += INTEGRITY_STRIDE) {
      for (int dx = -INTEGRITY_RADIUS; dx <= INTEGRITY_RADIUS; dx += INTEGRITY_STRIDE) {
        int index = (centreY + dy) * heights.width + centreX + dx;
        productSum += heights.levels[index] * damaged.getHeightLevel(index);
        squareSum += heights.levels[index] * heights.levels[index];
      }
    }
    return FloatGrid.clamp((double) productSum / squareSum, 0, 1);
  }

  /**
   * Measures the synthesised ridges, which only approximate the period that they were grown with.
   * Along each axis, a wave's autocorrelation is the cosine of its phase change over the lag.
   */
  private FloatGrid measurePeriods() {
    FloatGrid energy = sumLaggedProducts(0);
    FloatGrid phaseX = sumLaggedProducts(LAG).zip(energy, CleanRidges::computePhaseChange);
    FloatGrid phaseY =
        sumLaggedProducts(LAG * heights.width).zip(energy, CleanRidges::computePhaseChange);
    return phaseX.zip(
        phaseY,
        (x, y) -> Math.min(MAX_PERIOD, LAG * FastTrigonometry.TWO_PI / Math.sqrt(x * x + y * y)));
  }

  /** Sums each level times the levels {@code indexOffset} before and after it, over the window. */
  private FloatGrid sumLaggedProducts(int indexOffset) {
    byte[] levels = heights.levels;
    return FloatGrid.of(
            FloatGrid.countNodes(heights.width, PERIOD_STEP),
            FloatGrid.countNodes(heights.height, PERIOD_STEP),
            (column, row) -> {
              int centre =
                  clampIndex(row * PERIOD_STEP, LAG + 1, heights.height) * heights.width
                      + clampIndex(column * PERIOD_STEP, LAG + 1, heights.width);
              int sum = 0;
              for (int corner = 0; corner < 4; corner++) {
                int i = centre + ((corner & 2) - 1) * heights.width + 2 * (corner & 1) - 1;
                sum += levels[i] * (levels[i - indexOffset] + levels[i + indexOffset]);
              }
              return sum;
            })
        .blur(PERIOD_WINDOW_SIGMA);
  }

  private static double computePhaseChange(double laggedSum, double energy) {
    double cosine = FloatGrid.clamp(laggedSum / (energy + 1), -1, 1);
    return FastTrigonometry.atan2(Math.sqrt(1 - cosine * cosine), cosine);
  }

  private static int clampIndex(int index, int margin, int length) {
    return Math.max(margin, Math.min(length - 1 - margin, index));
  }
}
