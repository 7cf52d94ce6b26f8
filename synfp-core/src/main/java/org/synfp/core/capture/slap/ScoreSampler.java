package org.synfp.core.capture.slap;

import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;

/**
 * Samples the standard scores of one slap, each of which is partly a property of the person.
 *
 * @param personRandom the same in all slaps of the person, so that the hands are mirror images
 * @param handRandom the same in all slaps of this position
 * @param captureRandom specific to this slap
 */
record ScoreSampler(Chance personRandom, Chance handRandom, Chance captureRandom) {
  private static final double MAX_SCORE = 2.5;

  /** The fraction of the persistent variance that both hands have in common. */
  private static final double SYMMETRY = 0.85;

  /** Samples a score; the fraction {@code persistence} of its variance is common to all slaps. */
  double sampleScore(double persistence) {
    double persistentScore =
        Math.sqrt(SYMMETRY) * personRandom.normal() + Math.sqrt(1 - SYMMETRY) * handRandom.normal();
    return FloatGrid.clamp(
        Math.sqrt(persistence) * persistentScore
            + Math.sqrt(1 - persistence) * captureRandom.normal(),
        -MAX_SCORE,
        MAX_SCORE);
  }

  /** Returns an independent sampler for the purpose that {@code label} names. */
  ScoreSampler deriveSampler(String label) {
    return new ScoreSampler(
        personRandom.derive(label), handRandom.derive(label), captureRandom.derive(label));
  }
}
