package org.synfp.eval.metrics;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The results on all pairs, or on those of one class or quality band. A failed mated pair is a
 * false non-match; a failed non-mated pair is excluded from the FMR, which it would lower.
 *
 * @param eer the equal error rate; empty if either kind of pair is missing
 * @param atFmr the rates at each of the {@link #FMRS} for which there are enough pairs
 * @param atThreshold the rates at the user's threshold, or else at the matcher's default
 * @param dPrime the distance between the two mean scores, in standard deviations; NaN if undefined
 * @param failedToEnrol the fraction of prints that the matcher did not enrol
 * @param failedGenuine the fraction of mated pairs without a score, for any cause
 * @param failedImpostor the fraction of non-mated pairs without a score
 * @param secondsPerExtraction the mean enrolment time; NaN if no matcher was run
 * @param secondsPerComparison the mean comparison time, including the amortised preparation of the
 *     probe
 * @param identification the results of searches, in a 1:N protocol
 */
public record VerificationMetrics(
    Optional<EqualErrorRate> eer,
    Map<Double, OperatingPoint> atFmr,
    Optional<OperatingPoint> atThreshold,
    double dPrime,
    Rate failedToEnrol,
    Rate failedGenuine,
    Rate failedImpostor,
    double secondsPerExtraction,
    double secondsPerComparison,
    Optional<IdentificationMetrics> identification) {
  /** The false match rates at which FNMR is reported: 1%, 0.1%, 0.01% and 0.001%. */
  public static final List<Double> FMRS = List.of(1e-2, 1e-3, 1e-4, 1e-5);

  /** The number of mated pairs, failed ones included. */
  public long genuinePairs() {
    return failedGenuine.trials();
  }

  /** The number of non-mated pairs, failed ones included. */
  public long impostorPairs() {
    return failedImpostor.trials();
  }

  /**
   * The FNMR at the most permissive threshold whose FMR is at most {@code fmr}. For a rate other
   * than the {@link #FMRS}, each call sorts the scores.
   *
   * @throws IllegalArgumentException if {@code fmr} is not between 0 and 1, or there are too few
   *     pairs for it
   */
  public Rate fnmrAtFmr(double fmr) {
    OperatingPoint point = OperatingPoints.findPoint(atFmr, fmr).orElse(null);
    if (point == null) {
      throw new IllegalArgumentException(
          "an FMR of %s needs mated pairs and %s scored impostor pairs; there are %s and %s"
              .formatted(
                  fmr,
                  OperatingPoint.getRequiredTrialCount(fmr),
                  genuinePairs(),
                  failedImpostor.complement().count()));
    }
    return point.fnmr();
  }
}
