package org.synfp.core.math;

/**
 * Ridge orientations on a grid, stored as doubled-angle vectors, so that opposite directions are
 * equal and can be averaged. Angles are counter-clockwise as the image is displayed.
 *
 * @param cos the cosine of twice the orientation, times a weight
 * @param sin its sine, times the same weight
 */
public record OrientationField(FloatGrid cos, FloatGrid sin) {
  /** Returns the field of {@code orientations}, in radians. */
  public static OrientationField of(FloatGrid orientations) {
    return new OrientationField(
        orientations.map(angle -> FastTrigonometry.cos(2 * angle)),
        orientations.map(angle -> FastTrigonometry.sin(2 * angle)));
  }

  /** Returns the interpolated orientation, in [0, π). */
  public double sample(double x, double y) {
    return FastTrigonometry.wrapOrientation(
        FastTrigonometry.atan2(sin.sample(x, y), cos.sample(x, y)) / 2);
  }

  /** Returns the vector magnitude (the weight) at each node. */
  public FloatGrid computeMagnitude() {
    return cos.zip(sin, (c, s) -> Math.sqrt(c * c + s * s));
  }

  /** Applies a Gaussian blur with a standard deviation of {@code sigma} nodes. */
  public OrientationField blur(double sigma) {
    return new OrientationField(cos.blur(sigma), sin.blur(sigma));
  }
}
