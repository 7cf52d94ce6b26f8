package org.synfp.core.appearance;

/**
 * The smooth maps that condition the network on the local appearance of the image. They are
 * measured on prints for training, and sampled by {@link AppearanceMapDistribution} for generation.
 * Their units are sensor-independent, so one sensor's network is a good initialisation for
 * another's.
 */
public enum AppearanceChannel {
  /** From 0 for the sensor background to 1 for the sensor's darkest ridges. */
  INK(0.3, 0.2),
  /**
   * The logarithm of the fraction of the gradient energy along the ridges, which measures breaks
   * and blots.
   */
  ROUGHNESS(-1.8, 0.6),
  /** The square root of the standard deviation of the ink. */
  CONTRAST(0.45, 0.15),
  /** The square root of the number of open pores in a cell. */
  PORES(0.1, 0.1);

  public static final int COUNT = values().length;

  private final float mean;
  private final float gain;

  AppearanceChannel(double mean, double standardDeviation) {
    this.mean = (float) mean;
    this.gain = (float) (1 / standardDeviation);
  }

  /** Normalises {@code value} for input to the network. */
  float normalizeValue(float value) {
    return (value - mean) * gain;
  }

  /** Returns whether this channel also describes the background around a print. */
  boolean appliesToBackground() {
    return this == INK || this == CONTRAST;
  }
}
