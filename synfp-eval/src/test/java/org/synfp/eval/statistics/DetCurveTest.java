package org.synfp.eval.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.metrics.EqualErrorRate;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Rate;

class DetCurveTest {
  private static final double NAN = Double.NaN;

  @Test
  void eerIsExactWhenRatesAreEqualAtThreshold() {
    // At threshold 5, one of four mated scores is below it and one of four non-mated scores is
    // above it.
    EqualErrorRate eer =
        DetCurve.of(createTrials(3, 5, 6, 7), createTrials(0, 1, 2, 5.5))
            .computeEer()
            .orElseThrow();
    assertThat(eer.value()).isEqualTo(0.25);
    assertThat(eer.nearest().threshold()).isEqualTo(5);
    assertThat(eer.nearest().fmr().count()).isEqualTo(1);
    assertThat(eer.nearest().fnmr().count()).isEqualTo(1);
  }

  @Test
  void eerInterpolatesLinearlyAcrossTies() {
    // From (FMR 1/4, FNMR 0) at 5 to (0, 1/2) above it: the line meets the diagonal at 1/6.
    assertThat(computeEer(createTrials(5, 5, 8, 9), createTrials(1, 2, 3, 5)))
        .isCloseTo(1 / 6.0, within(1e-12));
    assertThat(computeEer(createTrials(1, 1), createTrials(1, 1, 1))).isEqualTo(0.5);
    assertThat(computeEer(createTrials(0.0), createTrials(-0.0))).isEqualTo(0.5);
  }

  @Test
  void eerHandlesExtremeAndMissingScores() {
    assertThat(computeEer(createTrials(1, 2), createTrials(3, 4))).isEqualTo(1);
    assertThat(computeEer(createTrials(NAN, NAN), createTrials(3, 4))).isEqualTo(1);
    assertThat(computeEer(createTrials(NAN, 9, 9, 9), createTrials(3, 4))).isEqualTo(0.25);
    assertThat(
            computeEer(
                createTrials(Double.POSITIVE_INFINITY), createTrials(Double.NEGATIVE_INFINITY)))
        .isZero();
    assertThat(DetCurve.of(createTrials(), createTrials(1)).computeEer()).isEmpty();
  }

  @Test
  void zeroErrorsYieldPositiveUpperBound() {
    EqualErrorRate eer =
        DetCurve.of(createTrials(8, 9, 9), createTrials(1, 2, 3)).computeEer().orElseThrow();
    assertThat(eer.high()).isGreaterThan(0.5);
    assertThat(eer.toString()).startsWith("no errors (below ");
  }

  @Test
  void fmrDoesNotExceedTargetWhenScoresTie() {
    // 1% of 400 allows four false matches, but the fourth and fifth highest scores tie, so only
    // three are accepted.
    double[] nonMatedScores = Arrays.copyOf(new double[] {9, 8, 7, 6, 6}, 400);
    DetCurve curve = DetCurve.of(createTrials(6, 6.5, 7, 10), createTrials(nonMatedScores));
    OperatingPoint point = curve.evaluateAtFmr(0.01).orElseThrow();
    assertThat(point.threshold()).isEqualTo(6.5);
    assertThat(point.fmr().count()).isEqualTo(3);
    assertThat(point.fnmr().value()).isEqualTo(0.25);
    assertThat(curve.evaluateAtThreshold(6).fmr().count()).isEqualTo(5);
    assertThat(curve.evaluateAtThreshold(6).fnmr().count()).isZero();
  }

  @Test
  void targetFmrRequiresThreeExpectedErrors() {
    assertThat(DetCurve.of(createTrials(1), createTrials(new double[299])).evaluateAtFmr(0.01))
        .isEmpty();
    assertThat(DetCurve.of(createTrials(1), createTrials(new double[300])).evaluateAtFmr(0.01))
        .isPresent();
    assertThat(OperatingPoint.getRequiredTrialCount(1e-5)).isEqualTo(300_000);
  }

