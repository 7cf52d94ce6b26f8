package org.synfp.core.math;

import org.synfp.api.Chance;

/**
 * Supplies the rows of an image of uniform white noise. Each row is a copy from a random offset in
 * a pool of fresh values, which costs a tenth as much as generating it. Not thread-safe.
 */
public final class WhiteNoise {
  /** Two given rows start at the same offset once in this many cases. */
  private static final int OFFSET_COUNT = 8192;

  private final float[] pool;
  private final Chance random;

  /** Creates noise with a mean of 0, for rows of up to {@code width} values. */
  public WhiteNoise(int width, float standardDeviation, Chance random) {
    this.random = random;
    pool = NoiseTile.fillUniform(new float[OFFSET_COUNT + width], standardDeviation, random);
  }

  /** Fills {@code row} with the next row, and returns it. */
  public float[] readRow(float[] row) {
    System.arraycopy(pool, sampleRowStart(), row, 0, row.length);
    return row;
  }

  /** Returns the index in the pool at which the next row starts. */
  public int sampleRowStart() {
    return random.integer(0, OFFSET_COUNT - 1);
  }

  /** Returns the pool, which must not be modified. */
  public float[] getPool() {
    return pool;
  }
}
