package org.synfp.eval.format;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.synfp.eval.statistics.ConfidenceIntervals;

class NumberFormatsTest {
  @Property(seed = "1")
  void percentNearOneHasAtMostFourDecimals(
      @ForAll @DoubleRange(min = 1, max = 17) double exponent) {
    assertThat(NumberFormats.formatPercent(1 - Math.pow(10, -exponent)))
        .matches(">?\\d+(\\.\\d{1,4})?%");
  }

  @Property(seed = "1", tries = 300)
  void rateOfFewFingersHasNoLongFigures(
      @ForAll @IntRange(min = 1, max = 2000) int trialCount,
      @ForAll @IntRange(max = 5) int missCount,
      @ForAll @IntRange(min = 2, max = 6) int fingerCount) {
    var rate =
        ConfidenceIntervals.computeRate(
            Math.max(0, trialCount - missCount), trialCount, 3, fingerCount);
    assertThat(rate + " " + rate.complement()).doesNotContainPattern("9\\.\\d{5}|E-");
  }
}
