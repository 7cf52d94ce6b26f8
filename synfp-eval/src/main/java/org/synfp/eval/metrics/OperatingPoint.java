package org.synfp.eval.metrics;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Both error rates at one threshold. In a 1:N search they are called FPIR and FNIR.
 *
 * @param threshold the worst score that still matches, on the matcher's own scale
 * @param fmr the fraction of non-mated trials that match
 * @param fnmr the fraction of mated trials that do not match
 */
public record OperatingPoint(double threshold, Rate fmr, Rate fnmr) {
  /**
   * By the rule of three, fewer expected errors than this cannot demonstrate that a target rate is
   * met.
   */
  private static final int MIN_EXPECTED_ERROR_COUNT = 3;

  /** Returns the minimum number of non-mated trials needed to measure {@code fmr}. */
  public static long getRequiredTrialCount(double fmr) {
    checkArgument(fmr > 0 && fmr < 1, "fmr must be between 0 and 1, not %s", fmr);
    return (long) Math.ceil(MIN_EXPECTED_ERROR_COUNT / fmr - 1e-6);
  }
}
