package org.synfp.cli;

import java.io.PrintStream;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.support.MemoryErrors;

/** Reports a failed allocation, on any thread, as one line that says how to raise the limit. */
final class MemoryGuard {
  private static final long MEBIBYTE = 1 << 20;

  private static volatile @Nullable OutOfMemoryError uncaughtError;

  private MemoryGuard() {}

  /**
   * Makes an uncaught {@link OutOfMemoryError} interrupt {@code mainThread}, which reports it when
   * its stack has unwound and memory is available again.
   */
  @SuppressWarnings("StaticAssignmentOfThrowable") // The error is passed between threads.
  static void installHandler(Thread mainThread) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> {
          try {
            MemoryErrors.rethrowIfOutOfMemory(thrown);
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            thrown.printStackTrace();
          } catch (OutOfMemoryError e) {
            uncaughtError = e;
            mainThread.interrupt();
          }
        });
  }

  /** Throws the error that ended another thread, if there is one. */
  static void rethrowUncaughtError() {
    OutOfMemoryError error = uncaughtError;
    if (error != null) {
      throw error;
    }
  }

  /** Returns the exit status of {@code command}, or 1 after reporting a failed allocation. */
  static int runCommand(IntSupplier command, PrintStream err) {
    try {
      int status = command.getAsInt();
      rethrowUncaughtError();
      return status;
    } catch (RuntimeException | Error e) {
      Optional<OutOfMemoryError> error = MemoryErrors.findOutOfMemory(e);
      if (error.isEmpty()) {
        throw e;
      }
      err.println("synfp: " + describeError(error.get()));
      return 1;
    }
  }

  private static String describeError(OutOfMemoryError error) {
    String reason = String.valueOf(error.getMessage()).replaceAll("\\s+", " ");
    if (reason.matches("null|Java heap space.*|GC overhead.*|.*direct buffer memory.*")) {
      long limit = Runtime.getRuntime().maxMemory() / MEBIBYTE;
      return ("out of memory: the Java heap of %s MiB is exhausted; raise it, for example with"
              + " JAVA_OPTS=-Xmx%sm, or use fewer threads")
          .formatted(limit, Math.max(512, 4 * Long.highestOneBit(limit)));
    }
    return ("out of memory (%s); this is not the Java heap's limit, so -Xmx does not raise it: give"
            + " the process more memory, or use fewer threads, a smaller batch or smaller"
            + " images")
        .formatted(reason);
  }
}
