package org.synfp.eval.segmentation;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.SegmentationMetrics;
import org.synfp.eval.segmentation.FingerScore.Outcome;
import org.synfp.eval.statistics.ConfidenceIntervals;

/** Computes segmentation rates. The intervals treat subjects, not fingers, as independent. */
public final class SegmentationRateCalculator {
  private SegmentationRateCalculator() {}

  public static SegmentationMetrics computeMetrics(List<FingerScore> scores) {
    List<FingerScore> shown =
        scores.stream().filter(score -> score.outcome() != Outcome.EXTRA).toList();
    return new SegmentationMetrics(
        computeFingerRate(shown, score -> score.outcome() == Outcome.CORRECT),
        computeFingerRate(
            shown,
            score -> score.comparison().filter(BoxComparison::isCorrectIgnoringBottom).isPresent()),
        computeFingerRate(
            shown, score -> score.comparison().filter(BoxComparison::containsCentre).isPresent()),
        countOutcomes(scores, Outcome.MISSED),
        countOutcomes(scores, Outcome.EXTRA),
        countOutcomes(scores, Outcome.SEQUENCE_ERROR));
  }

  /** Returns the metrics of each group of {@code scores}, in the order of the keys. */
  public static <K extends Comparable<K>> Map<K, SegmentationMetrics> computeGroupMetrics(
      List<FingerScore> scores, Function<FingerScore, K> getKey) {
    Map<K, SegmentationMetrics> metrics = new TreeMap<>();
    scores.stream()
        .collect(Collectors.groupingBy(getKey))
        .forEach((key, group) -> metrics.put(key, computeMetrics(group)));
    return metrics;
  }

  /** Returns the fraction of {@code slaps} with a correct box for each finger, and no extra box. */
  public static Rate computeSlapRate(List<SlapBoxes> slaps) {
    return computeRate(
        slaps,
        SlapBoxes::subject,
        slap -> slap.scoreFingers().stream().allMatch(score -> score.outcome() == Outcome.CORRECT));
  }

  private static long countOutcomes(List<FingerScore> scores, Outcome outcome) {
    return scores.stream().filter(score -> score.outcome() == outcome).count();
  }

  private static Rate computeFingerRate(
      List<FingerScore> scores, Predicate<FingerScore> isCounted) {
    return computeRate(scores, score -> score.slap().subject(), isCounted);
  }

  private static <T> Rate computeRate(
      List<T> trials, ToIntFunction<T> getSubject, Predicate<T> isCounted) {
    Collection<List<T>> groups =
        trials.stream().collect(Collectors.groupingBy(getSubject::applyAsInt)).values();
    return ConfidenceIntervals.computeGroupedRate(
        groups.stream().mapToLong(group -> group.stream().filter(isCounted).count()).toArray(),
        groups.stream().mapToLong(List::size).toArray());
  }
}
