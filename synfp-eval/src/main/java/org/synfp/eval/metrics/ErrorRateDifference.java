package org.synfp.eval.metrics;

/**
 * The difference in an error rate between two matchers on the same trials, with its 95% confidence
 * interval. All values are fractions.
 *
 * @param measure the name of the metric, such as "EER"
 * @param before the baseline's rate
 * @param after the new rate
 * @param low the lower bound of the interval of {@code after - before}
 * @param high its upper bound
 */
public record ErrorRateDifference(
    String measure, double before, double after, double low, double high) {
  /** The conclusion from the confidence interval. */
  public enum Verdict {
    /** The entire interval is below 0: significantly fewer errors. */
    BETTER,
    /** The entire interval is above 0: significantly more errors. */
    WORSE,
    /** The interval contains 0: the difference is not significant in these trials. */
    UNDECIDED
  }

  /** The conclusion from the confidence interval. */
  public Verdict verdict() {
    if (high < 0) {
      return Verdict.BETTER;
    }
    return low > 0 ? Verdict.WORSE : Verdict.UNDECIDED;
  }
}
