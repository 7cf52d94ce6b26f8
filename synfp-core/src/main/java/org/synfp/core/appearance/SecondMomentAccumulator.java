package org.synfp.core.appearance;

import java.util.Arrays;

/** Accumulates the uncentred second-moment matrix of vectors. */
public final class SecondMomentAccumulator {
  private final int dimension;
  private final double[] sums;
  private long count;

  public SecondMomentAccumulator(int dimension) {
    this.dimension = dimension;
    this.sums = new double[dimension * dimension];
  }

  public void add(double[] vector) {
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j <= i; j++) {
        sums[i * dimension + j] += vector[i] * vector[j];
      }
    }
    count++;
  }

  /** Returns the second moments that remain after removing the independent {@code component}. */
  public SecondMomentAccumulator subtract(SecondMomentAccumulator component) {
    SecondMomentAccumulator difference = new SecondMomentAccumulator(dimension);
    Arrays.setAll(difference.sums, i -> sums[i] / count - component.sums[i] / component.count);
    difference.count = 1;
    return difference;
  }

  /**
   * Returns the lower Cholesky factor in row-major order. It maps independent standard normal
   * variates to vectors with these moments.
   *
   * @param regularization added to each variance to keep the factor invertible
   */
  public float[] computeCholeskyFactor(double regularization) {
    float[] lower = new float[dimension * dimension];
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j <= i; j++) {
        double remainder = sums[i * dimension + j] / count;
        for (int k = 0; k < j; k++) {
          remainder -= lower[i * dimension + k] * lower[j * dimension + k];
        }
        lower[i * dimension + j] =
            (float)
                (i == j
                    ? Math.sqrt(Math.max(0, remainder) + regularization)
                    : remainder / lower[j * dimension + j]);
      }
    }
    return lower;
  }

  /** Multiplies {@code vector} by {@code lower}, a result of {@link #computeCholeskyFactor}. */
  static double[] multiplyByFactor(float[] lower, double[] vector) {
    double[] product = new double[vector.length];
    for (int i = 0; i < vector.length; i++) {
      for (int j = 0; j <= i; j++) {
        product[i] += lower[i * vector.length + j] * vector[j];
      }
    }
    return product;
  }

  /**
   * Solves {@code covariance * x = vector}, given {@code lower} from {@link
   * #computeCholeskyFactor}.
   */
  public static double[] solve(float[] lower, double[] vector) {
    int dimension = vector.length;
    double[] x = vector.clone();
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j < i; j++) {
        x[i] -= lower[i * dimension + j] * x[j];
      }
      x[i] /= lower[i * dimension + i];
    }
    for (int i = dimension - 1; i >= 0; i--) {
      for (int j = i + 1; j < dimension; j++) {
        x[i] -= lower[j * dimension + i] * x[j];
      }
      x[i] /= lower[i * dimension + i];
    }
    return x;
  }
}
