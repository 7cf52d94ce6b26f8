package org.synfp.core.synthesis;

import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/**
 * A sweat pore. Its depth depends on two normal scores: one of the surrounding skin, and one of its
 * own.
 *
 * @param radius the distance in pixels from {@code centre} at which its depth falls to 0
 * @param regionScore the standard score of the pores' prominence in its region of the skin
 * @param ownScore the standard score of its prominence among its neighbours
 */
public record Pore(Point centre, double radius, double regionScore, double ownScore) {
  /** No pore has a larger radius. */
  public static final int MAX_RADIUS = 3;

  private static final double MEDIAN_DEPTH = 0.42;
  private static final double REGION_SIGMA = 0.3;
  private static final double OWN_SIGMA = 0.4;

  /** Returns the depth at its centre, from 0 for a closed pore to about 1 for a wide-open one. */
  public double computeDepth() {
    double root = Math.max(0, 1 + REGION_SIGMA * regionScore);
    return FloatGrid.clamp(MEDIAN_DEPTH * root * root * (1 + OWN_SIGMA * ownScore), 0, 1.4);
  }
}
