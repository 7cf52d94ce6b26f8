package org.synfp.core.calibration;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.synfp.api.Matcher;

/** Provides a matcher to each worker thread of a calibration. */
public final class MatcherProvider {
  private final Supplier<? extends Matcher<?>> supplier;
  private final boolean closesMatchers;

  private MatcherProvider(Supplier<? extends Matcher<?>> supplier, boolean closesMatchers) {
    this.supplier = supplier;
    this.closesMatchers = closesMatchers;
  }

  /**
   * Shares {@code matcher} between all threads, under a lock unless it is thread-safe. It is not
   * closed.
   */
  public static MatcherProvider ofShared(Matcher<?> matcher) {
    return new MatcherProvider(() -> matcher, false);
  }

  /**
   * Gives each thread a new instance from {@code supplier}, which is created, used and closed on
   * that thread.
   */
  public static MatcherProvider ofSupplier(Supplier<? extends Matcher<?>> supplier) {
    return new MatcherProvider(supplier, true);
  }

  void runWithMatcher(Consumer<ThreadSafeMatcher<?>> task) {
    Matcher<?> matcher = supplier.get();
    try {
      task.accept(new ThreadSafeMatcher<>(matcher));
    } finally {
      if (closesMatchers) {
        matcher.close();
      }
    }
  }
}
