package org.synfp.core.anatomy;

import org.synfp.api.Chance;

/**
 * Samples the normal variates of a finger's orientation field. The n-th variates of two samplers
 * with equal {@code pairRandom} sequences have the correlation {@link #CORRELATION}.
 *
 * @param pairRandom the sequence that the finger shares with the same digit of the other hand
 * @param fingerRandom the finger's own sequence
 */
record CorrelatedNormalSampler(Chance pairRandom, Chance fingerRandom) {
  private static final double CORRELATION = 0.7;

  /** The number of standard deviations beyond which the linear model gives implausible fields. */
  private static final double TRUNCATION_SIGMAS = 2.3;

  /** Returns an independent sampler for {@code label}. */
  CorrelatedNormalSampler derive(String label) {
    return new CorrelatedNormalSampler(pairRandom.derive(label), fingerRandom.derive(label));
  }

  /** Samples a truncated standard normal variate. */
  double sampleNormal() {
    // Only the finger's term is resampled, so both fingers stay at one index of pairRandom.
    double pairTerm = Math.sqrt(CORRELATION) * sampleTruncatedNormal(pairRandom);
    double value;
    do {
      value = pairTerm + Math.sqrt(1 - CORRELATION) * fingerRandom.normal();
    } while (Math.abs(value) > TRUNCATION_SIGMAS);
    return value;
  }

  double sampleNormal(double mean, double standardDeviation) {
    return mean + standardDeviation * sampleNormal();
  }

  /** Samples a truncated standard normal variate from one sequence. */
  static double sampleTruncatedNormal(Chance random) {
    double value = random.normal();
    return Math.abs(value) <= TRUNCATION_SIGMAS ? value : sampleTruncatedNormal(random);
  }
}
