package org.synfp.eval.quality;

import com.google.common.primitives.Doubles;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

/** The 69 features of ISO/IEC 29794-4, in the order of the columns of {@code nfiq2 -v}. */
final class QualityFeatures {
  static final int COUNT = 69;

  // NFIQ 2's size limits, after cropping.
  private static final int MAX_WIDTH = 800;
  private static final int MAX_HEIGHT = 1000;
  private static final int MIN_FOREGROUND_BLOCK_COUNT = 10;

  private QualityFeatures() {}

  /**
   * Returns the features of {@code image}, or empty if it is blank, or too small or too large to be
   * one print.
   */
  static Optional<double[]> of(GreyImage image) {
    double scale = GreyImage.STANDARD_PPI / (double) image.ppi();
    double pixelCount = image.width() * scale * image.height() * scale;
    if (pixelCount < 1 || pixelCount > Images.MAX_PIXELS) {
      return Optional.empty();
    }
    return CroppedImage.of(Images.resample(image, GreyImage.STANDARD_PPI))
        .filter(cropped -> cropped.width <= MAX_WIDTH && cropped.height <= MAX_HEIGHT)
        .flatMap(QualityFeatures::of);
  }

  private static Optional<double[]> of(CroppedImage cropped) {
    BlockGrid grid = new BlockGrid(cropped);
    ForegroundBlocks foreground = new ForegroundBlocks(cropped, grid);
    if (foreground.stream().count() < MIN_FOREGROUND_BLOCK_COUNT) {
      return Optional.empty();
    }
    RegionOfInterest region = new RegionOfInterest(cropped);
    return Optional.of(
        Doubles.concat(
            FeatureHistogram.FREQUENCY.summarize(
                foreground.stream()
                    .mapToDouble(
                        block -> RidgeAlignedBlock.computeFrequencyFeature(cropped, block))),
            MinutiaeQualityFeatures.computeFeatures(cropped, grid),
            new double[] {region.computeMeanGrey()},
            FeatureHistogram.CLARITY.summarize(
                foreground.stream()
                    .mapToDouble(block -> RidgeAlignedBlock.computeLocalClarity(cropped, block))),
            new double[] {
              grid.stream().mapToDouble(BlockStatistics::mean).average().orElseThrow(), grid.mean
            },
            FeatureHistogram.CERTAINTY.summarize(
                grid.stream()
                    .filter(block -> block.isFullSize() && !block.isFlat())
                    .mapToDouble(BlockStatistics::computeOrientationCertainty)),
            FeatureHistogram.FLOW.summarize(foreground.computeOrientationFlow()),
            region.computeCoherenceFeatures(grid),
            FeatureHistogram.UNIFORMITY.summarize(
                foreground.stream()
                    .flatMapToDouble(
                        block -> RidgeAlignedBlock.computeUniformityRatios(cropped, block)))));
  }
}
