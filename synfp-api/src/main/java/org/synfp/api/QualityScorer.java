package org.synfp.api;

import java.util.List;
import java.util.concurrent.CancellationException;

/** Estimates the utility of a print for matching. Implementations are thread-safe. */
public interface QualityScorer extends Plugin {
  /** Returns a score from 0 (unusable) to 100, or NaN if {@code image} cannot be scored. */
  double score(GreyImage image);

  /**
   * Scores several images in order. A scorer with a start-up cost incurs it once.
   *
   * @throws CancellationException if the thread is interrupted; the interrupt status stays set
   */
  default double[] scoreAll(List<GreyImage> images) {
    double[] scores = new double[images.size()];
    for (int i = 0; i < scores.length; i++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("interrupted");
      }
      scores[i] = score(images.get(i));
    }
    return scores;
  }

  /**
   * Returns this scorer configured with {@code options}.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid
   */
  default QualityScorer with(Options options) {
    options.allowOnly(this);
    return this;
  }
}
