package org.synfp.core.calibration;

import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;

/**
 * Adapts a matcher so that higher scores are better. It locks an instance that is not thread-safe,
 * which is uncontended unless threads share the instance.
 */
final class ThreadSafeMatcher<T> {
  private final Matcher<T> matcher;

  ThreadSafeMatcher(Matcher<T> matcher) {
    this.matcher = matcher;
  }

  /**
   * Enrols a print; empty if the matcher rejects it. A minutiae matcher reuses {@code
   * extractedTemplate}, which halves the CPU time.
   */
  Optional<T> enrol(GreyImage image, Template extractedTemplate) {
    try {
      return Optional.of(
          callThreadSafely(
              () ->
                  matcher instanceof Matcher.OfMinutiae<T> ofMinutiae
                      ? ofMinutiae.enrol(extractedTemplate)
                      : ((Matcher.OfImages<T>) matcher).enrol(image)));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  String getName() {
    return matcher.name();
  }

  double computeScore(T probe, T candidate) {
    double score = callThreadSafely(() -> matcher.compare(probe, candidate));
    return matcher.higherIsBetter() ? score : -score;
  }

  private <R> R callThreadSafely(Supplier<R> operation) {
    if (matcher.isThreadSafe()) {
      return operation.get();
    }
    synchronized (matcher) {
      return operation.get();
    }
  }
}
