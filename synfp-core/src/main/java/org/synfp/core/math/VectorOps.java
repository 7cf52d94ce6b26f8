package org.synfp.core.math;

/**
 * Loops over whole arrays. The JIT vectorises a loop only if all its arrays are read at the same
 * index, so a stencil is a {@link #shift} and an {@link #add}.
 */
public final class VectorOps {
  private VectorOps() {}

  /** Adds a multiple of a term to a sum. */
  public static void add(float[] sum, float weight, float[] term) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += weight * term[i];
    }
  }

  /** Adds the four {@code terms} to a sum, each times its weight from {@code weightIndex} on. */
  public static void addFourTerms(float[] sum, float[] weights, int weightIndex, float[][] terms) {
    float weightA = weights[weightIndex];
    float weightB = weights[weightIndex + 1];
    float weightC = weights[weightIndex + 2];
    float weightD = weights[weightIndex + 3];
    float[] a = terms[0];
    float[] b = terms[1];
    float[] c = terms[2];
    float[] d = terms[3];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = sum[i] + weightA * a[i] + weightB * b[i] + weightC * c[i] + weightD * d[i];
    }
  }

  /**
   * Converts values from -128 to 255 as {@link FloatGrid#toByte} does. Overwrites {@code values}.
   */
  public static void toBytes(float[] values, byte[] output, int start) {
    for (int i = 0; i < values.length; i++) {
      values[i] += FloatGrid.ROUNDING_BIAS;
    }
    for (int i = 0; i < values.length; i++) {
      output[start + i] = (byte) Float.floatToRawIntBits(values[i]);
    }
  }

  /**
   * Sets {@code output[i]} to {@code values[i + offset]}, and returns {@code output}. Elements
   * whose source index is out of range are unchanged.
   */
  public static float[] shift(float[] values, int offset, float[] output) {
    int count = values.length - Math.abs(offset);
    System.arraycopy(values, Math.max(0, offset), output, Math.max(0, -offset), count);
    return output;
  }
}
