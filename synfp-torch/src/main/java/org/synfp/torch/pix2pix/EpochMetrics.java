package org.synfp.torch.pix2pix;

import java.util.Comparator;

/**
 * The generator's validation results on the held-out prints after an epoch.
 *
 * @param epoch from 1; 0 is the untrained network
 * @param matched the number of prints that matched the image generated from their minutiae
 * @param prints the number of held-out prints
 * @param meanScore the matcher's mean score of those pairs; negated if lower is better
 * @param error the mean absolute difference of those pairs, in grey levels
 */
public record EpochMetrics(int epoch, int matched, int prints, double meanScore, double error) {
  /** Worst first: by reconstruction rate, then by score, then by error. */
  static final Comparator<EpochMetrics> QUALITY_ORDER =
      Comparator.comparingInt(EpochMetrics::matched)
          .thenComparingDouble(EpochMetrics::meanScore)
          .thenComparingDouble(snapshot -> -snapshot.error());

  /** The paper's type 1 reconstruction rate, from 0 to 1. */
  public double rate() {
    return (double) matched / prints;
  }
}
