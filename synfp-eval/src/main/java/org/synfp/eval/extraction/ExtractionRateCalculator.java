package org.synfp.eval.extraction;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.synfp.eval.metrics.ExtractionMetrics;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.statistics.ConfidenceIntervals;

/** Computes extraction metrics. The intervals treat subjects, not minutiae, as independent. */
public final class ExtractionRateCalculator {
  private ExtractionRateCalculator() {}

  public static ExtractionMetrics computeOverall(List<PrintScore> prints) {
    return computeMetrics(prints, PrintScore::computeTotal);
  }

  /** Returns the metrics of each group of {@code prints}, in order of first occurrence. */
  public static Map<String, ExtractionMetrics> computeByGroup(
      List<PrintScore> prints, Function<PrintScore, String> getKey) {
    return prints.stream()
        .collect(
            Collectors.groupingBy(
                getKey,
                LinkedHashMap::new,
                Collectors.collectingAndThen(
                    Collectors.toList(), ExtractionRateCalculator::computeOverall)));
  }

  /** Returns the metrics of every region, by its label. */
  public static Map<String, ExtractionMetrics> computeByQuality(List<PrintScore> prints) {
    Map<String, ExtractionMetrics> metrics = new LinkedHashMap<>();
    for (QualityRegion region : QualityRegion.values()) {
      metrics.put(region.getLabel(), computeMetrics(prints, print -> print.getTally(region)));
    }
    return metrics;
  }

  private static ExtractionMetrics computeMetrics(
      List<PrintScore> prints, Function<PrintScore, MinutiaTally> getTally) {
    Collection<MinutiaTally> subjects =
        prints.stream()
            .collect(Collectors.toMap(PrintScore::subject, getTally, MinutiaTally::plus))
            .values();
    MinutiaTally total = subjects.stream().reduce(MinutiaTally.EMPTY, MinutiaTally::plus);
    return new ExtractionMetrics(
        computeRate(
            subjects, MinutiaTally::pairCount, tally -> tally.pairCount() + tally.falseCount()),
        computeRate(
            subjects, MinutiaTally::pairCount, tally -> tally.pairCount() + tally.missedCount()),
        total.ignoredCount(),
        total.distanceSum() / total.pairCount(),
        total.angleSum() / total.pairCount(),
        total.offsetSumX() / total.pairCount(),
        total.offsetSumY() / total.pairCount(),
        computeRate(subjects, MinutiaTally::correctTypeCount, MinutiaTally::typedCount));
  }

  private static Rate computeRate(
      Collection<MinutiaTally> subjects,
      ToLongFunction<MinutiaTally> getCount,
      ToLongFunction<MinutiaTally> getTrialCount) {
    List<MinutiaTally> subjectsWithTrials =
        subjects.stream().filter(tally -> getTrialCount.applyAsLong(tally) > 0).toList();
    return ConfidenceIntervals.computeGroupedRate(
        subjectsWithTrials.stream().mapToLong(getCount).toArray(),
        subjectsWithTrials.stream().mapToLong(getTrialCount).toArray());
  }
}
