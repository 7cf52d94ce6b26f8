package org.synfp.eval.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.metrics.ErrorRateDifference;

/**
 * Compares two matchers that were evaluated on the same fingers. Fingers are resampled with
 * replacement, and each replicate is applied to both matchers, so that a finger that is difficult
 * for both adds no uncertainty to their difference. The resampling is seeded, so the result is
 * deterministic.
 */
public final class PairedBootstrap {
  private static final int REPLICATE_COUNT = 200;

  private final BinnedCurve before;
  private final BinnedCurve after;

  private PairedBootstrap(DetCurve before, DetCurve after) {
    this.before = new BinnedCurve(before);
    this.after = new BinnedCurve(after);
  }

  /**
   * Returns the change in EER, then in FNMR at each of {@code targetFmrs} that both curves support.
   * The list is empty if a curve has no mated or no non-mated trials.
   */
  public static List<ErrorRateDifference> compareVerificationRates(
      DetCurve before, DetCurve after, List<Double> targetFmrs) {
    List<Metric> metrics = new ArrayList<>();
    if (before.computeEer().isPresent() && after.computeEer().isPresent()) {
      metrics.add(new Metric("EER", PairedBootstrap::computeEer));
    }
    for (double fmr : targetFmrs) {
      if (before.supportsFmr(fmr) && after.supportsFmr(fmr)) {
        String name = "FNMR at FMR " + NumberFormats.formatPercent(fmr);
        metrics.add(
            new Metric(name, (fnmrCurve, fmrCurve) -> computeFnmrAtFmr(fmr, fnmrCurve, fmrCurve)));
      }
    }
    return new PairedBootstrap(before, after).compareMetrics(metrics);
  }

  /** Returns the change in the fraction of mated trials that have no score. */
  public static ErrorRateDifference compareMissRates(
      String metricName, ComparisonTrials before, ComparisonTrials after) {
    ComparisonTrials emptyTrials = ComparisonTrials.builder(0).build();
    return new PairedBootstrap(DetCurve.of(before, emptyTrials), DetCurve.of(after, emptyTrials))
        .compareMetrics(List.of(new Metric(metricName, (fnmr, fmr) -> fnmr[0])))
        .get(0);
  }

  private interface Statistic {
    double compute(double[] fnmr, double[] fmr);
  }

  private record Metric(String name, Statistic statistic) {}

  private List<ErrorRateDifference> compareMetrics(List<Metric> metrics) {
    int[] fingerWeights =
        new int[Math.max(before.getMaxFingerIndex(), after.getMaxFingerIndex()) + 1];
    int[] fingers = before.listFingers(fingerWeights.length);
    double[][] changes = new double[metrics.size()][REPLICATE_COUNT];
    Chance random = new Chance(0);
    for (int replicate = 0; replicate < REPLICATE_COUNT; replicate++) {
      OrderedExecutor.cancelIfInterrupted();
      Arrays.fill(fingerWeights, 0);
      for (int i = 0; i < fingers.length; i++) {
        fingerWeights[fingers[random.integer(0, fingers.length - 1)]]++;
      }
      double[] beforeValues = before.evaluateMetrics(metrics, fingerWeights);
      double[] afterValues = after.evaluateMetrics(metrics, fingerWeights);
      for (int m = 0; m < metrics.size(); m++) {
        changes[m][replicate] = afterValues[m] - beforeValues[m];
      }
    }
    Arrays.fill(fingerWeights, 1);
    double[] beforeValues = before.evaluateMetrics(metrics, fingerWeights);
    double[] afterValues = after.evaluateMetrics(metrics, fingerWeights);
    List<ErrorRateDifference> differences = new ArrayList<>();
    for (int m = 0; m < metrics.size(); m++) {
      double margin =
          computeMarginOfError(changes[m], before.curve.getMatedTrials().getFingerCount());
      double change = afterValues[m] - beforeValues[m];
      differences.add(
          new ErrorRateDifference(
              metrics.get(m).name(),
              beforeValues[m],
              afterValues[m],
              Math.max(-1, change - margin),
              Math.min(1, change + margin)));
    }
    return differences;
  }

