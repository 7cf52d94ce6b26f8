package org.synfp.core.synthesis;

import org.synfp.api.Minutia;

/** Permanent damage to synthesised ridges. */
public interface SkinDefect {
  /** Applies this defect to {@code heightMap}, in place. */
  void applyTo(RidgeHeightMap heightMap);

  /** Whether this defect removes so much of {@code minutia} that it is absent from impressions. */
  boolean occludesMinutia(Minutia minutia);
}
