package org.synfp.eval.metrics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The results of 1:N searches. A non-mated candidate that ties with the mate, or whose comparison
 * failed, ranks ahead of it. Confidence intervals are conditional on this gallery.
 *
 * @param gallery the number of searchable entries, distractors included
 * @param matedSearches the number of probes whose finger is in the gallery
 * @param nonMatedSearches the number of probes whose finger is not
 * @param cmc for each rank, the fraction of mated searches that have the mate at that rank or
 *     better
 * @param atFpir the rates at each of the {@link #FPIRS} for which there are enough searches. FPIR,
 *     as {@code fmr}, is the fraction of non-mated searches in which any entry matches; FNIR, as
 *     {@code fnmr}, is the fraction of mated searches whose mate does not match at rank 1.
 * @param atThreshold FPIR and FNIR at the user's threshold, or else at the matcher's own
 */
public record IdentificationMetrics(
    int gallery,
    int matedSearches,
    int nonMatedSearches,
    SortedMap<Integer, Rate> cmc,
    Map<Double, OperatingPoint> atFpir,
    Optional<OperatingPoint> atThreshold) {
  /** The false positive identification rates at which FNIR is reported: 10%, 1% and 0.1%. */
  public static final List<Double> FPIRS = List.of(1e-1, 1e-2, 1e-3);

  /**
   * Returns the FNIR at {@code fpir}, any rate between 0 and 1.
   *
   * @throws IllegalArgumentException if there are too few searches for it
   */
  public Rate fnirAtFpir(double fpir) {
    return OperatingPoints.findPoint(atFpir, fpir)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "an FPIR of %s needs mated searches and %s scored non-mated ones; there are %s and %s"
                        .formatted(
                            fpir,
                            OperatingPoint.getRequiredTrialCount(fpir),
                            matedSearches,
                            nonMatedSearches)))
        .fnmr();
  }
}
