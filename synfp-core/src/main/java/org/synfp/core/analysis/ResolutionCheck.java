package org.synfp.core.analysis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.synfp.api.GreyImage;
import org.synfp.core.math.Quantiles;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.Images;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.support.OrderedExecutor;

/** Rejects image files whose ridge period contradicts their tagged or assumed resolution. */
public final class ResolutionCheck {
  /** Of a larger set, an evenly spaced sample of this size is measured. */
  public static final int MAX_IMAGE_COUNT = 5000;

  private static final int MAX_LISTED_FILES = 5;

  // In pixels at 500 ppi. The medians of adult sets are 8.4 to 10.8.
  private static final double TYPICAL_PERIOD = 9.3;
  private static final double MIN_PERIOD = 6.5;
  private static final double MAX_PERIOD = 12.5;

  /** Single real prints differ from their set's median period by a factor of up to 1.35. */
  private static final double MAX_RATIO_TO_MEDIAN = 1.48;

  /** True mates rarely differ in period by more than this factor. */
  private static final double MAX_MATE_RATIO = 1.27;

  // Mates with different periods indicate mixed resolutions if they are this frequent.
  private static final double MIN_MISMATCH_FRACTION = 0.2;
  private static final int MIN_MISMATCHED_FINGERS = 3;

  private record Measurement(StoredPrint print, double period) {
    boolean isInRange() {
      return period >= MIN_PERIOD && period <= MAX_PERIOD;
    }

    boolean isOutlier(double medianPeriod) {
      return Math.max(period / medianPeriod, medianPeriod / period) > MAX_RATIO_TO_MEDIAN;
    }
  }

  /** The measurements of one finger, in ascending order of period. */
  private record Mates(List<Measurement> sorted) {
    long countPairs() {
      return sorted.size() * (sorted.size() - 1L) / 2;
    }

    long countMismatchedPairs() {
      return sorted.stream()
          .mapToLong(a -> sorted.stream().filter(b -> b.period > MAX_MATE_RATIO * a.period).count())
          .sum();
    }

    Measurement getLongest() {
      return sorted.get(sorted.size() - 1);
    }

    double computeRatio() {
      return getLongest().period / sorted.get(0).period;
    }
  }

  private ResolutionCheck() {}

  /**
   * Measures the images of {@code prints} whose resolution the user has not stated. Images that are
   * unreadable or show no clear ridges are ignored.
   *
   * @throws IllegalArgumentException naming the files, if most images have an implausible ridge
   *     period, or some differ too much from the others or from their mates
   */
  public static void validateResolution(List<StoredPrint> prints, int threadCount)
      throws IOException {
    validateSets(List.of(prints), threadCount);
  }

  /** As {@link #validateResolution} for each of {@code sets}, and compares mates across them. */
  public static void validateSets(List<List<StoredPrint>> sets, int threadCount)
      throws IOException {
    List<Measurement> allMeasurements = new ArrayList<>();
    for (List<StoredPrint> prints : sets) {
      List<Measurement> measurements = measurePeriods(prints, threadCount);
      List<Measurement> implausible = selectImplausible(measurements);
      if (!implausible.isEmpty()) {
        throw new IllegalArgumentException(formatError(implausible, measurements.size()));
      }
      allMeasurements.addAll(measurements);
    }
    validateMates(allMeasurements);
  }

  private static List<Measurement> measurePeriods(List<StoredPrint> prints, int threadCount)
      throws IOException {
    List<StoredPrint> unstated =
        prints.stream().filter(print -> print.hasImage() && !print.isPpiStated()).toList();
    List<Measurement> measurements = new ArrayList<>();
    try (OrderedExecutor<Optional<Measurement>> workers =
        new OrderedExecutor<>(threadCount, result -> result.ifPresent(measurements::add))) {
      for (StoredPrint print : SystematicSampler.sample(unstated, MAX_IMAGE_COUNT)) {
        workers.submit(() -> measurePeriod(print));
      }
      workers.awaitCompletion();
    }
    return measurements;
  }

