package org.synfp.core.math;

/**
 * Trigonometry for inner loops. It uses only a lookup table and basic arithmetic, so results are
 * bit-identical on all platforms, like those of {@link StrictMath}, at a fraction of the cost.
 * Errors are below 0.0001.
 */
public final class FastTrigonometry {
  /** 2π radians. */
  public static final double TWO_PI = 2 * Math.PI;

  /** Gives zero a sign, and is too small to change any other value that occurs. */
  private static final float SIGN_BIAS = 1e-30f;

  private static final int TABLE_SIZE = 512;
  private static final double[] SINE_TABLE = new double[TABLE_SIZE];

  static {
    for (int i = 0; i < TABLE_SIZE; i++) {
      SINE_TABLE[i] = StrictMath.sin(i * TWO_PI / TABLE_SIZE);
    }
  }

  private FastTrigonometry() {}

  /** The angle of (x, y), from -π to π. */
  public static double atan2(double y, double x) {
    double absX = Math.abs(x);
    double absY = Math.abs(y);
    if (absX + absY == 0) {
      return 0;
    }
    // Measured from the diagonal, the tangent is within [-1, 1] and needs no branch.
    double t = (absY - absX) / (absY + absX);
    double s = t * t;
    double angle =
        Math.PI / 4
            + t * (0.999866 + s * (-0.3302995 + s * (0.180141 + s * (-0.085133 + s * 0.0208351))));
    return Math.copySign(x < 0 ? Math.PI - angle : angle, y);
  }

  /**
   * Replaces the first {@code sines.length} of {@code cosines} by the orientations, in [0, π), of
   * the doubled-angle vectors. The loops have no branches, so the JIT vectorises them. Errors are
   * below 0.001. Overwrites {@code sines}.
   */
  public static void convertToOrientations(float[] cosines, float[] sines) {
    float[] tangents = new float[sines.length];
    for (int i = 0; i < sines.length; i++) {
      sines[i] += SIGN_BIAS;
      float absY = Math.abs(sines[i]);
      float absX = Math.abs(cosines[i]);
      tangents[i] = (absY - absX) / (absY + absX);
    }
    for (int i = 0; i < sines.length; i++) {
      float t = tangents[i];
      float s = t * t;
      // The angle between the vector and the vertical axis, halved.
      tangents[i] = (float) (Math.PI / 8) - t * (0.497677f + s * (-0.144345f + s * 0.03936f));
    }
    for (int i = 0; i < sines.length; i++) {
      float signX = cosines[i] / (Math.abs(cosines[i]) + SIGN_BIAS);
      cosines[i] = (float) (Math.PI / 4) + signX * tangents[i];
    }
    for (int i = 0; i < sines.length; i++) {
      cosines[i] = (float) (Math.PI / 2) - sines[i] / Math.abs(sines[i]) * cosines[i];
    }
  }

  /** The sine. */
  public static double sin(double angle) {
    return lookUpSine(angle, 0);
  }

  /** The cosine. */
  public static double cos(double angle) {
    return lookUpSine(angle, TABLE_SIZE / 4);
  }

  /** Extrapolates linearly from the nearest table entry, offset by {@code indexOffset}. */
  private static double lookUpSine(double angle, int indexOffset) {
    // Doubles of this magnitude are integers, so the sum's low bits hold the nearest table index.
    double rounded = angle * (TABLE_SIZE / TWO_PI) + 0x1.8p52;
    int tableIndex = (int) Double.doubleToRawLongBits(rounded) + indexOffset;
    double remainder = angle - (rounded - 0x1.8p52) * (TWO_PI / TABLE_SIZE);
    return SINE_TABLE[tableIndex & (TABLE_SIZE - 1)]
        + remainder * SINE_TABLE[(tableIndex + TABLE_SIZE / 4) & (TABLE_SIZE - 1)];
  }

  /** Wraps {@code angle} to [-π, π]. */
  public static double wrap(double angle) {
    return angle - TWO_PI * Math.rint(angle * (1 / TWO_PI));
  }

  /** Wraps {@code angle}, an undirected orientation, to [0, π). */
  public static double wrapOrientation(double angle) {
    return angle - Math.PI * Math.floor(angle * (1 / Math.PI));
  }
}
