package org.synfp.core.calibration;

import static org.synfp.core.appearance.GridOps.averageCells;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.appearance.AppearanceMaps;
import org.synfp.core.appearance.CellRegion;
import org.synfp.core.appearance.GridOps;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TextureNetwork;

/**
 * A print decomposed for training into the network's input and its target.
 *
 * @param image the print
 * @param heightMap the ridges without fine detail, with 128 midway between ridge and valley
 * @param print the appearance maps of the print
 * @param background the appearance maps of its background
 */
public record TrainingExample(
    GreyImage image, GreyImage heightMap, AppearanceMaps print, AppearanceMaps background) {

  /** The minimum area of a usable print, in cells: a square of 80 pixels. */
  private static final int MIN_CELL_COUNT = 400;

  /** The side of a training patch in pixels, and so the minimum side of an image. */
  public static final int PATCH_SIZE = 72;

  /** The number of grey levels that the ink range spans during measurement. */
  private static final int GREY_RANGE = 200;

  /** A cell with more ink than this is foreground even if its ridges have merged. */
  private static final double SMUDGE_THRESHOLD = 0.55;

  /** Measures {@code image}; returns empty if it or its ridge area is too small. */
  static Optional<TrainingExample> of(GreyImage image, SensorResponse response) {
    FloatGrid ink = response.computeInk(image);
    FloatGrid grey = ink.map(value -> 15 + GREY_RANGE * (1 - value));
    RidgeAnalysis ridges = RidgeAnalysis.of(toImage(grey));
    FloatGrid ridgeCoverage = averageCells(FloatGrid.of(ridges.computeMask()));
    if (Math.min(image.width(), image.height()) < PATCH_SIZE
        || GridOps.sum(ridgeCoverage) < MIN_CELL_COUNT) {
      return Optional.empty();
    }
    FloatGrid cellInk = averageCells(ink);
    FloatGrid squares = averageCells(ink.map(value -> value * value));
    CellRegion print =
        CellRegion.of(
            ridgeCoverage.zip(
                cellInk.blur(2),
                (coverage, blurredInk) -> coverage > 0.5 || blurredInk > SMUDGE_THRESHOLD ? 1 : 0));
    FloatGrid orientation = FloatGrid.of(ridges.computeOrientation());
    FloatGrid cos = orientation.map(FastTrigonometry::cos);
    FloatGrid sin = orientation.map(FastTrigonometry::sin);
    FloatGrid heightMap =
        normalizeAmplitude(removeFineDetail(FloatGrid.of(ridges.computeHeightMap()), cos, sin));
    FloatGrid contrast = measureContrast(cellInk, squares, print);
    List<Point> pores =
        detectPores(
            grey.blur(0.7),
            heightMap,
            contrast.map(sqrtDeviation -> GREY_RANGE * sqrtDeviation * sqrtDeviation));
    List<FloatGrid> maps =
        List.of(
            print.smooth(cellInk, AppearanceMaps.SMOOTHING_SIGMA),
            measureRoughness(grey, heightMap, cos, sin, print),
            contrast,
            print.smooth(countPoresPerCell(pores, cellInk), 5).map(Math::sqrt));
    return Optional.of(
        new TrainingExample(
            image,
            toImage(heightMap.map(value -> 128 + 127 * value)),
            new AppearanceMaps(print, maps),
            measureBackground(cellInk, squares, print.getComplement())));
  }

  private static AppearanceMaps measureBackground(
      FloatGrid cellInk, FloatGrid squares, CellRegion region) {
    FloatGrid zeros = new FloatGrid(cellInk.width, cellInk.height);
    return new AppearanceMaps(
        region,
        List.of(
            region.smooth(cellInk, AppearanceMaps.SMOOTHING_SIGMA),
            zeros,
            measureContrast(cellInk, squares, region),
            zeros));
  }

  private static FloatGrid measureContrast(
      FloatGrid cellInk, FloatGrid squares, CellRegion region) {
    return region
        .smooth(squares, AppearanceMaps.SMOOTHING_SIGMA)
        .zip(
            region.smooth(cellInk, AppearanceMaps.SMOOTHING_SIGMA),
            (square, mean) -> Math.sqrt(Math.sqrt(Math.max(0, square - mean * mean))));
  }

  private static GreyImage toImage(FloatGrid greys) {
    byte[] pixels = new byte[greys.values.length];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (FloatGrid.clamp(greys.values[i], 0, 255) + 0.5);
    }
    return GreyImage.of(greys.width, greys.height, pixels);
  }

  /**
   * Smooths {@code heightMap} along the ridges. A measured height map retains traces of pores and
   * ragged edges, and a synthetic one does not, so the network must not learn to depend on them.
   */
  private static FloatGrid removeFineDetail(FloatGrid heightMap, FloatGrid cos, FloatGrid sin) {

    return FloatGrid.of(
        heightMap.width,
        heightMap.height,
        (x, y) -> {
          double dx = 3 * cos.at(x, y);
          double dy = -3 * sin.at(x, y);
          double near = heightMap.sample(x + dx, y + dy) + heightMap.sample(x - dx, y - dy);
          double far =
              heightMap.sample(x + 2 * dx, y + 2 * dy) + heightMap.sample(x - 2 * dx, y - 2 * dy);
          return 0.3 * heightMap.at(x, y) + 0.23 * near + 0.12 * far;
        });
  }

  /**
   * Makes {@code heightMap} the cosine of its phase, as synthetic ridges are. The gradient divided
   * by the wave number is the sine, which gives the amplitude at each pixel.
   */
  private static FloatGrid normalizeAmplitude(FloatGrid heightMap) {
    FloatGrid wave = heightMap.blur(1.2);
    FloatGrid squares = wave.map(value -> value * value);
    FloatGrid gradientSquares =
        FloatGrid.of(
            wave.width,
            wave.height,
            (x, y) -> {
              double dx = wave.at(x + 1, y) - wave.at(x - 1, y);
              double dy = wave.at(x, y + 1) - wave.at(x, y - 1);
              return dx * dx + dy * dy;
            });
    FloatGrid sineSquares =
        squares
            .blur(4)
            .zip(gradientSquares.blur(4), (a, b) -> a / (b + 1e-6))
            .zip(gradientSquares, (ratio, square) -> ratio * square);
    return wave.zip(
        sineSquares,
        (cosine, sineSquare) -> cosine / Math.sqrt(cosine * cosine + sineSquare + 0.01));
  }

  /**
   * Returns the logarithm of the fraction of the gradient energy along the ridges. Ridge centres
   * are left out, since their pores are a property of the skin, not of the touch.
   */
  private static FloatGrid measureRoughness(
      FloatGrid grey, FloatGrid heightMap, FloatGrid cos, FloatGrid sin, CellRegion print) {
    FloatGrid dx =
        FloatGrid.of(grey.width, grey.height, (x, y) -> grey.at(x + 1, y) - grey.at(x - 1, y));
    FloatGrid dy =
        FloatGrid.of(grey.width, grey.height, (x, y) -> grey.at(x, y + 1) - grey.at(x, y - 1));
    FloatGrid parallelGradient =
        dx.zip(cos, (a, b) -> a * b).zip(dy.zip(sin, (a, b) -> a * b), (a, b) -> a - b);
    return print
        .smooth(
            averageCells(
                parallelGradient.zip(
                    heightMap,
                    (value, height) -> value * value * FloatGrid.clamp(1 - 3 * height, 0, 1))),
            AppearanceMaps.SMOOTHING_SIGMA)
        .zip(
            print.smooth(
                averageCells(dx.zip(dy, (a, b) -> a * a + b * b)), AppearanceMaps.SMOOTHING_SIGMA),
            (parallelEnergy, totalEnergy) ->
                StrictMath.log((parallelEnergy + 1) / (totalEnergy + 4)));
  }

  /** Detects bright spots on ridges whose neighbourhood is darker in most directions. */
  private static List<Point> detectPores(FloatGrid grey, FloatGrid heightMap, FloatGrid contrast) {
    int[] ring = {3, 2, 0, -2, -3, -2, 0, 2};
    List<Point> pores = new ArrayList<>();
    for (int y = 0; y < grey.height; y++) {
      for (int x = 0; x < grey.width; x++) {
        if (heightMap.at(x, y) < 0.3) {
          continue;
        }
        float centre = grey.at(x, y);
        double minDifference =
            8 + 0.3 * contrast.at(x / TextureNetwork.CELL_SIZE, y / TextureNetwork.CELL_SIZE);
        boolean isPeak = true;
        int darkNeighbourCount = 0;
        for (int k = 0; k < ring.length && isPeak; k++) {
          int dx = ring[k];
          int dy = ring[(k + 2) % ring.length];
          isPeak = centre > grey.at(x + Integer.signum(dx), y + Integer.signum(dy));
          darkNeighbourCount += centre - grey.at(x + dx, y + dy) > minDifference ? 1 : 0;
        }
        if (isPeak && darkNeighbourCount >= 5) {
          pores.add(new Point(x, y));
        }
      }
    }
    return pores;
  }

  private static FloatGrid countPoresPerCell(List<Point> pores, FloatGrid mask) {
    FloatGrid counts = new FloatGrid(mask.width, mask.height);
    for (Point pore : pores) {
      counts
          .values[
          (int) pore.y() / TextureNetwork.CELL_SIZE * mask.width
              + (int) pore.x() / TextureNetwork.CELL_SIZE]++;
    }
    return counts;
  }
}
