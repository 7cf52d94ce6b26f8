package org.synfp.core.math;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;

/** Two-dimensional value noise with mean 0 and a standard deviation near 1. */
public final class SmoothNoise implements DoubleBinaryOperator {
  /** The number of knots along each axis, after which the function repeats. */
  private static final int KNOT_COUNT = 16;

  /** Uniform knot values of this amplitude give a standard deviation of 1 after interpolation. */
  private static final double KNOT_AMPLITUDE = 2.33;

  /** The row stride of {@link #knots}, whose last column and last row repeat the first ones. */
  private static final int STRIDE = KNOT_COUNT + 1;

  private final float[] knots = new float[STRIDE * STRIDE];
  private final double cos;
  private final double sin;
  private final double offset;

  /** Samples a function whose features are about {@code featureSize} pixels wide. */
  public SmoothNoise(double featureSize, Chance random) {
    for (int start = 0; start < KNOT_COUNT * STRIDE; start += STRIDE) {
      for (int i = start; i < start + KNOT_COUNT; i++) {
        knots[i] = (float) random.uniform(-KNOT_AMPLITUDE, KNOT_AMPLITUDE);
      }
      knots[start + KNOT_COUNT] = knots[start];
    }
    System.arraycopy(knots, 0, knots, KNOT_COUNT * STRIDE, STRIDE);
    // The lattice is randomly rotated and translated, so that its alignment differs between
    // fingers.
    double angle = random.uniform(0, FastTrigonometry.TWO_PI);
    cos = FastTrigonometry.cos(angle) / featureSize;
    sin = FastTrigonometry.sin(angle) / featureSize;
    offset = 4096 + random.uniform();
  }

  @Override
  public double applyAsDouble(double x, double y) {
    double u = offset + x * cos + y * sin;
    double v = offset + y * cos - x * sin;
    int column = (int) u;
    int row = (int) v;
    double weightX = smoothstep(u - column);
    int i = (row & (KNOT_COUNT - 1)) * STRIDE + (column & (KNOT_COUNT - 1));
    double upper = knots[i] + weightX * (knots[i + 1] - knots[i]);
    double lower = knots[i + STRIDE] + weightX * (knots[i + STRIDE + 1] - knots[i + STRIDE]);
    return upper + smoothstep(v - row) * (lower - upper);
  }

  private static double smoothstep(double t) {
    return t * t * (3 - 2 * t);
  }
}
