package org.synfp.core.calibration;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.core.Recipe;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.calibration.SensorResponseEstimator.SegmentedImage;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;

/** The measurements of a sensor's images: the sensor response, and each print relative to it. */
public record SensorTrainingSet(SensorResponse response, List<TrainingExample> examples) {
  /** Measures {@code images}, skipping those with too small a ridge area. */
  public static SensorTrainingSet measureImages(
      List<GreyImage> images, int minPrintCount, int threadCount, ProgressListener progress) {
    checkArgument(
        images.size() >= minPrintCount,
        "training requires at least %s prints; got %s",
        minPrintCount,
        images.size());
    for (GreyImage image : images) {
      checkArgument(
          Math.abs(image.ppi() - GreyImage.STANDARD_PPI) <= GreyImage.STANDARD_PPI / 5,
          "print resolution must be about 500 ppi; got %s ppi",
          image.ppi());
      checkArgument(
          Math.max(image.width(), image.height()) <= Recipe.MAX_SIDE,
          "print width and height must be at most %s pixels; got %sx%s",
          Recipe.MAX_SIDE,
          image.width(),
          image.height());
    }
    List<SegmentedImage> segmentedImages =
        OrderedExecutor.map(
            images,
            threadCount,
            SegmentedImage::of,
            completedCount ->
                progress.report(
                    "measuring the sensor background", completedCount, images.size(), ""));
    SensorResponse response = SensorResponseEstimator.of(segmentedImages);
    List<TrainingExample> examples =
        OrderedExecutor.map(
                images,
                threadCount,
                image -> TrainingExample.of(image, response),
                completedCount ->
                    progress.report("measuring the prints", completedCount, images.size(), ""))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    checkArgument(
        examples.size() >= minPrintCount,
        "training requires at least %s prints with visible ridges; got %s of %s",
        minPrintCount,
        examples.size(),
        images.size());
    return new SensorTrainingSet(response, examples);
  }

  boolean hasUniformFrameSize() {
    return SensorResponseEstimator.haveSameSize(
        examples.stream().map(TrainingExample::image).toList());
  }

  /** Returns {@code image} with dark ridges, as matchers expect. */
  public GreyImage toDarkRidges(GreyImage image) {
    byte[] pixels = image.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) response.applyPolarity(pixels[i] & 0xff);
    }
    return GreyImage.of(image.width(), image.height(), image.ppi(), pixels);
  }
}
