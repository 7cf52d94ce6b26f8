package org.synfp.api;

/**
 * A ridge ending or bifurcation, in the {@linkplain org.synfp.api package's convention}. Immutable,
 * and equal by value.
 */
public sealed interface Minutia permits MinutiaValue {
  /**
   * The maximum {@link #quality()}, and the default for a minutia whose quality was not measured.
   */
  int MAX_QUALITY = 100;

  /** The type of a minutia. */
  enum Type {
    /** A ridge ends. */
    ENDING,
    /** A ridge splits in two. */
    BIFURCATION,
    /** Neither, or not recorded, as in an {@code .xyt} file. */
    OTHER
  }

  /**
   * Returns a minutia of quality 100. Any finite {@code direction} is accepted and normalised to
   * [0, 2π).
   *
   * @throws IllegalArgumentException if {@code x}, {@code y} or {@code direction} is not finite
   */
  static Minutia of(double x, double y, double direction, Type type) {
    return new MinutiaValue(x, y, direction, type, MAX_QUALITY);
  }

  /** Pixels from the left. */
  double x();

  /** Pixels from the top. */
  double y();

  /** Radians counter-clockwise in [0, 2π), pointing back along an ending ridge. */
  double direction();

  /** Whether the ridge ends or splits here. */
  Type type();

  /** The extractor's confidence in this minutia, from 0 (lowest) to 100. */
  int quality();

  /**
   * Returns this minutia with another quality.
   *
   * @throws IllegalArgumentException if {@code quality} is not from 0 to 100
   */
  default Minutia withQuality(int quality) {
    return new MinutiaValue(x(), y(), direction(), type(), quality);
  }
}
