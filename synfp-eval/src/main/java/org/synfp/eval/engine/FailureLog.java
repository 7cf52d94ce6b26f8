package org.synfp.eval.engine;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.metrics.MatcherFailure;

/** Counts a matcher's failures by cause, and keeps one exception for each cause. Thread-safe. */
public final class FailureLog {
  /** Messages may differ for every pair, so only this many are distinguished. */
  private static final int MAX_CAUSE_COUNT = 20;

  private static final int MAX_MERGED_CAUSE_COUNT = 10;
  private static final int MAX_CAUSE_LENGTH = 200;

  private record Key(String cause, String exceptionClass) {}

  private record Entry(Key key, long count, String example, @Nullable Throwable exception) {
    Entry merge(Entry other) {
      Entry first = example.compareTo(other.example) <= 0 ? this : other;
      return new Entry(key, count + other.count, first.example, first.exception);
    }

    MatcherFailure toFailure() {
      String stackTrace = exception == null ? "" : Throwables.getStackTraceAsString(exception);
      return new MatcherFailure(key.cause, count, example, key.exceptionClass, stackTrace);
    }
  }

  private final Map<Key, Entry> entries = new HashMap<>();

  synchronized void add(
      String stage, String message, String example, @Nullable Throwable exception) {
    String line = CharMatcher.javaIsoControl().replaceFrom(message, ' ').strip();
    String exceptionClass = exception == null ? "" : exception.getClass().getName();
    Key key = new Key(stage + ": " + Ascii.truncate(line, MAX_CAUSE_LENGTH, "..."), exceptionClass);
    if (entries.size() >= MAX_CAUSE_COUNT && !entries.containsKey(key)) {
      key = new Key(stage + ": other causes", exceptionClass);
    }
    entries.merge(key, new Entry(key, 1, example, exception), Entry::merge);
  }

  /** Lists the causes, the most frequent first. */
  public List<MatcherFailure> listFailures() {
    return sortEntries().stream().map(Entry::toFailure).toList();
  }

  /** Returns the number of failures in {@code stage}. */
  public long countFailures(String stage) {
    return sortEntries().stream()
        .filter(entry -> entry.key.cause.startsWith(stage + ": "))
        .mapToLong(Entry::count)
        .sum();
  }

  /**
   * Adds the counts of equal causes, and returns the first few causes in alphabetical order. The
   * result does not depend on the order in which parts of a run are merged.
   */
  public static List<MatcherFailure> mergeFailures(List<MatcherFailure> failures) {
    Map<String, MatcherFailure> byCause = new TreeMap<>();
    failures.forEach(
        f -> byCause.merge(f.cause() + " " + f.exceptionClass(), f, FailureLog::addFailures));
    return byCause.values().stream().limit(MAX_MERGED_CAUSE_COUNT).toList();
  }

  /** Adds the counts of one cause, and keeps the example whose name sorts first. */
  private static MatcherFailure addFailures(MatcherFailure a, MatcherFailure b) {
    MatcherFailure first = a.example().compareTo(b.example()) <= 0 ? a : b;
    return new MatcherFailure(
        a.cause(), a.count() + b.count(), first.example(), a.exceptionClass(), first.stackTrace());
  }

  /** Throws for the most frequent exception, if the matcher threw any, with it as the cause. */
  public void throwIfAny(String summary) {
    for (Entry entry : sortEntries()) {
      Throwable exception = entry.exception;
      if (exception != null) {
        String message =
            "%s; %s (%s); %s"
                .formatted(summary, entry.key.cause, entry.example, describeThrowSite(exception));
        if (exception.getCause() != null) {
          message += ", caused by " + describeThrowSite(Throwables.getRootCause(exception));
        }
        throw new IllegalStateException(message, exception);
      }
    }
  }

  /** Names the class, and the first stack frame outside the JDK and Guava. */
  private static String describeThrowSite(Throwable exception) {
    return exception.getClass().getName()
        + Arrays.stream(exception.getStackTrace())
            .filter(
                frame -> !frame.getClassName().matches("(java|jdk|sun|com\\.google\\.common)\\..*"))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }

  private synchronized List<Entry> sortEntries() {
    return entries.values().stream()
        .sorted(
            Comparator.comparingLong(Entry::count)
                .reversed()
                .thenComparing(entry -> entry.key.cause)
                .thenComparing(entry -> entry.key.exceptionClass))
        .toList();
  }
}
