package org.synfp.eval.metrics;

import org.synfp.eval.format.NumberFormats;

/**
 * The predicted number of matches in additional trials, extrapolated from the observed ones. The
 * 95% prediction interval covers both the uncertainty of the rate and the sampling variation of the
 * additional trials.
 *
 * @param expected the observed rate times the number of additional trials
 * @param low the interval's lower bound
 * @param high the interval's upper bound
 */
public record MatchCountPrediction(double expected, long low, long high) {

  /** Formats the prediction, such as "12.5 (3 to 31)". */
  @Override
  public String toString() {
    String pointEstimate =
        expected < 100
            ? NumberFormats.formatNumber(expected, 3)
            : NumberFormats.formatCount(Math.round(expected));
    return pointEstimate
        + " ("
        + NumberFormats.formatCount(low)
        + " to "
        + NumberFormats.formatCount(high)
        + ")";
  }
}
