package org.synfp.api;

/**
 * A pseudo-random number generator whose output is identical on every JDK and CPU, which the JDK's
 * 64-bit generators do not guarantee. The algorithm is SplitMix64. Not thread-safe: {@link #derive}
 * one instance for each task.
 */
public final class Chance {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private final long seed;
  private long state;

  /** Creates the random sequence for {@code seed}. */
  public Chance(long seed) {
    this.seed = mix(seed + GOLDEN_GAMMA);
    this.state = this.seed;
  }

  /**
   * Returns an independent sequence for {@code key}, regardless of how many values have been
   * sampled from this one.
   */
  public Chance derive(long key) {
    return new Chance(seed ^ mix(mix(key + GOLDEN_GAMMA) + seed));
  }

  /** Returns an independent sequence for {@code label}, which names its purpose. */
  public Chance derive(String label) {
    return derive(Long.MIN_VALUE | Integer.toUnsignedLong(label.hashCode()));
  }

  /** Returns 64 random bits. */
  public long bits() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }

  /** Samples uniformly from [0, 1). */
  public double uniform() {
    return (bits() >>> 11) * 0x1p-53;
  }

  /** Samples uniformly from [{@code min}, {@code max}). */
  public double uniform(double min, double max) {
    return min + (max - min) * uniform();
  }

  /** Samples an integer uniformly from {@code min} to {@code max}, inclusive. */
  public int integer(int min, int max) {
    return (int) (min + (long) (uniform() * (max - (long) min + 1)));
  }

  /** Samples from the standard normal distribution. */
  public double normal() {
    return Math.sqrt(-2 * StrictMath.log(1 - uniform())) * StrictMath.cos(2 * Math.PI * uniform());
  }

  /** Samples from the normal distribution with {@code mean} and {@code standardDeviation}. */
  public double normal(double mean, double standardDeviation) {
    return mean + standardDeviation * normal();
  }

  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