  private static void validateMates(List<Measurement> measurements) {
    List<Mates> fingers =
        measurements.stream()
            .sorted(Comparator.comparingDouble(Measurement::period))
            .collect(
                Collectors.groupingBy(m -> m.print.finger(), TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(finger -> finger.size() > 1)
            .map(Mates::new)
            .toList();
    List<Mates> mismatched =
        fingers.stream().filter(f -> f.computeRatio() > MAX_MATE_RATIO).toList();
    boolean affectsAll = mismatched.size() > 1 && mismatched.size() == fingers.size();
    if ((affectsAll || mismatched.size() >= MIN_MISMATCHED_FINGERS)
        && mismatched.stream().mapToLong(Mates::countMismatchedPairs).sum()
            >= MIN_MISMATCH_FRACTION * fingers.stream().mapToLong(Mates::countPairs).sum()) {
      throw new IllegalArgumentException(formatMateError(mismatched, fingers.size()));
    }
  }

  private static String formatMateError(List<Mates> mismatched, int fingerCount) {
    Mates example = mismatched.get(0);
    return String.format(
        Locale.ROOT,
        "the images seem to have mixed resolutions: mates differ in ridge period for %d of %d"
            + " measured fingers, such as %s and %s by a factor of %.2f. Correct the tags, for"
            + " example with convert --ppi. If all images have one resolution, state it with --ppi"
            + " (in compare, --real-ppi or --synthetic-ppi), which also skips this check",
        mismatched.size(),
        fingerCount,
        example.sorted.get(0).print,
        example.getLongest().print,
        example.computeRatio());
  }

  private static Optional<Measurement> measurePeriod(StoredPrint print) {
    try {
      return RidgePeriodEstimate.of(Images.resample(print.image(), GreyImage.STANDARD_PPI))
          .filter(RidgePeriodEstimate::isReliable)
          .map(estimate -> new Measurement(print, estimate.pixels()));
    } catch (IOException unreadable) {
      // The caller reports the file when it reads it.
      return Optional.empty();
    }
  }

  private static List<Measurement> selectImplausible(List<Measurement> measurements) {
    List<Measurement> inRange = measurements.stream().filter(Measurement::isInRange).toList();
    List<Measurement> outOfRange = measurements.stream().filter(m -> !m.isInRange()).toList();
    if (outOfRange.size() >= inRange.size()) {
      return outOfRange;
    }
    double medianPeriod = computeMedianPeriod(inRange);
    return outOfRange.stream().anyMatch(m -> m.isOutlier(medianPeriod)) ? outOfRange : List.of();
  }

  private static double computeMedianPeriod(List<Measurement> measurements) {
    return Quantiles.computeMedian(measurements.stream().mapToDouble(Measurement::period));
  }

  private static String formatError(List<Measurement> implausible, int measuredCount) {
    String files =
        implausible.stream()
            .limit(MAX_LISTED_FILES)
            .map(m -> String.format(Locale.ROOT, "%s (%.1f pixels)", m.print, m.period))
            .collect(Collectors.joining(", "));
    return String.format(
        Locale.ROOT,
        "the resolution of %d of %d measured images seems wrong. Read at their tagged resolution,"
            + " or as 500 ppi without a tag of 200 or more, their ridge period at 500 ppi is not"
            + " %.1f to %.1f pixels: %s%s. The true resolution of the first is about %.1f times"
            + " the assumed one, unless it is a child's. If all images have one resolution,"
            + " state it with --ppi (in compare, --real-ppi or --synthetic-ppi), which also skips"
            + " this check. Otherwise correct the tags of those files, for example with convert"
            + " --ppi",
        implausible.size(),
        measuredCount,
        MIN_PERIOD,
        MAX_PERIOD,
        files,
        implausible.size() > MAX_LISTED_FILES ? " and others" : "",
        implausible.get(0).period / TYPICAL_PERIOD);
  }
}
