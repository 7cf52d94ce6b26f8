package org.synfp.eval.statistics;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.synfp.eval.metrics.EqualErrorRate;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Rate;

/**
 * The trade-off between false matches and false non-matches, over all thresholds. Immutable.
 *
 * <p>Where a threshold is itself estimated from the scores, an interval has two components: the
 * uncertainty of the rate at that threshold, and the variation of the rate over the thresholds that
 * the other rate's interval allows. They are added in quadrature, separately for each side.
 */
public final class DetCurve {

  private final ComparisonTrials mated;
  private final ComparisonTrials nonMated;
  private final int sign;
  private final double[] thresholds;

  private DetCurve(ComparisonTrials mated, ComparisonTrials nonMated, int sign) {
    this.mated = mated;
    this.nonMated = nonMated;
    this.sign = sign;
    this.thresholds = computeThresholds(mated.streamScores().toArray());
  }

  /** Returns the curve of a matcher whose higher scores are better. */
  public static DetCurve of(ComparisonTrials mated, ComparisonTrials nonMated) {
    return new DetCurve(mated, nonMated, 1);
  }

  /**
   * Returns the curve of a matcher whose lower scores are better. The trials contain its scores
   * negated; thresholds are passed and returned on the matcher's own scale.
   */
  public static DetCurve ofNegated(ComparisonTrials mated, ComparisonTrials nonMated) {
    return new DetCurve(mated, nonMated, -1);
  }

  /** The mated trials. */
  public ComparisonTrials getMatedTrials() {
    return mated;
  }

  /** The non-mated trials. */
  public ComparisonTrials getNonMatedTrials() {
    return nonMated;
  }

  /** Returns the rates at a predetermined {@code threshold}. */
  public OperatingPoint evaluateAtThreshold(double threshold) {
    checkArgument(!Double.isNaN(threshold), "threshold must not be NaN");
    return computeOperatingPoint(sign * threshold);
  }

  /**
   * Returns the rates at the most lenient score whose FMR is at most {@code targetFmr}.
   *
   * @return empty if there are no mated trials, or fewer than {@link
   *     OperatingPoint#getRequiredTrialCount} non-mated ones
   */
  public Optional<OperatingPoint> evaluateAtFmr(double targetFmr) {
    if (!supportsFmr(targetFmr)) {
      return Optional.empty();
    }
    OperatingPoint point = computeOperatingPoint(findThresholdForFmr(targetFmr));
    Rate fmr = point.fmr();
    Rate fnmr = point.fnmr();
    // Ties can keep the FMR well below targetFmr, so its uncertainty is applied around both values.
    double strictFnmr =
        computeFnmr(
            findThresholdForFmr(Math.min(targetFmr, fmr.low() + (targetFmr - fmr.value()) / 2)));
    double lenientFnmr = computeFnmr(findThresholdForFmr(Math.max(targetFmr, fmr.high())));
    double value = fnmr.value();
    double low = value - Math.hypot(value - fnmr.low(), value - lenientFnmr);
    double high = value + Math.hypot(fnmr.high() - value, strictFnmr - value);
    Rate widenedFnmr = new Rate(fnmr.count(), fnmr.trials(), Math.max(0, low), Math.min(1, high));
    return Optional.of(new OperatingPoint(point.threshold(), fmr, widenedFnmr));
  }

  /** Returns the equal error rate, or empty if there are no mated or no non-mated trials. */
  public Optional<EqualErrorRate> computeEer() {
    if (mated.size() == 0 || nonMated.size() == 0) {
      return Optional.empty();
    }
    double value = findCrossingRate(0, 0);
    OperatingPoint nearest = computeOperatingPoint(findBalancedThreshold());
    Rate fnmr = nearest.fnmr();
    Rate fmr = nearest.fmr();
    double lowerMargin =
        Math.hypot(
            value - findCrossingRate(fnmr.low() - fnmr.value(), 0),
            value - findCrossingRate(0, fmr.low() - fmr.value()));
    double upperMargin =
        Math.hypot(
            findCrossingRate(fnmr.high() - fnmr.value(), 0) - value,
            findCrossingRate(0, fmr.high() - fmr.value()) - value);
    return Optional.of(
        new EqualErrorRate(
            value, Math.max(0, value - lowerMargin), Math.min(1, value + upperMargin), nearest));
  }

  /**
   * Returns the difference of the two means divided by their pooled standard deviation, or NaN if
   * that is 0. It is negative if mated trials score worse. A trial without a score counts as the
   * worst observed score, and so does an infinitely bad score.
   */
  public double computeDPrime() {
    double[] range = getScoreRange();
    double[] matedMoments = computeMoments(mated, range);
    double[] nonMatedMoments = computeMoments(nonMated, range);
    double pooledStandardDeviation = Math.sqrt((matedMoments[1] + nonMatedMoments[1]) / 2);
    return pooledStandardDeviation > 0
        ? (matedMoments[0] - nonMatedMoments[0]) / pooledStandardDeviation
        : Double.NaN;
  }

  /** Returns the lowest and the highest finite score of the trials, or two NaNs. */
  public double[] getScoreRange() {
    double[] extremes =
        DoubleStream.concat(getFiniteExtremes(mated), getFiniteExtremes(nonMated))
            .sorted()
            .toArray();
    return extremes.length == 0
        ? new double[] {Double.NaN, Double.NaN}
        : new double[] {extremes[0], extremes[extremes.length - 1]};
  }

