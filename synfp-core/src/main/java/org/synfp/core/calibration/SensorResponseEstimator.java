package org.synfp.core.calibration;

import java.util.Arrays;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.appearance.GridOps;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TextureNetwork;

/**
 * Estimates a sensor's {@link SensorResponse}. Each background pixel is the median of the images
 * that have no print there. The result includes any residue print on the sensor, so that training
 * subtracts the residue from each image; {@link org.synfp.core.appearance.TextureModel} stores it
 * only after {@code RidgeRemovalFilter}.
 */
final class SensorResponseEstimator {
  /**
   * The minimum fraction of images in which a pixel must be background for its median to be used.
   */
  private static final double MIN_BACKGROUND_FRACTION = 0.25;

  /**
   * Excludes from the background a margin of about 12 pixels around each print, which may hold
   * faint ridges.
   */
  private static final double MARGIN_SIGMA = 2;

  /** With fewer images, the medians could show the faint boundary of one finger. */
  private static final int MIN_IMAGE_COUNT = 60;

  private static final int MIN_GREY_RANGE = 8;

  /** An image and the blurred cell mask of its print. */
  record SegmentedImage(GreyImage image, FloatGrid blurredMask) {
    static SegmentedImage of(GreyImage image) {
      return new SegmentedImage(
          image,
          GridOps.averageCells(FloatGrid.of(RidgeAnalysis.of(image).computeMask()))
              .blur(MARGIN_SIGMA));
    }

    boolean isBackground(int x, int y) {
      return blurredMask.at(x / TextureNetwork.CELL_SIZE, y / TextureNetwork.CELL_SIZE) < 0.07;
    }
  }

  private SensorResponseEstimator() {}

  static SensorResponse of(List<SegmentedImage> segmentedImages) {
    GreyHistogram printHistogram = new GreyHistogram();
    GreyHistogram backgroundHistogram = new GreyHistogram();
    for (SegmentedImage segmented : segmentedImages) {
      GreyImage image = segmented.image();
      for (int y = 0; y < image.height(); y += 2) {
        for (int x = 0; x < image.width(); x += 2) {
          (segmented.isBackground(x, y) ? backgroundHistogram : printHistogram)
              .add(image.get(x, y));
        }
      }
    }
    boolean hasBackground = backgroundHistogram.totalCount > printHistogram.totalCount / 100;
    int backgroundLevel =
        hasBackground
            ? backgroundHistogram.computeQuantile(0.5)
            : printHistogram.computeQuantile(0.98);
    boolean negative =
        printHistogram.computeQuantile(0.98) - backgroundLevel
            > backgroundLevel - printHistogram.computeQuantile(0.02);
    int backgroundGrey =
        Math.max(MIN_GREY_RANGE, negative ? 255 - backgroundLevel : backgroundLevel);
    int inkGrey =
        negative
            ? 255 - printHistogram.computeQuantile(0.99)
            : printHistogram.computeQuantile(0.01);
    int minGrey =
        negative
            ? 255 - printHistogram.computeQuantile(0.9999)
            : printHistogram.computeQuantile(0.0001);
    FloatGrid background =
        hasBackground
                && segmentedImages.size() >= MIN_IMAGE_COUNT
                && haveSameSize(segmentedImages.stream().map(SegmentedImage::image).toList())
            ? estimateBackground(segmentedImages, backgroundLevel)
            : FloatGrid.of(1, 1, (x, y) -> backgroundLevel);
    return new SensorResponse(
        negative ? background.map(grey -> 255 - grey) : background,
        Math.min(inkGrey, backgroundGrey - MIN_GREY_RANGE),
        backgroundGrey,
        minGrey,
        negative);
  }

  /** Only images of the same size are aligned with each other; others have been cropped. */
  static boolean haveSameSize(List<GreyImage> images) {
    return images.stream().map(image -> List.of(image.width(), image.height())).distinct().count()
        == 1;
  }

  private static FloatGrid estimateBackground(
      List<SegmentedImage> segmentedImages, int backgroundLevel) {
    GreyImage first = segmentedImages.get(0).image();
    FloatGrid confidenceMap = new FloatGrid(first.width(), first.height());
    int[] greys = new int[segmentedImages.size()];
    FloatGrid medians =
        FloatGrid.of(
            confidenceMap.width,
            confidenceMap.height,
            (x, y) -> {
              int count = 0;
              for (SegmentedImage segmented : segmentedImages) {
                if (segmented.isBackground(x, y)) {
                  greys[count++] = segmented.image().get(x, y);
                }
              }
              double confidence =
                  FloatGrid.clamp(
                      8 * (count / (double) greys.length - MIN_BACKGROUND_FRACTION), 0, 1);
              confidenceMap.values[y * confidenceMap.width + x] = (float) confidence;
              Arrays.sort(greys, 0, count);
              return confidence > 0 ? greys[count / 2] - backgroundLevel : 0;
            });
    // Local defects do not predict the background elsewhere, so a pixel's weight falls with its
    // grey offset.
    FloatGrid pixelWeights =
        confidenceMap.zip(
            medians, (confidence, offset) -> confidence / (1 + offset * offset / 400));
    FloatGrid weights = GridOps.averageCells(pixelWeights);
    FloatGrid sums =
        GridOps.averageCells(pixelWeights.zip(medians, (weight, offset) -> weight * offset));
    FloatGrid inpainted = inpaintBackground(sums, weights);
    FloatGrid background =
        FloatGrid.of(
            confidenceMap.width,
            confidenceMap.height,
            (x, y) -> {
              double inpaintedOffset =
                  inpainted.sample(
                      x / (double) TextureNetwork.CELL_SIZE, y / (double) TextureNetwork.CELL_SIZE);
              return Math.rint(
                  backgroundLevel
                      + inpaintedOffset
                      + confidenceMap.at(x, y) * (medians.at(x, y) - inpaintedOffset));
            });
    double nonUniformCount =
        GridOps.sum(background.map(grey -> Math.abs(grey - backgroundLevel) > 1 ? 1 : 0));
    return nonUniformCount < 0.001 * background.values.length
        ? FloatGrid.of(1, 1, (x, y) -> backgroundLevel)
        : background;
  }

  /** Inpaints the background, coarse to fine, where fingers nearly always cover it. */
  private static FloatGrid inpaintBackground(FloatGrid sums, FloatGrid weights) {
    FloatGrid inpainted = new FloatGrid(sums.width, sums.height);
    for (double sigma = 24; sigma >= 3; sigma /= 2) {
      FloatGrid residual =
          inpainted.zip(weights, (value, weight) -> -value * weight).zip(sums, Double::sum);
      GridOps.addScaled(
          inpainted,
          residual.blur(sigma).zip(weights.blur(sigma), (sum, count) -> sum / (count + 0.03)),
          1);
    }
    return inpainted;
  }

  /** A histogram of grey levels. */
  private static final class GreyHistogram {
    private final long[] counts = new long[256];
    private long totalCount;

    void add(int grey) {
      counts[grey]++;
      totalCount++;
    }

    int computeQuantile(double fraction) {
      int grey = 0;
      for (long cumulativeCount = counts[0];
          cumulativeCount < fraction * totalCount;
          cumulativeCount += counts[grey]) {
        grey++;
      }
      return grey;
    }
  }
}
