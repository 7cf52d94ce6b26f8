package org.synfp.eval.segmentation;

import org.synfp.encoding.support.EnumLabels;

/**
 * A side of a finger's box, with the tolerances of NIST's SlapSeg evaluations in pixels at 500 ppi.
 * An error is positive if the side lies outside the true box.
 */
public enum BoxSide {
  LEFT(-32, 64),
  RIGHT(-32, 64),
  TOP(-64, 64),
  BOTTOM(-64, 128);

  /** Absorbs the floating-point error of a rotation. */
  private static final double EPSILON = 1e-6;

  private final int minError;
  private final int maxError;

  BoxSide(int minError, int maxError) {
    this.minError = minError;
    this.maxError = maxError;
  }

  public int getMinError() {
    return minError;
  }

  public int getMaxError() {
    return maxError;
  }

  public String getLabel() {
    return EnumLabels.of(this);
  }

  public boolean isWithinTolerance(double error) {
    return computeExcess(error) <= EPSILON;
  }

  /** Returns the one of two corners' errors that is further beyond, or nearer to, a limit. */
  double selectWorseError(double first, double second) {
    return computeExcess(first) >= computeExcess(second) ? first : second;
  }

  private double computeExcess(double error) {
    return Math.max(minError - error, error - maxError);
  }
}
