package org.synfp.eval.metrics;

import org.synfp.eval.format.NumberFormats;

/**
 * A proportion of trials, with its 95% confidence interval. A count of 0 does not show that the
 * true rate is 0: it shows that it is below {@link #high}.
 *
 * @param count the number of trials with the counted outcome
 * @param trials the total number of trials
 * @param low the interval's lower bound, as a fraction
 * @param high the interval's upper bound, as a fraction
 */
public record Rate(long count, long trials, double low, double high) {

  /** The rate as a fraction, or NaN if there were no trials. */
  public double value() {
    return count / (double) trials;
  }

  /** The rate of the opposite outcome. */
  public Rate complement() {
    return new Rate(trials - count, trials, 1 - high, 1 - low);
  }

  /** In percent, such as "2.5% (0.81% to 7.31%), 7 of 280" or "0 of 280 (below 12%)". */
  @Override
  public String toString() {
    if (trials == 0) {
      return "no trials";
    }
    return count == 0
        ? "0 of "
            + NumberFormats.formatCount(trials)
            + " (below "
            + NumberFormats.formatPercent(high)
            + ")"
        : "%s, %s of %s"
            .formatted(
                NumberFormats.formatInterval(value(), low, high),
                NumberFormats.formatCount(count),
                NumberFormats.formatCount(trials));
  }
}