  /**
   * Returns the FNMR at the most lenient threshold whose FMR is at most {@code targetFmr}, for
   * plotting.
   */
  public double computeFnmrAtFmr(double targetFmr) {
    return computeFnmr(findThresholdForFmr(targetFmr));
  }

  /** Whether the best non-mated score is at least the worst mated score. */
  public boolean hasOverlap() {
    return mated.streamScores().limit(1).anyMatch(worst -> nonMated.countMatches(worst) > 0);
  }

  boolean supportsFmr(double fmr) {
    return nonMated.size() >= OperatingPoint.getRequiredTrialCount(fmr) && mated.size() > 0;
  }

  /**
   * Returns ascending thresholds between which either the FNMR is constant or no other score lies.
   */
  double[] getThresholds() {
    return thresholds;
  }

  private static double[] computeThresholds(double[] sortedScores) {
    DoubleStream.Builder builder = DoubleStream.builder().add(Double.NEGATIVE_INFINITY);
    for (int i = 0; i < sortedScores.length; i++) {
      if (i == 0 || sortedScores[i] != sortedScores[i - 1]) {
        builder.add(sortedScores[i]).add(Math.nextUp(sortedScores[i]));
      }
    }
    return builder.add(Double.POSITIVE_INFINITY).build().toArray();
  }

  private double findCrossingRate(double fnmrShift, double fmrShift) {
    IntToDoubleFunction fnmr = i -> computeFnmr(thresholds[i]) + fnmrShift;
    IntToDoubleFunction fmr = i -> computeFmr(thresholds[i]) + fmrShift;
    return BinarySearch.findCrossingValue(thresholds.length, fnmr, fmr);
  }

  /** Returns the mated or non-mated score that minimises the maximum of FMR and FNMR. */
  private double findBalancedThreshold() {
    double bestThreshold = Double.POSITIVE_INFINITY;
    for (ComparisonTrials trials : List.of(mated, nonMated)) {
      int crossingRank = trials.findFirstRank(score -> computeFnmr(score) >= computeFmr(score));
      for (int i = Math.max(0, crossingRank - 1);
          i <= crossingRank && i < trials.getScoredCount();
          i++) {
        double score = trials.getSortedScore(i);
        double change = computeMaxErrorRate(score) - computeMaxErrorRate(bestThreshold);
        if (change < 0
            || (change == 0 && computeImbalance(score) < computeImbalance(bestThreshold))) {
          bestThreshold = score;
        }
      }
    }
    return bestThreshold;
  }

  private double computeMaxErrorRate(double threshold) {
    return Math.max(computeFnmr(threshold), computeFmr(threshold));
  }

  private double computeImbalance(double threshold) {
    return Math.abs(computeFnmr(threshold) - computeFmr(threshold));
  }

  private double findThresholdForFmr(double targetFmr) {
    int scoredCount = nonMated.getScoredCount();
    long maxFalseMatchCount = (long) Math.floor(targetFmr * nonMated.size() + 1e-9);
    double highestRejectedScore =
        maxFalseMatchCount >= scoredCount
            ? Double.NEGATIVE_INFINITY
            : nonMated.getSortedScore(scoredCount - 1 - (int) maxFalseMatchCount);
    return DoubleStream.of(
            mated.findLowestScoreAbove(highestRejectedScore),
            nonMated.findLowestScoreAbove(highestRejectedScore))
        .filter(score -> !Double.isNaN(score))
        .min()
        .orElse(Math.nextUp(highestRejectedScore));
  }

  private OperatingPoint computeOperatingPoint(double threshold) {
    return new OperatingPoint(
        sign * threshold + 0.0,
        nonMated.computeMatchRate(threshold),
        mated.computeMatchRate(threshold).complement());
  }

  private double computeFnmr(double threshold) {
    return (mated.size() - mated.countMatches(threshold)) / (double) mated.size();
  }

  private double computeFmr(double threshold) {
    return nonMated.countMatches(threshold) / (double) nonMated.size();
  }

  private static DoubleStream getFiniteExtremes(ComparisonTrials trials) {
    int from = trials.findFirstRank(score -> score > -Double.MAX_VALUE);
    int to = trials.findFirstRank(score -> score >= Double.MAX_VALUE);
    return from < to
        ? DoubleStream.of(trials.getSortedScore(from), trials.getSortedScore(to - 1))
        : DoubleStream.empty();
  }

  /** Returns the mean and the variance. */
  private static double[] computeMoments(ComparisonTrials trials, double[] range) {
    int unscoredCount = trials.size() - trials.getScoredCount();
    double origin =
        unscoredCount > 0 || trials.size() == 0 ? range[0] : clamp(trials.getSortedScore(0), range);
    // Offsets from the lowest score sum to exactly 0 if all scores are equal.
    double offsetSum = 0;
    for (int rank = 0; rank < trials.getScoredCount(); rank++) {
      offsetSum += clamp(trials.getSortedScore(rank), range) - origin;
    }
    double mean = origin + offsetSum / trials.size();
    double sumOfSquares = unscoredCount * (range[0] - mean) * (range[0] - mean);
    for (int rank = 0; rank < trials.getScoredCount(); rank++) {
      double deviation = clamp(trials.getSortedScore(rank), range) - mean;
      sumOfSquares += deviation * deviation;
    }
    return new double[] {mean, sumOfSquares / trials.size()};
  }

  private static double clamp(double score, double[] range) {
    return score < range[0] ? range[0] : score > range[1] ? range[1] : score;
  }
}
