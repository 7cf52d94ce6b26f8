package org.synfp.eval.person;

/**
 * Fuses the similarities of n fingers as {@code m + sum(similarity - m) / sqrt(n)}, where m is the
 * median non-mated similarity.
 *
 * <p>With all fingers present this ranks candidates as the sum rule does. Unlike a sum or a mean,
 * it keeps the centre and the spread of non-mated scores the same for every n, so one threshold
 * suits persons with missing fingers. It also commutes with any affine change of the score scale.
 *
 * @param nonMatedMedian m; if it is NaN, the fused similarity is the mean
 */
record ScoreFusion(double nonMatedMedian) {
  /** Returns the fused similarity of {@code count} fingers, or NaN if {@code count} is 0. */
  double fuseSimilarities(double sum, int count) {
    if (count <= 1) {
      return count == 0 ? Double.NaN : sum;
    }
    return Double.isNaN(nonMatedMedian)
        ? sum / count
        : nonMatedMedian + (sum - count * nonMatedMedian) / Math.sqrt(count);
  }
}
