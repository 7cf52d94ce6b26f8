package org.synfp.core.calibration;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.encoding.support.OrderedExecutor;

/** The empirical distribution of each {@link CalibrationStatistic} over a set of prints. */
final class PrintSetStatistics {
  private record MeasuredImage(GreyImage image, PrintMeasurement measurement) {}

  private final Map<CalibrationStatistic, List<Double>> valuesByStatistic =
      new EnumMap<>(CalibrationStatistic.class);

  private PrintSetStatistics() {}

  /** Measures the images of each finger. */
  static <F> PrintSetStatistics of(
      List<F> fingers,
      Function<F, List<GreyImage>> imageLoader,
      CalibrationMatchers matchers,
      Extractor extractor,
      int threadCount) {
    // One task per thread, so that a matcher is created once for many fingers.
    PrintSetStatistics[] statisticsByFinger = new PrintSetStatistics[fingers.size()];
    AtomicInteger nextIndex = new AtomicInteger();
    Consumer<Map<CalibrationStatistic, ThreadSafeMatcher<?>>> task =
        threadMatchers -> {
          try {
            for (int i = nextIndex.getAndIncrement();
                i < fingers.size();
                i = nextIndex.getAndIncrement()) {
              statisticsByFinger[i] =
                  ofFinger(imageLoader.apply(fingers.get(i)), threadMatchers, extractor);
            }
          } finally {
            nextIndex.set(fingers.size()); // Stops the other threads after a failure.
          }
        };
    OrderedExecutor.map(
        Collections.nCopies(Math.min(threadCount, fingers.size()), matchers),
        threadCount,
        provider -> {
          provider.runWithMatchers(task);
          return provider;
        });
    PrintSetStatistics merged = new PrintSetStatistics();
    for (PrintSetStatistics statistics : statisticsByFinger) {
      statistics.valuesByStatistic.forEach(
          (statistic, values) -> merged.getValues(statistic).addAll(values));
    }
    merged.addCentroidDisplacements();
    merged.addGreyDeviations();
    return merged;
  }

  EmpiricalDistribution getDistribution(CalibrationStatistic statistic) {
    return EmpiricalDistribution.of(getValues(statistic));
  }

  /** Returns whether {@code statistic} has enough values for its estimates. */
  boolean isMeasured(CalibrationStatistic statistic) {
    return !Double.isNaN(getDistribution(statistic).mean());
  }

  private static PrintSetStatistics ofFinger(
      List<GreyImage> images,
      Map<CalibrationStatistic, ThreadSafeMatcher<?>> matchers,
      Extractor extractor) {
    PrintSetStatistics statistics = new PrintSetStatistics();
    List<MeasuredImage> prints = new ArrayList<>();
    for (GreyImage image : images) {
      OrderedExecutor.cancelIfInterrupted();
      PrintMeasurement measurement = PrintMeasurement.of(image, extractor).orElse(null);
      if (measurement == null) {
        continue;
      }
      statistics.addPrint(measurement, image);
      for (MeasuredImage mate : prints) {
        statistics.addMatedPair(mate.measurement, measurement);
      }
      prints.add(new MeasuredImage(image, measurement));
    }
    if (prints.size() > 1) {
      matchers.forEach((statistic, matcher) -> statistics.addScores(statistic, matcher, prints));
    }
    return statistics;
  }

  private <T> void addScores(
      CalibrationStatistic statistic, ThreadSafeMatcher<T> matcher, List<MeasuredImage> prints) {
    List<T> templates = new ArrayList<>();
    for (MeasuredImage print : prints) {
      OrderedExecutor.cancelIfInterrupted();
      matcher
          .enrol(print.image, print.measurement.template())
          .ifPresent(
              template -> {
                templates.forEach(mate -> add(statistic, matcher.computeScore(mate, template)));
                templates.add(template);
              });
    }
  }

  private void addPrint(PrintMeasurement print, GreyImage image) {
    add(CalibrationStatistic.PERIOD, print.period());
    add(CalibrationStatistic.GREY, print.meanGrey());
    add(CalibrationStatistic.WIDTH, print.radii().x());
    add(CalibrationStatistic.HEIGHT, print.radii().y());
    add(CalibrationStatistic.CENTRE_X, print.centroid().x() - image.width() / 2.0);
    add(CalibrationStatistic.CENTRE_Y, print.centroid().y() - image.height() / 2.0);
    add(CalibrationStatistic.DENSITY, 1e5 * print.minutiae().size() / print.area());
    print
        .core()
        .ifPresent(core -> add(CalibrationStatistic.CORE_DROP, core.y() - print.centroid().y()));
  }

  private void addMatedPair(PrintMeasurement first, PrintMeasurement second) {
    add(
        CalibrationStatistic.AREA_CHANGE,
        Math.abs(StrictMath.log((double) first.area() / second.area())));
    add(CalibrationStatistic.GREY_CHANGE, Math.abs(first.meanGrey() - second.meanGrey()));
    MinutiaeAlignment.of(first.minutiae(), second.minutiae())
        .ifPresent(
            alignment -> {
              Point centroid = alignment.transformPoint(first.centroid().x(), first.centroid().y());
              add(
                  CalibrationStatistic.ROTATION,
                  Math.abs(Math.toDegrees(FastTrigonometry.wrap(alignment.rotation()))));
              add(CalibrationStatistic.ROLL, Math.abs(centroid.x() - second.centroid().x()));
              add(CalibrationStatistic.PITCH, Math.abs(centroid.y() - second.centroid().y()));
              add(CalibrationStatistic.TYPE_CHANGE, alignment.computeTypeChangeFraction());
              DenseAlignment.of(first.texture(), second.texture(), alignment)
                  .ifPresent(this::addDenseAlignment);
            });
  }

  private void addDenseAlignment(DenseAlignment alignment) {
    add(CalibrationStatistic.STRAIN, alignment.computeStrain());
    add(CalibrationStatistic.RIDGE_CORRELATION, alignment.computeRidgeCorrelation());
    add(CalibrationStatistic.DETAIL_CORRELATION, alignment.computeDetailCorrelation());
  }

  private void addCentroidDisplacements() {
    Point meanCentroid =
        new Point(
            getDistribution(CalibrationStatistic.CENTRE_X).mean(),
            getDistribution(CalibrationStatistic.CENTRE_Y).mean());
    List<Double> xs = getValues(CalibrationStatistic.CENTRE_X);
    List<Double> ys = getValues(CalibrationStatistic.CENTRE_Y);
    for (int i = 0; i < xs.size(); i++) {
      add(CalibrationStatistic.STRAY, meanCentroid.distance(new Point(xs.get(i), ys.get(i))));
    }
  }

  private void addGreyDeviations() {
    double meanGrey = getDistribution(CalibrationStatistic.GREY).mean();
    for (double grey : getValues(CalibrationStatistic.GREY)) {
      add(CalibrationStatistic.GREY_DEVIATION, Math.abs(grey - meanGrey));
    }
  }

  private void add(CalibrationStatistic statistic, double value) {
    if (Double.isFinite(value)) {
      getValues(statistic).add(value);
    }
  }

  private List<Double> getValues(CalibrationStatistic statistic) {
    return valuesByStatistic.computeIfAbsent(statistic, unused -> new ArrayList<>());
  }
}
