package org.synfp.encoding.support;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds an {@link OutOfMemoryError} that another exception wraps. Code that records an exception as
 * the failure of one file or pair calls {@link #rethrowIfOutOfMemory} first.
 */
public final class MemoryErrors {
  /** After a failed class initializer, the JVM keeps only the text of its error. */
  private static final Pattern INITIALIZER_MESSAGE =
      Pattern.compile("java\\.lang\\.OutOfMemoryError: ([^\\[]*)");

  /** JavaCPP converts a C++ exception to a plain {@link RuntimeException} with its message. */
  private static final Pattern NATIVE_MESSAGE =
      Pattern.compile(
          "DefaultCPUAllocator: [^\\n]*"
              + "|CUDA (error: )?out of memory|^std::bad_alloc$|^bad allocation$");

  private MemoryErrors() {}

  /** Returns the failed allocation, Java or native, in the causal chain of {@code thrown}. */
  public static Optional<OutOfMemoryError> findOutOfMemory(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError error) {
      return Optional.of(error);
    }
    Set<Throwable> visited = new HashSet<>();
    for (Throwable cause = thrown; cause != null && visited.add(cause); cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError error) {
        return Optional.of(error);
      }
      String message = String.valueOf(cause.getMessage());
      Matcher initializer = INITIALIZER_MESSAGE.matcher(message);
      if (cause instanceof ExceptionInInitializerError && initializer.find()) {
        return Optional.of(createError(initializer.group(1).strip(), thrown));
      }
      Matcher allocator = NATIVE_MESSAGE.matcher(message);
      if (cause.getClass() == RuntimeException.class && allocator.find()) {
        return Optional.of(createError(allocator.group(), thrown));
      }
    }
    return Optional.empty();
  }

  /** Throws the result of {@link #findOutOfMemory}, if there is one. */
  public static void rethrowIfOutOfMemory(Throwable thrown) {
    Optional<OutOfMemoryError> error = findOutOfMemory(thrown);
    if (error.isPresent()) {
      throw error.get();
    }
  }

  private static OutOfMemoryError createError(String message, Throwable cause) {
    OutOfMemoryError error = new OutOfMemoryError(message);
    error.initCause(cause);
    return error;
  }
}
