package org.synfp.eval.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Chance;
import org.synfp.eval.metrics.EqualErrorRate;
import org.synfp.eval.metrics.ErrorRateDifference;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Rate;

/**
 * Simulates many datasets whose true rates are known, and measures the coverage of the confidence
 * intervals. Scores are normal with variance 1, a fraction of which is due to fingers and prints.
 * Pass {@code -Dsynfp.simulations=1000} to reproduce the figures in the manual.
 */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class IntervalCoverageTest {
  private static final int SIMULATION_COUNT = Integer.getInteger("synfp.simulations", 40);
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
  private static final double MATED_MEAN = 3.5;
  private static final double MEAN_IMPROVEMENT = 0.3;

  @ParameterizedTest
  @CsvSource({"10, 8, 0", "10, 8, 0.6", "10, 8, 0.9", "40, 3, 0", "40, 3, 0.6", "40, 3, 0.9"})
  void intervalsCoverTrueRates(
      int fingerCount, int impressionCount, double sharedVarianceFraction) {
    double eer = NORMAL.cumulativeProbability(-MATED_MEAN / 2);
    double threshold = NORMAL.inverseSurvivalProbability(0.01);
    double fnmr = NORMAL.cumulativeProbability(threshold - MATED_MEAN);
    double eerChange = NORMAL.cumulativeProbability(-(MATED_MEAN + MEAN_IMPROVEMENT) / 2) - eer;
    Map<String, Integer> coverageCounts = new TreeMap<>();
    int naiveCoverageCount = 0;
    for (int seed = 0; seed < SIMULATION_COUNT; seed++) {
      DetCurve curve =
          simulateCurve(new Chance(seed), 0, fingerCount, impressionCount, sharedVarianceFraction);
      OperatingPoint operatingPoint = curve.evaluateAtThreshold(threshold);
      EqualErrorRate estimatedEer = curve.computeEer().orElseThrow();
      recordCoverage(coverageCounts, "FNMR", operatingPoint.fnmr(), fnmr);
      recordCoverage(coverageCounts, "FMR", operatingPoint.fmr(), 0.01);
      recordCoverage(
          coverageCounts, "FNMR at FMR", curve.evaluateAtFmr(0.01).orElseThrow().fnmr(), fnmr);
      recordCoverage(
          coverageCounts, "EER", new Rate(0, 0, estimatedEer.low(), estimatedEer.high()), eer);
      DetCurve improvedCurve =
          simulateCurve(new Chance(seed), 1, fingerCount, impressionCount, sharedVarianceFraction);
      ErrorRateDifference change =
          PairedBootstrap.compareVerificationRates(curve, improvedCurve, List.of()).get(0);
      recordCoverage(
          coverageCounts, "change in EER", new Rate(0, 0, change.low(), change.high()), eerChange);
      DetCurve equivalentCurve =
          simulateCurve(new Chance(seed), 2, fingerCount, impressionCount, sharedVarianceFraction);
      ErrorRateDifference nullChange =
          PairedBootstrap.compareVerificationRates(curve, equivalentCurve, List.of()).get(0);
      recordCoverage(
          coverageCounts, "no change", new Rate(0, 0, nullChange.low(), nullChange.high()), 0);
      Rate naive =
          ConfidenceIntervals.computeRate(
              operatingPoint.fnmr().count(), operatingPoint.fnmr().trials(), 1, Integer.MAX_VALUE);
      naiveCoverageCount += naive.low() <= fnmr && fnmr <= naive.high() ? 1 : 0;
    }
    String summary =
        "%d x %d, shared %s: %s; FNMR as if independent %d; of %d"
            .formatted(
                fingerCount,
                impressionCount,
                sharedVarianceFraction,
                coverageCounts,
                naiveCoverageCount,
                SIMULATION_COUNT);
    if (Integer.getInteger("synfp.simulations") != null) {
      System.out.println(summary);
    }
    assertThat(coverageCounts.values())
        .as(summary)
        .allMatch(count -> count >= 0.85 * SIMULATION_COUNT);
    if (sharedVarianceFraction > 0.5 && impressionCount == 8) {
      assertThat(naiveCoverageCount).as(summary).isLessThan((int) (0.8 * SIMULATION_COUNT));
    }
  }

  private static void recordCoverage(
      Map<String, Integer> coverageCounts, String name, Rate rate, double trueValue) {
    coverageCounts.merge(
        name, rate.low() <= trueValue && trueValue <= rate.high() ? 1 : 0, Integer::sum);
  }

  /**
   * Simulates one matcher version. All versions have the same finger and print effects, with
   * independent noise. Version 1 is more accurate.
   */
  private static DetCurve simulateCurve(
      Chance random,
      int matcherVersion,
      int fingerCount,
      int impressionCount,
      double sharedVarianceFraction) {
    int printCount = fingerCount * impressionCount;
    double[] matedFingerEffects = sampleNormals(random, fingerCount);
    double[] nonMatedFingerEffects = sampleNormals(random, fingerCount);
    double[] fingerPairEffects = sampleNormals(random, fingerCount * fingerCount);
    double[] printEffects = sampleNormals(random, printCount);
    Chance noiseRandom = random.derive(matcherVersion);
    ComparisonTrials.Builder mated = ComparisonTrials.builder(printCount * impressionCount / 2);
    ComparisonTrials.Builder nonMated = ComparisonTrials.builder(printCount * printCount / 2);
    for (int i = 0; i < printCount; i++) {
      for (int j = i + 1; j < printCount; j++) {
        int a = i / impressionCount;
        int b = j / impressionCount;
        double independentTerm = Math.sqrt(1 - sharedVarianceFraction) * noiseRandom.normal();
        if (a == b) {
          double sharedTerm =
              matedFingerEffects[a] * Math.sqrt(0.5) + (printEffects[i] + printEffects[j]) / 2;
          mated.add(
              MATED_MEAN
                  + (matcherVersion == 1 ? MEAN_IMPROVEMENT : 0)
                  + Math.sqrt(sharedVarianceFraction) * sharedTerm
                  + independentTerm,
              a,
              a);
        } else {
          double sharedTerm =
              fingerPairEffects[a * fingerCount + b] * Math.sqrt(0.5)
                  + (nonMatedFingerEffects[a] + nonMatedFingerEffects[b]) / 2;
          nonMated.add(Math.sqrt(sharedVarianceFraction) * sharedTerm + independentTerm, a, b);
        }
      }
    }
    return DetCurve.of(mated.build(), nonMated.build());
  }

  private static double[] sampleNormals(Chance random, int count) {
    double[] values = new double[count];
    Arrays.setAll(values, i -> random.normal());
    return values;
  }
}
