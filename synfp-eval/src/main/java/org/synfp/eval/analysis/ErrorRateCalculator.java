package org.synfp.eval.analysis;

import com.google.common.collect.ImmutableMap;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.OperatingPoints;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/**
 * Computes error rates from a run's scores. Groups are processed sequentially, so that only one DET
 * curve is in memory.
 */
public final class ErrorRateCalculator {
  private final RawScores results;
  private final OptionalDouble threshold;
  private final @Nullable IdentificationCalculator identificationCalculator;

  public ErrorRateCalculator(RawScores results, PairGenerator protocol, OptionalDouble threshold) {
    this.results = results;
    this.threshold = threshold;
    identificationCalculator =
        protocol.isIdentification() ? new IdentificationCalculator(results) : null;
  }

  Map<String, VerificationMetrics> computeMetrics(List<ResultSubgroup> groups) {
    return groups.stream()
        .collect(ImmutableMap.toImmutableMap(ResultSubgroup::label, this::computeMetrics));
  }

  public VerificationMetrics computeMetrics(ResultSubgroup group) {
    OrderedExecutor.cancelIfInterrupted();
    BitSet groupPairs = results.selectIndices(group.pairs());
    Rate failedGenuine = results.computeFailureRate(results.selectByMating(groupPairs, true));
    Rate failedImpostor = results.computeFailureRate(results.selectByMating(groupPairs, false));
    int[] attemptedIndices =
        IntStream.range(0, results.prints.size())
            .filter(printIndex -> !Double.isNaN(results.enrolSeconds[printIndex]))
            .filter(group.prints())
            .toArray();
    DetCurve curve = results.computeDetCurve(groupPairs);
    return new VerificationMetrics(
        curve.computeEer(),
        new OperatingPoints(
            findOperatingPoints(curve, VerificationMetrics.FMRS),
            fmr -> results.computeDetCurve(group.pairs()).evaluateAtFmr(fmr)),
        findOperatingPoint(curve, threshold),
        curve.computeDPrime(),
        computeFailureToEnrolRate(attemptedIndices),
        failedGenuine,
        failedImpostor,
        IntStream.of(attemptedIndices)
            .mapToDouble(i -> results.enrolSeconds[i])
            .average()
            .orElse(Double.NaN),
        computeSecondsPerComparison(groupPairs),
        Optional.ofNullable(identificationCalculator)
            .map(calculator -> calculator.computeMetrics(group.prints(), threshold)));
  }

  /**
   * Returns the EER with every failed impostor pair counted as a false match; empty if none failed.
   */
  OptionalDouble computeWorstCaseEer(VerificationMetrics overall) {
    if (overall.failedImpostor().count() == 0) {
      return OptionalDouble.empty();
    }
    ComparisonTrials impostors =
        results.collectTrials(
            pairIndex -> !results.isMated(pairIndex),
            pairIndex ->
                Double.isNaN(results.scores.get(pairIndex))
                    ? Double.POSITIVE_INFINITY
                    : results.getSimilarity(pairIndex));
    return DetCurve.of(results.collectTrials(results::isMated), impostors).computeEer().stream()
        .mapToDouble(eer -> eer.value())
        .findAny();
  }

  static Map<Double, OperatingPoint> findOperatingPoints(DetCurve curve, List<Double> targetFmrs) {
    ImmutableMap.Builder<Double, OperatingPoint> points = ImmutableMap.builder();
    targetFmrs.forEach(
        targetFmr ->
            curve.evaluateAtFmr(targetFmr).ifPresent(point -> points.put(targetFmr, point)));
    return points.buildOrThrow();
  }

  static Optional<OperatingPoint> findOperatingPoint(DetCurve curve, OptionalDouble threshold) {
    return threshold.stream().mapToObj(curve::evaluateAtThreshold).findAny();
  }

  private Rate computeFailureToEnrolRate(int[] printIndices) {
    ComparisonTrials.Builder trials = ComparisonTrials.builder(printIndices.length);
    for (int printIndex : printIndices) {
      int finger = results.prints.getFingerIndex(printIndex);
      trials.add(results.failedToEnrol[printIndex] ? 1 : 0, finger, finger);
    }
    return trials.build().computeMatchRate(1);
  }

  /**
   * A batch is timed as a whole, so each pair is assigned the mean time of its probe's comparisons.
   */
  private double computeSecondsPerComparison(BitSet selection) {
    int[] countsByProbe = new int[results.prints.size()];
    results.pairs.forEachPair(
        selection,
        (pair, probe, candidate) ->
            countsByProbe[probe] += results.failedToEnrol[candidate] ? 0 : 1);
    double totalSeconds = 0;
    long comparisonCount = 0;
    for (int probe = 0; probe < countsByProbe.length; probe++) {
      if (results.comparisonCounts[probe] > 0) {
        totalSeconds +=
            countsByProbe[probe] * results.compareSeconds[probe] / results.comparisonCounts[probe];
        comparisonCount += countsByProbe[probe];
      }
    }
    return totalSeconds / comparisonCount;
  }
}
