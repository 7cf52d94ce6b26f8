package org.synfp.core.neural;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.synfp.core.math.VectorOps;

/**
 * Element-wise arithmetic on arrays of one length, in loops that the JIT vectorises.
 *
 * <p>Java 17's JIT vectorises loops of at most four products. {@link Math#fma} is not faster here,
 * and is emulated very slowly on a CPU without the instruction.
 */
final class PlaneArithmetic {
  /** Beyond this magnitude the logistic function is within 1e-7 of its limits. */
  private static final float SIGMOID_RANGE = 16;

  private PlaneArithmetic() {}

  /**
   * Multiplies the vector of {@code inputs} at each index by a matrix, and adds {@code biases}.
   *
   * @param matrix row-major, with one row for each of the {@code biases}
   * @param inputs called once for each index, so that at most four inputs are in memory at a time
   */
  static void multiply(
      float[] matrix,
      float[] biases,
      int inputCount,
      IntFunction<float[]> inputs,
      float[][] outputs) {
    for (int row = 0; row < biases.length; row++) {
      Arrays.fill(outputs[row], biases[row]);
    }
    int column = 0;
    for (; column + 4 <= inputCount; column += 4) {
      float[][] terms =
          IntStream.range(column, column + 4).mapToObj(inputs).toArray(float[][]::new);
      for (int row = 0; row < biases.length; row++) {
        VectorOps.addFourTerms(outputs[row], matrix, row * inputCount + column, terms);
      }
    }
    for (; column < inputCount; column++) {
      float[] term = inputs.apply(column);
      for (int row = 0; row < biases.length; row++) {
        VectorOps.add(outputs[row], matrix[row * inputCount + column], term);
      }
    }
  }

  /** Sets {@code target}, which may be one of the inputs, to their sum weighted by three taps. */
  static void applyTaps(
      float[] taps, float[] before, float[] centre, float[] after, float[] target) {
    float beforeTap = taps[0];
    float centreTap = taps[1];
    float afterTap = taps[2];
    for (int i = 0; i < target.length; i++) {
      target[i] = beforeTap * before[i] + centreTap * centre[i] + afterTap * after[i];
    }
  }

  static void applyAffine(float[] plane, float scale, float offset) {
    for (int i = 0; i < plane.length; i++) {
      plane[i] = scale * plane[i] + offset;
    }
  }

  static void applyLeakyRelu(float[] plane, float negativeSlope) {
    float meanSlope = (1 + negativeSlope) / 2;
    float halfSlopeDifference = (1 - negativeSlope) / 2;
    for (int i = 0; i < plane.length; i++) {
      plane[i] = meanSlope * plane[i] + halfSlopeDifference * Math.abs(plane[i]);
    }
  }

  /**
   * Applies the logistic function with an error below 0.0001. It takes {@code exp(-x)} as the 64th
   * power of the quadratic Taylor polynomial of {@code exp(-x / 64)}.
   */
  static void applySigmoid(float[] plane) {
    for (int i = 0; i < plane.length; i++) {
      // The difference is 2x, clamped to twice the range.
      plane[i] = (Math.abs(plane[i] + SIGMOID_RANGE) - Math.abs(plane[i] - SIGMOID_RANGE)) / -128;
    }
    for (int i = 0; i < plane.length; i++) {
      float root = 1 + plane[i] * (1 + 0.5f * plane[i]);
      root *= root;
      root *= root;
      plane[i] = root * root;
    }
    for (int i = 0; i < plane.length; i++) {
      float power = plane[i] * plane[i];
      power *= power;
      plane[i] = 1 / (1 + power * power);
    }
  }

  /** Moves each value of {@code from} towards {@code to} by the fraction {@code weight}. */
  static void interpolate(float[] from, float[] to, float[] weight) {
    for (int i = 0; i < from.length; i++) {
      from[i] += weight[i] * (to[i] - from[i]);
    }
  }

  static void multiplyElements(float[] target, float[] factor) {
    for (int i = 0; i < target.length; i++) {
      target[i] *= factor[i];
    }
  }

  static void addProduct(float[] target, float[] first, float[] second) {
    for (int i = 0; i < target.length; i++) {
      target[i] += first[i] * second[i];
    }
  }
}
