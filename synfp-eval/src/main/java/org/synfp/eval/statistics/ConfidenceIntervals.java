package org.synfp.eval.statistics;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.synfp.eval.metrics.MatchCountPrediction;
import org.synfp.eval.metrics.Rate;

/** Computes 95% confidence intervals for counts whose trials are not independent. */
public final class ConfidenceIntervals {
  private static final double TAIL_PROBABILITY = 0.025;
  private static final double NORMAL_QUANTILE =
      NormalDistribution.of(0, 1).inverseSurvivalProbability(TAIL_PROBABILITY);

  private ConfidenceIntervals() {}

  /**
   * Returns the rate of trials that form independent groups, such as the comparisons of each probe.
   */
  public static Rate computeGroupedRate(long[] counts, long[] trialCounts) {
    long count = Arrays.stream(counts).sum();
    long totalTrialCount = Arrays.stream(trialCounts).sum();
    double pooledRate = count / (double) totalTrialCount;
    double variance = 0;
    for (int i = 0; i < counts.length; i++) {
      double residual = counts[i] - pooledRate * trialCounts[i];
      variance += residual * residual * counts.length / (counts.length - 1);
    }
    double binomialVariance = count * (1 - pooledRate);
    return computeRate(
        count,
        totalTrialCount,
        binomialVariance > 0 ? variance / binomialVariance : 1,
        counts.length);
  }

  /**
   * Returns the rate with the Korn-Graubard interval: the Clopper-Pearson interval at the effective
   * sample size.
   *
   * @param designEffect the ratio of the variance to that of independent trials
   */
  public static Rate computeRate(
      long count, long trialCount, double designEffect, int fingerCount) {
    if (trialCount == 0 || fingerCount < 2) {
      return new Rate(count, trialCount, 0, 1);
    }
    double quantileRatio =
        computeStudentQuantile(fingerCount - 1)
            / Math.max(NORMAL_QUANTILE, computeStudentQuantile(trialCount - 1));
    double effectiveTrialCount =
        trialCount / (Math.max(1, designEffect) * Math.max(1, quantileRatio * quantileRatio));
    double effectiveEventCount = effectiveTrialCount * count / trialCount;
    double effectiveNonEventCount = effectiveTrialCount * (trialCount - count) / trialCount;
    double low =
        count == 0
            ? 0
            : BetaDistribution.of(effectiveEventCount, effectiveNonEventCount + 1)
                .inverseCumulativeProbability(TAIL_PROBABILITY);
    double high =
        count == trialCount
            ? 1
            : BetaDistribution.of(effectiveEventCount + 1, effectiveNonEventCount)
                .inverseSurvivalProbability(TAIL_PROBABILITY);
    return new Rate(count, trialCount, low, high);
  }

  /** Returns the two-sided 95% quantile of Student's t distribution. */
  static double computeStudentQuantile(long degreesOfFreedom) {
    return TDistribution.of((double) Math.max(1, degreesOfFreedom))
        .inverseSurvivalProbability(TAIL_PROBABILITY);
  }

  /**
   * Returns the expected match count of {@code futureTrialCount} trials, with its prediction
   * interval. At a common rate, the matches divide binomially between the two samples in proportion
   * to their sizes, so the interval excludes a count if that division is improbable. Each cluster
   * of {@code clusterSize} matches counts as one event.
   */
  static MatchCountPrediction predictMatchCount(
      long matchCount, long trialCount, double clusterSize, long futureTrialCount) {
    double futureFraction = futureTrialCount / ((double) futureTrialCount + trialCount);
    double observedClusterCount = matchCount / clusterSize;
    int maxCount = (int) Math.min(futureTrialCount, Integer.MAX_VALUE - 1);
    IntPredicate isBelowInterval =
        count ->
            observedClusterCount > 0
                && 1 - computeBetaCdf(count / clusterSize + 1, observedClusterCount, futureFraction)
                    < TAIL_PROBABILITY;
    IntPredicate isAboveInterval =
        count ->
            count > 0
                && computeBetaCdf(count / clusterSize, observedClusterCount + 1, futureFraction)
                    < TAIL_PROBABILITY;
    return new MatchCountPrediction(
        futureTrialCount * (matchCount / (double) trialCount),
        BinarySearch.findFirstIndex(maxCount, isBelowInterval.negate()),
        BinarySearch.findFirstIndex(maxCount + 1, isAboveInterval) - 1L);
  }

  private static double computeBetaCdf(double alpha, double beta, double x) {
    return BetaDistribution.of(alpha, beta).cumulativeProbability(x);
  }
}
