package org.synfp.eval.metrics;

import java.util.Map;
import java.util.Optional;

/**
 * The rates of searches of persons with one number of fingers, in a gallery of one size.
 *
 * <p>FPIR, as {@code fmr}, is the fraction of non-mated searches that return any candidate at or
 * above the threshold. FNIR, as {@code fnmr}, is the fraction of mated searches that do not return
 * the mate at or above it, at any rank. A search that returned nothing counts in both denominators.
 * Confidence intervals are conditional on this gallery.
 *
 * @param fingers the maximum number of fused fingers; 0 if imported lists do not state it
 * @param gallery the number of entries, from the start of the gallery, to which each search is
 *     limited. A mated search always includes its mate.
 * @param matedSearches the number of searches that count in the FNIR
 * @param nonMatedSearches the number of searches that count in the FPIR
 * @param rankOne the fraction of mated searches whose mate has the strictly best score
 * @param atFpir the rates at each of {@link IdentificationMetrics#FPIRS} for which there are enough
 *     searches. Here and in the other components, a rate is absent if it depends on candidates that
 *     imported lists omit.
 * @param atThreshold the rates at the user's threshold, or else at the matcher's own
 */
public record PersonSearchMetrics(
    int fingers,
    int gallery,
    int matedSearches,
    int nonMatedSearches,
    Optional<Rate> rankOne,
    Map<Double, OperatingPoint> atFpir,
    Optional<OperatingPoint> atThreshold) {
  /**
   * Returns the FNIR at {@code fpir}, any rate between 0 and 1.
   *
   * @throws IllegalArgumentException if the searches do not resolve it
   */
  public Rate fnirAtFpir(double fpir) {
    OperatingPoint point = OperatingPoints.findPoint(atFpir, fpir).orElse(null);
    if (point == null) {
      throw new IllegalArgumentException(
          ("an FPIR of %s needs mated searches, %s non-mated ones and sufficiently long candidate"
                  + " lists; there are %s mated and %s non-mated searches")
              .formatted(
                  fpir,
                  OperatingPoint.getRequiredTrialCount(fpir),
                  matedSearches,
                  nonMatedSearches));
    }
    return point.fnmr();
  }
}
