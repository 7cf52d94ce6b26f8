package org.synfp.encoding;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Emits each kind of notice once, regardless of how many files it applies to. Thread-safe. */
final class NoticeDeduplicator {
  private final Set<String> emittedPatterns = ConcurrentHashMap.newKeySet();
  private final Consumer<String> listener;

  NoticeDeduplicator(Consumer<String> listener) {
    this.listener = listener;
  }

  /**
   * Formats and emits {@code pattern} with {@code arguments}, unless {@code pattern} has already
   * been emitted.
   */
  @SuppressWarnings("AnnotateFormatMethod") // The pattern need not be a constant.
  void emitOnce(String pattern, Object... arguments) {
    if (emittedPatterns.add(pattern)) {
      listener.accept(pattern.formatted(arguments));
    }
  }
}
