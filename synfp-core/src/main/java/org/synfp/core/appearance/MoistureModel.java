package org.synfp.core.appearance;

import static org.synfp.core.math.FloatGrid.clampToUnit;

/**
 * The effect on the height map of more dryness or wetness than the training prints cover. Dry
 * ridges break where the skin's relief is low, and wet valleys fill where it is high.
 */
public final class MoistureModel {
  /** Moisture between these limits affects only the appearance maps. */
  public static final float DRY_LIMIT = -0.55f;

  public static final float WET_LIMIT = 0.7f;

  public static final float DRY_GAIN = 0.9f;
  public static final float WET_GAIN = 0.6f;

  /** The relief, as a standard score, up to which dryness has an effect; negated, for wetness. */
  public static final float RELIEF_LIMIT = 0.6f;

  private MoistureModel() {}

  /**
   * Modifies {@code heights}, a row of the height map. Each stage has its own loop, so that the JIT
   * vectorises it.
   */
  static void apply(float[] heights, float[] relief, float[] moisture, float[] scratch) {
    for (int x = 0; x < heights.length; x++) {
      scratch[x] = DRY_GAIN * (RELIEF_LIMIT - relief[x]) * clampToUnit(DRY_LIMIT - moisture[x]);
    }
    for (int x = 0; x < heights.length; x++) {
      heights[x] -= (heights[x] + 1) * clampToUnit(scratch[x]);
    }
    for (int x = 0; x < heights.length; x++) {
      scratch[x] = WET_GAIN * (RELIEF_LIMIT + relief[x]) * clampToUnit(moisture[x] - WET_LIMIT);
    }
    for (int x = 0; x < heights.length; x++) {
      heights[x] += (1 - heights[x]) * clampToUnit(scratch[x]);
    }
  }
}