  @Test
  void dPrimeMatchesKnownMoments() {
    // Means 10 and 2, variances 4 and 1.
    assertThat(DetCurve.of(createTrials(8, 12), createTrials(1, 3)).computeDPrime())
        .isCloseTo(8 / Math.sqrt(2.5), within(1e-12));
    assertThat(DetCurve.of(createTrials(8, 12, NAN), createTrials(1, 3)).computeDPrime())
        .isEqualTo(
            DetCurve.of(createTrials(8, 12, 1), createTrials(1, 3)).computeDPrime(), within(1e-12));
    assertThat(DetCurve.of(createTrials(1), createTrials(1)).computeDPrime()).isNaN();
  }

  @Test
  void independentTrialsYieldClopperPearsonInterval() {
    double[] scores = IntStream.range(0, 2000).mapToDouble(i -> i < 20 ? 1 : 0).toArray();
    Rate rate = createTrials(scores).computeMatchRate(1);
    // scipy.stats.binomtest(20, 2000).proportion_ci()
    assertThat(rate.low()).isCloseTo(0.006119, within(2e-5));
    assertThat(rate.high()).isCloseTo(0.015402, within(2e-5));
  }

  @Test
  void clusteredErrorsYieldWiderIntervalThanScatteredErrors() {
    ComparisonTrials.Builder clustered = ComparisonTrials.builder(1000);
    ComparisonTrials.Builder scattered = ComparisonTrials.builder(1000);
    for (int i = 0; i < 1000; i++) {
      clustered.add(i < 20 ? 1 : 0, i / 20, i / 20);
      scattered.add(i < 20 ? 1 : 0, i % 50, i % 50);
    }
    assertThat(clustered.build().computeMatchRate(1).high()).isGreaterThan(0.08);
    assertThat(scattered.build().computeMatchRate(1).high()).isLessThan(0.05);
  }

  @Property(tries = 300, seed = "1")
  void eerMatchesExhaustiveThresholdScan(
      @ForAll @Size(min = 1, max = 12) List<@IntRange(min = 0, max = 6) Integer> mated,
      @ForAll @Size(min = 1, max = 12) List<@IntRange(min = 0, max = 6) Integer> nonMated) {
    double previousFnmr = 0;
    double previousFmr = 1;
    double expected = NAN;
    for (int threshold : Stream.iterate(1, i -> i + 1).limit(7).toList()) {
      double fnmr = mated.stream().filter(s -> s < threshold).count() / (double) mated.size();
      double fmr = nonMated.stream().filter(s -> s >= threshold).count() / (double) nonMated.size();
      if (fnmr >= fmr && Double.isNaN(expected)) {
        expected =
            (previousFmr * fnmr - previousFnmr * fmr) / (previousFmr - previousFnmr + fnmr - fmr);
      }
      previousFnmr = fnmr;
      previousFmr = fmr;
    }
    EqualErrorRate eer =
        DetCurve.of(createTrials(mated), createTrials(nonMated)).computeEer().orElseThrow();
    assertThat(eer.value()).isCloseTo(expected, within(1e-12)).isBetween(eer.low(), eer.high());
  }

  @Property(tries = 300, seed = "1")
  void failedMatedTrialNeverLowersEer(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 0, max = 6) Integer> mated,
      @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 0, max = 6) Integer> nonMated) {
    double[] scoresWithFailure = mated.stream().mapToDouble(s -> s).toArray();
    scoresWithFailure[0] = NAN;
    assertThat(computeEer(createTrials(scoresWithFailure), createTrials(nonMated)) + 1e-12)
        .isGreaterThanOrEqualTo(computeEer(createTrials(mated), createTrials(nonMated)));
  }

  @Test
  void formatPercentPreservesSmallFractions() {
    assertThat(NumberFormats.formatPercent(1e-7)).isEqualTo("0.00001%");
    assertThat(NumberFormats.formatPercent(0.99999)).isEqualTo("99.999%");
    assertThat(NumberFormats.formatPercent(1)).isEqualTo("100%");
  }

  private static double computeEer(ComparisonTrials mated, ComparisonTrials nonMated) {
    return DetCurve.of(mated, nonMated).computeEer().orElseThrow().value();
  }

  private static ComparisonTrials createTrials(List<Integer> scores) {
    return createTrials(scores.stream().mapToDouble(score -> score).toArray());
  }

  private static ComparisonTrials createTrials(double... scores) {
    ComparisonTrials.Builder builder = ComparisonTrials.builder(scores.length);
    IntStream.range(0, scores.length).forEach(i -> builder.add(scores[i], i, i));
    return builder.build();
  }
}
