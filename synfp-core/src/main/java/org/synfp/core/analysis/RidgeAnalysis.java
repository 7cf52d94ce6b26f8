package org.synfp.core.analysis;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.math.OrientationField;

/**
 * Ridge measurements of a print with dark ridges on a light background, at about 500 ppi. Immutable
 * and thread-safe. The analysis takes tens of milliseconds.
 */
public final class RidgeAnalysis {
  /** The spacing in pixels of the grid on which the smooth measurements are computed. */
  static final int GRID_SPACING = 4;

  private final int width;
  private final int height;
  private final OrientationField orientationField;
  private final FloatGrid coherence;
  private final FloatGrid mask;
  private final Supplier<FloatGrid> heightMap;

  private RidgeAnalysis(GreyImage image) {
    width = image.width();
    height = image.height();
    FloatGrid grey = FloatGrid.of(image);
    FloatGrid bandPassed = grey.blur(5).zip(grey.blur(0.9), (coarse, fine) -> coarse - fine);
    StructureTensor tensor = StructureTensor.of(bandPassed);
    orientationField = tensor.orientationField();
    coherence = tensor.computeCoherence();
    mask = ForegroundSegmenter.computeMask(tensor);
    heightMap =
        Suppliers.memoize(() -> RidgeEnhancer.computeHeightMap(bandPassed, orientationField));
  }

  /** Analyses {@code image}. */
  public static RidgeAnalysis of(GreyImage image) {
    return new RidgeAnalysis(image);
  }

  /**
   * Returns 1 on the foreground and 0 on the background. The foreground is one connected region
   * without holes.
   */
  public ScalarField computeMask() {
    ScalarField softMask = mask.upsample(GRID_SPACING, width, height);
    return new LazyScalarField(
        width,
        height,
        (y, destination) -> {
          softMask.row(y, destination);
          for (int x = 0; x < width; x++) {
            destination[x] = destination[x] >= 0.5f ? 1 : 0;
          }
        });
  }

  /** Returns the ridge orientation, in radians counter-clockwise in [0, π). */
  public ScalarField computeOrientation() {
    return LazyScalarField.of(
        width,
        height,
        (x, y) -> orientationField.sample(x / (double) GRID_SPACING, y / (double) GRID_SPACING));
  }

  /** Returns the local orientation coherence, from 0 to 1. */
  public ScalarField computeCoherence() {
    return coherence.upsample(GRID_SPACING, width, height);
  }

  /** Returns the ridges without texture and shading: 1 at a ridge centre and -1 in a valley. */
  public ScalarField computeHeightMap() {
    return heightMap.get().toScalarField();
  }

  /** Returns the mean ridge period in pixels, or NaN if there is no foreground. */
  public double computeMeanPeriod() {
    FloatGrid ridges = heightMap.get();
    float[] foreground = computeMask().toArray();
    double power = 0;
    double squaredGradientSum = 0;
    for (int y = 0; y < height - 1; y++) {
      for (int x = 0; x < width - 1; x++) {
        if (foreground[y * width + x] > 0) {
          double value = ridges.at(x, y);
          double dx = ridges.at(x + 1, y) - value;
          double dy = ridges.at(x, y + 1) - value;
          power += value * value;
          squaredGradientSum += dx * dx + dy * dy;
        }
      }
    }
    return FastTrigonometry.TWO_PI
        / (2 * StrictMath.asin(Math.sqrt(squaredGradientSum / power) / 2));
  }

  /** Returns the cores, around which ridges recurve. A whorl has two, which may coincide. */
  public List<Point> detectCores() {
    return SingularPointDetector.detectPoints(
        orientationField, mask, SingularPointDetector.CORE_INDEX);
  }

  /** Returns the deltas, at which three ridge systems meet. */
  public List<Point> detectDeltas() {
    return SingularPointDetector.detectPoints(
        orientationField, mask, SingularPointDetector.DELTA_INDEX);
  }
}
