package org.synfp.eval.quality;

import com.google.common.math.PairedStatsAccumulator;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Accumulates accuracy statistics of estimates against reference values. */
final class AccuracyStatistics {
  private final List<Double> estimates = new ArrayList<>();
  private final List<Double> referenceValues = new ArrayList<>();

  void add(double estimate, double reference) {
    estimates.add(estimate);
    referenceValues.add(reference);
  }

  Stats getReferenceStatistics() {
    return Stats.of(referenceValues);
  }

  double computeBias() {
    return Stats.meanOf(estimates) - Stats.meanOf(referenceValues);
  }

  double computeMeanAbsoluteError() {
    return IntStream.range(0, referenceValues.size())
        .mapToDouble(i -> Math.abs(estimates.get(i) - referenceValues.get(i)))
        .average()
        .orElseThrow();
  }

  /** Returns the rank correlation, where tied values have their mean rank. */
  double computeSpearmanCorrelation() {
    PairedStatsAccumulator ranks = new PairedStatsAccumulator();
    for (int i = 0; i < referenceValues.size(); i++) {
      ranks.add(
          computeCentredRank(estimates, estimates.get(i)),
          computeCentredRank(referenceValues, referenceValues.get(i)));
    }
    return ranks.pearsonsCorrelationCoefficient();
  }

  private static double computeCentredRank(List<Double> values, double value) {
    return values.stream().mapToDouble(other -> Math.signum(value - other)).sum();
  }
}
