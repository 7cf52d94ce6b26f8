package org.synfp.eval.metrics;

import java.util.List;

/**
 * The quality of the samples of one generator snapshot.
 *
 * @param shown the number of real images seen in training
 * @param fullSize whether it generates at full size
 * @param qualities the score of each sample that has one
 * @param samples the number of generated samples
 * @param good the number of samples whose quality exceeds the threshold
 * @param distance the sliced Wasserstein distance between the samples and the real patches
 */
public record SnapshotScore(
    long shown, boolean fullSize, List<Double> qualities, int samples, int good, double distance) {
  /** Copies the scores. */
  public SnapshotScore {
    qualities = List.copyOf(qualities);
  }

  /** The mean quality of the samples that have one; NaN if none has. */
  public double meanQuality() {
    return qualities.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
  }

  /** The fraction of samples whose quality exceeds the threshold. */
  public double goodFraction() {
    return (double) good / samples;
  }
}
