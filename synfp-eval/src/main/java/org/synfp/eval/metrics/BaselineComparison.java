package org.synfp.eval.metrics;

import java.util.List;
import org.synfp.eval.metrics.ErrorRateDifference.Verdict;

/**
 * The differences between a matcher and a baseline matcher on the same pairs.
 *
 * @param baseline the baseline matcher's name
 * @param differences the primary metric first, and last the fraction of failed pairs, if any
 */
public record BaselineComparison(String baseline, List<ErrorRateDifference> differences) {
  /** The {@link ErrorRateDifference#measure} of the fraction of failed pairs. */
  public static final String FAILED_PAIRS_MEASURE = "Failed pairs";

  /**
   * Whether the matcher is better: by the rank-1 miss rate in a 1:N protocol, and otherwise by EER.
   * A matcher with significantly more failed pairs is never rated better, since it may fail on the
   * difficult ones.
   */
  public Verdict verdict() {
    Verdict verdict = differences.get(0).verdict();
    boolean hasMoreFailures =
        differences.stream()
            .anyMatch(
                d -> d.measure().equals(FAILED_PAIRS_MEASURE) && d.verdict() == Verdict.WORSE);
    return verdict == Verdict.BETTER && hasMoreFailures ? Verdict.UNDECIDED : verdict;
  }
}
