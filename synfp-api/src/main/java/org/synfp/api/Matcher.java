package org.synfp.api;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;

/**
 * Compares prints. Implement {@link OfImages} for a black-box image matcher, {@link OfMinutiae} for
 * a minutiae-only matcher, or both; register it as a provider of {@code Matcher}. Only {@code
 * name}, {@code enrol} and {@code compare} must be implemented. A matcher whose templates are
 * vectors also declares {@link #vectorLength}.
 *
 * <p>A matcher that cannot enrol a print or score a pair throws, or returns NaN as the score. An
 * evaluation counts that as a failure and continues.
 *
 * @param <T> the matcher's native template type. A template may be passed to other instances of the
 *     matcher, on several threads concurrently, so a comparison must not modify it.
 */
public interface Matcher<T> extends Plugin, AutoCloseable {
  /** Returns the comparison score of {@code probe} and {@code candidate}. */
  double compare(T probe, T candidate);

  /**
   * Returns the cosine similarity of two vectors, which is the {@link #compare} of a matcher that
   * declares a {@link #vectorLength}.
   *
   * @throws IllegalArgumentException if their lengths differ
   */
  static double computeCosine(float[] a, float[] b) {
    if (a.length != b.length) {
      throw new IllegalArgumentException(
          "the vectors have different lengths: " + a.length + " and " + b.length);
    }
    double product = 0;
    double squaredNormA = 0;
    double squaredNormB = 0;
    for (int i = 0; i < a.length; i++) {
      product += (double) a[i] * b[i];
      squaredNormA += (double) a[i] * a[i];
      squaredNormB += (double) b[i] * b[i];
    }
    return product / Math.sqrt(squaredNormA * squaredNormB);
  }

  /**
   * The number of components of each template, if templates are embeddings of type {@code float[]};
   * 0, as by default, otherwise. An evaluation then enrols images {@linkplain OfImages#enrolAll in
   * batches}, and computes cosine similarities itself, without calling {@link #compare} or {@link
   * #compareAll}. A vector of another length, with a NaN or infinite component, or of norm 0 is a
   * failure to enrol.
   */
  default int vectorLength() {
    return 0;
  }

  /**
   * Compares one probe with many candidates. Override it to preprocess the probe once, or to start
   * a program once. If it throws, the first candidate without a score is the one that failed.
   *
   * @param scores receives one score for each candidate, in order, on the calling thread
   */
  default void compareAll(T probe, List<T> candidates, DoubleConsumer scores) {
    for (T candidate : candidates) {
      scores.accept(compare(probe, candidate));
    }
  }

  /** True, as by default, if scores are similarities; false if they are distances. */
  default boolean higherIsBetter() {
    return true;
  }

  /** The decision threshold that the matcher's vendor recommends, if any. */
  default OptionalDouble threshold() {
    return OptionalDouble.empty();
  }

  /** Whether several threads may use one instance concurrently. The default is false. */
  default boolean isThreadSafe() {
    return false;
  }

  /**
   * Returns this matcher configured with {@code options}, ready for use. The caller closes it.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid, or a program is missing
   */
  default Matcher<T> with(Options options) {
    options.allowOnly(this);
    return this;
  }

  /** Releases the resources of this instance, such as a process or a licence. */
  @Override
  default void close() {}

  /**
   * A matcher whose input is images.
   *
   * @param <T> the matcher's native template type
   */
  interface OfImages<T> extends Matcher<T> {
    /** Creates a native template from {@code image}. */
    T enrol(GreyImage image);

    /**
     * Returns one template for each of {@code images}, in order. It is called only if templates are
     * {@linkplain #vectorLength vectors}; override it to run a network on a whole batch. The images
     * may differ in size. If it throws, each image is passed to {@link #enrol}, so that only the
     * faulty ones fail.
     */
    default List<T> enrolAll(List<GreyImage> images) {
      return images.stream().map(this::enrol).toList();
    }

    /**
     * Whether {@link #enrol} receives each image at its own {@linkplain GreyImage#ppi resolution}.
     * By default, every image is resampled to 500 ppi. If true, the two prints of a comparison may
     * differ in resolution.
     */
    default boolean usesNativeResolution() {
      return false;
    }
  }

  /**
   * A matcher whose input is minutiae only.
   *
   * @param <T> the matcher's native template type, which may be {@link Template} itself
   */
  interface OfMinutiae<T> extends Matcher<T> {
    /** Creates a native template from the minutiae of {@code template}. */
    T enrol(Template template);
  }
}
