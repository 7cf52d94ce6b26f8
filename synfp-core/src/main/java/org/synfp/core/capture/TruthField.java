package org.synfp.core.capture;

/** The continuous fields of a {@link TruthSource}. Each is undefined on the background. */
public enum TruthField {
  /** The ridge orientation, in radians counter-clockwise in [0, π). */
  ORIENTATION,
  /** The height of the clean ridges: positive on a ridge. */
  RIDGE_HEIGHT,
  /** The ridge period, in image pixels. */
  PERIOD,
  /** The horizontal skin coordinate, in pixels of the master print. */
  SKIN_X,
  /** The vertical skin coordinate, in pixels of the master print. */
  SKIN_Y,
  /** The local quality, from 0 to 1. */
  QUALITY
}
