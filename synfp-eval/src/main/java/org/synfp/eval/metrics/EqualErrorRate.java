package org.synfp.eval.metrics;

import org.synfp.eval.format.NumberFormats;

/**
 * The equal error rate, where FMR and FNMR cross, with its 95% confidence interval.
 *
 * @param value the rate as a fraction, interpolated linearly between thresholds
 * @param low the interval's lower bound
 * @param high the interval's upper bound
 * @param nearest the operating point nearest to the equal error rate
 */
public record EqualErrorRate(double value, double low, double high, OperatingPoint nearest) {
  /** In percent, such as "3.21% (1.1% to 8%)". */
  @Override
  public String toString() {
    return value == 0
        ? "no errors (below " + NumberFormats.formatPercent(high) + ")"
        : NumberFormats.formatInterval(value, low, high);
  }
}
