package org.synfp.eval.sample;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.core.Recipe;
import org.synfp.core.analysis.ResolutionCheck;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.math.Quantiles;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.Images;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.format.NumberFormats;

/**
 * Validates a set's resolution against its ridge period. A file without a resolution counts as 500
 * ppi, and at a wrong scale a copy matches nothing, so an audit would pass it.
 */
public final class ResolutionValidator {
  private static final int SAMPLE_COUNT = 9;
  public static final int MIN_IMAGE_SIZE = 64;

  // In pixels. Adults have a ridge period of 8 to 11 pixels at 500 ppi.
  private static final double MIN_RIDGE_PERIOD = 6;
  private static final double MAX_RIDGE_PERIOD = 13;

  /** The minimum for generated people, whose ridge period at age 5 is 0.62 of an adult's. */
  private static final double MIN_CHILD_RIDGE_PERIOD = 5;

  /** A print's source that reads a file, whose resolution tag may be wrong or missing. */
  interface FileSource {
    StoredPrint stored();
  }

  private ResolutionValidator() {}

  /**
   * Applies the {@link ResolutionCheck} to the files that are not a dataset's own images. A
   * separate probe set is checked on its own, and against its mates.
   *
   * @param isNativeResolution whether the matcher's input is not resampled, so that no notice says
   *     so
   */
  public static void validateFiles(PrintSet prints, boolean isNativeResolution, int threadCount)
      throws IOException {
    Map<Boolean, List<Integer>> indicesBySet =
        IntStream.range(0, prints.size())
            .boxed()
            .collect(Collectors.partitioningBy(prints::isProbe));
    List<List<StoredPrint>> sets = new ArrayList<>();
    for (List<Integer> indices : indicesBySet.values()) {
      List<StoredPrint> files = new ArrayList<>();
      for (int index : SystematicSampler.sample(indices, ResolutionCheck.MAX_IMAGE_COUNT)) {
        PrintHandle.Source source = prints.get(index).source();
        if (source instanceof FileSource file && !source.isSynthetic()) {
          files.add(isNativeResolution ? file.stored().withoutResampling() : file.stored());
        }
      }
      sets.add(files);
    }
    ResolutionCheck.validateSets(sets, threadCount);
  }

  public static void validateRidgePeriod(PrintSet prints) {
    double[] sortedPeriods =
        SystematicSampler.sample(prints.getAll(), SAMPLE_COUNT).stream()
            .mapToDouble(ResolutionValidator::measureRidgePeriod)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    double median =
        sortedPeriods.length == 0
            ? MIN_RIDGE_PERIOD
            : Quantiles.computeMedian(Arrays.stream(sortedPeriods));
    double minPeriod =
        prints.findRecipe().flatMap(Recipe::people).isPresent()
            ? MIN_CHILD_RIDGE_PERIOD
            : MIN_RIDGE_PERIOD;
    checkArgument(
        median >= minPeriod && median <= MAX_RIDGE_PERIOD,
        "the ridges of %s are %s pixels apart at what should be 500 ppi, where about 9 is usual;"
            + " give their true resolution",
        prints,
        NumberFormats.formatNumber(median, 2));
  }

  /**
   * Returns whether the ridge period of {@code image} is consistent with its resolution, or cannot
   * be measured.
   */
  public static boolean isPlausible(GreyImage image) {
    double period = measureRidgePeriod(Images.resample(image, GreyImage.STANDARD_PPI));
    return Double.isNaN(period) || (period >= MIN_RIDGE_PERIOD && period <= MAX_RIDGE_PERIOD);
  }

  private static double measureRidgePeriod(GreyImage standardImage) {
    return Math.min(standardImage.width(), standardImage.height()) < MIN_IMAGE_SIZE
        ? Double.NaN
        : RidgeAnalysis.of(standardImage).computeMeanPeriod();
  }

  /** Returns NaN for an unreadable print; the error is handled when the print is processed. */
  private static double measureRidgePeriod(PrintHandle print) {
    try {
      return measureRidgePeriod(print.loadStandardImage(new PrintHandle.ImpressionCache()));
    } catch (IOException unreadable) {
      return Double.NaN;
    }
  }
}
