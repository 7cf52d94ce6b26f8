package org.synfp.eval.privacy;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ResolutionValidator;

/**
 * Finds the real image of which an image is an uncropped copy, at any scale, without a matcher. The
 * minutiae of a poor print change with its scale, so a matcher can miss such a copy.
 */
final class PixelCopyIndex {
  private static final int THUMBNAIL_SIZE = 24;
  private static final double MIN_THUMBNAIL_CORRELATION = 0.9;

  /**
   * Applies to ridge-scale detail, which is uncorrelated between prints with similar outlines and
   * shading.
   */
  private static final double MIN_DETAIL_CORRELATION = 0.8;

  /** A real print, by its index, and whether the copy is of its mirror image. */
  record Match(int printIndex, boolean isMirrored) {}

  /** Of an image too small to show ridges, the thumbnail is all zero. */
  private record Signature(HashCode hash, FloatGrid thumbnail) {}

  private final PrintSet realPrints;

  /** Print i is at 2i, and its mirror image at 2i + 1. */
  private final Signature[] signatures;

  PixelCopyIndex(PrintSet realPrints) {
    this.realPrints = realPrints;
    signatures = new Signature[2 * realPrints.size()];
  }

  /** Must be called for every print before {@link #findOriginal}; any thread may call it. */
  void addImage(int printIndex, GreyImage image) {
    signatures[2 * printIndex] = computeSignature(image);
    signatures[2 * printIndex + 1] = computeSignature(HorizontalFlip.of(image));
  }

  Optional<Match> findOriginal(GreyImage image) throws IOException {
    Signature probe = computeSignature(image);
    int bestIndex = -1;
    double bestCorrelation = MIN_THUMBNAIL_CORRELATION;
    for (int index = 0; index < signatures.length; index++) {
      if (signatures[index].hash.equals(probe.hash)) {
        return Optional.of(new Match(index / 2, index % 2 == 1));
      }
      double correlation = computeCorrelation(probe.thumbnail, signatures[index].thumbnail);
      if (correlation > bestCorrelation) {
        bestCorrelation = correlation;
        bestIndex = index;
      }
    }
    if (bestIndex < 0) {
      return Optional.empty();
    }
    Match match = new Match(bestIndex / 2, bestIndex % 2 == 1);
    GreyImage candidate =
        realPrints.get(match.printIndex).loadStandardImage(new PrintHandle.ImpressionCache());
    return haveSameDetail(image, match.isMirrored ? HorizontalFlip.of(candidate) : candidate)
        ? Optional.of(match)
        : Optional.empty();
  }

  private static Signature computeSignature(GreyImage image) {
    HashCode hash =
        Hashing.sha256().newHasher().putInt(image.width()).putBytes(image.pixels()).hash();
    FloatGrid thumbnail = new FloatGrid(THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    if (Math.min(image.width(), image.height()) >= ResolutionValidator.MIN_IMAGE_SIZE) {
      thumbnail = applyHighPass(resize(image, THUMBNAIL_SIZE, THUMBNAIL_SIZE));
    }
    return new Signature(hash, thumbnail);
  }

  private static boolean haveSameDetail(GreyImage first, GreyImage second) {
    int width = Math.min(first.width(), second.width());
    int height = Math.min(first.height(), second.height());
    return computeCorrelation(
            applyHighPass(resize(first, width, height)).blur(0.8),
            applyHighPass(resize(second, width, height)).blur(0.8))
        >= MIN_DETAIL_CORRELATION;
  }

  private static FloatGrid applyHighPass(FloatGrid grid) {
    return grid.zip(grid.blur(2), (value, mean) -> value - mean);
  }

  /** Returns NaN if a grid is all zero. */
  private static double computeCorrelation(FloatGrid first, FloatGrid second) {
    double product = 0;
    double firstPower = 0;
    double secondPower = 0;
    for (int i = 0; i < first.values.length; i++) {
      product += first.values[i] * second.values[i];
      firstPower += first.values[i] * first.values[i];
      secondPower += second.values[i] * second.values[i];
    }
    return product / Math.sqrt(firstPower * secondPower);
  }

  /** Reduces {@code image} to a size that is no larger, by averaging over each cell's area. */
  private static FloatGrid resize(GreyImage image, int width, int height) {
    FloatGrid grey = FloatGrid.of(image);
    return reduceAndTranspose(reduceAndTranspose(grey, width), height);
  }

  private static FloatGrid reduceAndTranspose(FloatGrid grid, int width) {
    double cellWidth = grid.width / (double) width;
    return FloatGrid.of(
        grid.height,
        width,
        (row, cell) -> {
          double start = cell * cellWidth;
          double end = start + cellWidth;
          double sum = 0;
          for (int x = (int) start; x < end; x++) {
            sum += grid.at(x, row) * (Math.min(end, x + 1) - Math.max(start, x));
          }
          return sum / cellWidth;
        });
  }
}
