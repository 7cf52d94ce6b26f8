package org.synfp.encoding.standard;

import java.util.List;

/** Detects angles in radians in a text file whose format specifies degrees. */
final class AngleUnits {
  /** 2π, rounded up to one decimal place. */
  private static final double MAX_RADIANS = 6.3;

  /**
   * The probability that this many angles in degrees are all in the radian range is 1 in 185,000.
   */
  private static final int MIN_ANGLE_COUNT = 3;

  private AngleUnits() {}

  /** Whether all angles are in the range of radians, and at least one is not an integer. */
  static boolean mayBeRadians(List<Double> angles) {
    return angles.stream().allMatch(angle -> Math.abs(angle) <= MAX_RADIANS)
        && angles.stream().anyMatch(angle -> angle != Math.rint(angle));
  }

  /** As {@link #mayBeRadians}, with enough distinct angles to rule out degrees. */
  static boolean isRadians(List<Double> angles) {
    return mayBeRadians(angles) && angles.stream().distinct().count() >= MIN_ANGLE_COUNT;
  }
}
