package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Matcher;

/**
 * Handles the templates of a matcher that declares a {@linkplain Matcher#vectorLength vector
 * length}. Each vector is normalised once, so that a cosine similarity is one dot product. The
 * templates of any other matcher pass through.
 */
public final class Embeddings {
  private static final int GROUP_SIZE = 4;

  private Embeddings() {}

  /** Whether the templates of {@code matcher} are vectors. */
  public static boolean isDeclaredBy(Matcher<?> matcher) {
    return matcher.vectorLength() > 0;
  }

  static void validateDeclaration(Matcher<?> matcher) {
    checkArgument(
        matcher.vectorLength() >= 0,
        "vectorLength() of '%s' must not be negative, but is %s",
        matcher.name(),
        matcher.vectorLength());
    checkArgument(
        !isDeclaredBy(matcher) || matcher.higherIsBetter(),
        "the scores of vectors are cosine similarities, so higherIsBetter() of '%s' must be true",
        matcher.name());
  }

  /**
   * Returns the form of {@code template} that {@link #compareAll} takes, or throws if it is
   * invalid.
   */
  static Object prepareTemplate(Matcher<?> matcher, @Nullable Object template) {
    Object present = Objects.requireNonNull(template, "the template is null");
    if (!isDeclaredBy(matcher)) {
      return present;
    }
    if (!(present instanceof float[] vector)) {
      throw new IllegalArgumentException(
          "a vector must be a float[], not a " + present.getClass().getSimpleName());
    }
    checkArgument(
        vector.length == matcher.vectorLength(),
        "the vector has %s components, but the declared length is %s",
        vector.length,
        matcher.vectorLength());
    return normalizeVector(vector);
  }

  /** Returns a copy, since a matcher may reuse its output buffer. */
  private static float[] normalizeVector(float[] vector) {
    double squaredNorm = 0;
    for (float component : vector) {
      squaredNorm += (double) component * component;
    }
    checkArgument(Double.isFinite(squaredNorm), "the vector has a NaN or infinite component");
    checkArgument(squaredNorm > 0, "the vector has norm 0, so its cosine similarity is undefined");
    double norm = Math.sqrt(squaredNorm);
    float[] unitVector = new float[vector.length];
    for (int i = 0; i < vector.length; i++) {
      unitVector[i] = (float) (vector[i] / norm);
    }
    return unitVector;
  }

  /** As {@link Matcher#compareAll}, for prepared templates. */
  public static void compareAll(
      Matcher<Object> matcher, Object probe, List<Object> candidates, DoubleConsumer scores) {
    if (!isDeclaredBy(matcher)) {
      matcher.compareAll(probe, candidates, scores);
      return;
    }
    float[] products = new float[GROUP_SIZE];
    for (int from = 0; from < candidates.size(); from += GROUP_SIZE) {
      computeDotProducts((float[]) probe, candidates, from, products);
      for (int i = 0; i < Math.min(GROUP_SIZE, candidates.size() - from); i++) {
        scores.accept(Math.max(-1, Math.min(1, products[i])));
      }
    }
  }

  /**
   * Multiplies {@code probe} with four candidates at once, which hides the latency of addition.
   * Each sum has a fixed order, so a score is the same in any group and on every CPU. A short group
   * repeats its last candidate.
   */
  private static void computeDotProducts(
      float[] probe, List<Object> candidates, int from, float[] products) {
    int lastIndex = candidates.size() - 1;
    float[] a = (float[]) candidates.get(from);
    float[] b = (float[]) candidates.get(Math.min(lastIndex, from + 1));
    float[] c = (float[]) candidates.get(Math.min(lastIndex, from + 2));
    float[] d = (float[]) candidates.get(Math.min(lastIndex, from + 3));
    float sumA = 0;
    float sumB = 0;
    float sumC = 0;
    float sumD = 0;
    for (int i = 0; i < probe.length; i++) {
      sumA += probe[i] * a[i];
      sumB += probe[i] * b[i];
      sumC += probe[i] * c[i];
      sumD += probe[i] * d[i];
    }
    products[0] = sumA;
    products[1] = sumB;
    products[2] = sumC;
    products[3] = sumD;
  }
}