  private static double computeMarginOfError(double[] changes, int fingerCount) {
    double[] finiteChanges = Arrays.stream(changes).filter(Double::isFinite).toArray();
    if (fingerCount < 2 || finiteChanges.length < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double mean = Arrays.stream(finiteChanges).sum() / finiteChanges.length;
    double variance =
        Arrays.stream(finiteChanges).map(c -> (c - mean) * (c - mean)).sum()
            / (finiteChanges.length - 1);
    return ConfidenceIntervals.computeStudentQuantile(fingerCount - 1)
        * Math.sqrt(variance * fingerCount / (fingerCount - 1));
  }

  private static double computeEer(double[] fnmr, double[] fmr) {
    return Double.isNaN(fnmr[0] + fmr[0])
        ? Double.NaN
        : BinarySearch.findCrossingValue(fnmr.length, i -> fnmr[i], i -> fmr[i]);
  }

  private static double computeFnmrAtFmr(double targetFmr, double[] fnmr, double[] fmr) {
    int step = BinarySearch.findFirstIndex(fmr.length, i -> fmr[i] <= targetFmr + 1e-12);
    return step < fnmr.length ? fnmr[step] : Double.NaN;
  }

  /** A curve whose trials are binned by the number of its thresholds at which they match. */
  private static final class BinnedCurve {
    private final DetCurve curve;
    private final BinnedTrials mated;
    private final BinnedTrials nonMated;

    BinnedCurve(DetCurve curve) {
      this.curve = curve;
      mated = new BinnedTrials(curve.getMatedTrials(), curve.getThresholds());
      nonMated = new BinnedTrials(curve.getNonMatedTrials(), curve.getThresholds());
    }

    int getMaxFingerIndex() {
      return Math.max(
          curve.getMatedTrials().getMaxFingerIndex(),
          curve.getNonMatedTrials().getMaxFingerIndex());
    }

    int[] listFingers(int fingerCount) {
      boolean[] isPresent = new boolean[fingerCount];
      for (ComparisonTrials trials : List.of(curve.getMatedTrials(), curve.getNonMatedTrials())) {
        trials.forEachTrial(
            (score, probeFinger, candidateFinger) -> {
              isPresent[probeFinger] = true;
              isPresent[candidateFinger] = true;
            });
      }
      return IntStream.range(0, fingerCount).filter(finger -> isPresent[finger]).toArray();
    }

    double[] evaluateMetrics(List<Metric> metrics, int[] fingerWeights) {
      double[] fnmr = computeNonMatchRates(mated, fingerWeights);
      double[] fmr = computeNonMatchRates(nonMated, fingerWeights);
      Arrays.setAll(fmr, i -> 1 - fmr[i]);
      return metrics.stream().mapToDouble(m -> m.statistic().compute(fnmr, fmr)).toArray();
    }

    /** Returns the weighted fraction of trials that do not match, at each threshold. */
    private double[] computeNonMatchRates(BinnedTrials trials, int[] fingerWeights) {
      long[] binWeights = new long[curve.getThresholds().length + 1];
      for (int i = 0; i < trials.size; i++) {
        int probe = trials.probeFingers[i];
        int candidate = trials.candidateFingers[i];
        binWeights[trials.binIndices[i]] +=
            (long) fingerWeights[probe] * (probe == candidate ? 1 : fingerWeights[candidate]);
      }
      double total = (double) Arrays.stream(binWeights).sum();
      double[] fractions = new double[binWeights.length - 1];
      long sum = 0;
      for (int step = 0; step < fractions.length; step++) {
        sum += binWeights[step];
        fractions[step] = sum / total;
      }
      return fractions;
    }
  }

  /**
   * Trials in arrays, since every resample reads them, each with the count of thresholds that it
   * reaches.
   */
  private static final class BinnedTrials {
    final int[] binIndices;
    final int[] probeFingers;
    final int[] candidateFingers;
    int size;

    BinnedTrials(ComparisonTrials trials, double[] thresholds) {
      binIndices = new int[trials.size()];
      probeFingers = new int[trials.size()];
      candidateFingers = new int[trials.size()];
      trials.forEachTrial(
          (score, probeFinger, candidateFinger) -> {
            binIndices[size] =
                Double.isNaN(score)
                    ? 0
                    : BinarySearch.findFirstIndex(thresholds.length, i -> thresholds[i] > score);
            probeFingers[size] = probeFinger;
            candidateFingers[size++] = candidateFinger;
          });
    }
  }
}
