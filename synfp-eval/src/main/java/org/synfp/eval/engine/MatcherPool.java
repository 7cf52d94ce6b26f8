package org.synfp.eval.engine;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.synfp.api.Matcher;
import org.synfp.encoding.support.MemoryErrors;
import org.synfp.eval.process.CloseTimeout;
import org.synfp.eval.process.ProtocolViolationException;

/**
 * The worker threads of a run, each with a matcher. A matcher that is not thread-safe is created,
 * used and closed on a single thread, as native libraries often require.
 */
public final class MatcherPool implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MatcherPool.class);

  /** The time to wait for a matcher to stop and close, before its daemon thread is abandoned. */
  private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(10);

  private final List<Worker> workers = new ArrayList<>();
  private final boolean closesMatchers;
  private volatile boolean stopping;
  private volatile @Nullable ProtocolViolationException protocolViolation;

  /** A unit of work, identified by its index. */
  public interface Task {
    void run(Matcher<Object> matcher, int taskIndex) throws IOException;
  }

  private MatcherPool(boolean closesMatchers) {
    this.closesMatchers = closesMatchers;
  }

  /**
   * Uses only one thread if {@code matcherSupplier} repeats an instance that is not thread-safe.
   */
  static MatcherPool create(
      Supplier<? extends Matcher<?>> matcherSupplier, boolean closesMatchers, int threadCount)
      throws IOException {
    MatcherPool pool = new MatcherPool(closesMatchers);
    boolean started = false;
    try {
      pool.startWorkers(matcherSupplier, threadCount);
      started = true;
      return pool;
    } finally {
      if (!started) {
        pool.stopping = true;
        pool.close();
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Reference equality detects a shared instance.
  private void startWorkers(Supplier<? extends Matcher<?>> matcherSupplier, int threadCount)
      throws IOException {
    while (workers.size() < threadCount) {
      Worker worker = new Worker();
      workers.add(worker);
      if (workers.size() > 1 && getMatcher().isThreadSafe()) {
        worker.matcher = getMatcher();
        continue;
      }
      awaitCompletion(worker.executor.submit(() -> worker.setMatcher(matcherSupplier.get())));
      if (workers.stream().filter(other -> other.matcher == worker.matcher).count() > 1) {
        worker.ownsMatcher = false;
        workers.remove(worker);
        worker.shutDown(SHUTDOWN_TIMEOUT);
        return;
      }
    }
  }

  /** Returns the first worker's matcher, for querying its properties. */
  public Matcher<Object> getMatcher() {
    return workers.get(0).getMatcher();
  }

  int size() {
    return workers.size();
  }

  /** Runs {@code task} for each index below {@code taskCount}, and stops at the first exception. */
  public void forEach(int taskCount, Task task) throws IOException {
    AtomicInteger nextIndex = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    List<Future<?>> futures = new ArrayList<>();
    for (Worker worker : workers) {
      Runnable workerTask =
          () -> {
            try {
              for (int i = nextIndex.getAndIncrement();
                  i < taskCount;
                  i = nextIndex.getAndIncrement()) {
                checkRunning();
                task.run(worker.getMatcher(), i);
              }
            } catch (Throwable e) {
              failure.compareAndSet(null, e);
              stopping = true;
            }
          };
      futures.add(worker.executor.submit(workerTask));
    }
    try {
      for (Future<?> future : futures) {
        awaitCompletion(future);
      }
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw rethrow(thrown);
    }
  }

  /** Throws {@link CancellationException} if the run is stopping. */
  public void checkRunning() {
    if (stopping) {
      throw new CancellationException("the evaluation was stopped");
    }
  }

  /**
   * Returns the message of a matcher's exception. Cancellation is not a matcher failure, and is
   * rethrown.
   */
  public String describeFailure(Throwable e) {
    MemoryErrors.rethrowIfOutOfMemory(e);
    Throwables.throwIfInstanceOf(e, ProtocolViolationException.class);
    checkRunning();
    if (e instanceof CancellationException cancellation) {
      throw cancellation;
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  private void awaitCompletion(Future<?> future) throws IOException {
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      future.get();
    } catch (ExecutionException e) {
      throw rethrow(e.getCause() == null ? e : e.getCause());
    } catch (InterruptedException e) {
      stopping = true;
      future.cancel(true);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the evaluation was interrupted");
    }
  }

  private static RuntimeException rethrow(Throwable thrown) throws IOException {
    Throwables.throwIfInstanceOf(thrown, IOException.class);
    Throwables.throwIfUnchecked(thrown);
    return new IllegalStateException(thrown);
  }

  @Override
  public void close() {
    close(SHUTDOWN_TIMEOUT);
  }

  /**
   * Shuts down the first worker last, since the others may share its matcher. After one worker has
   * exceeded {@code timeout}, the others are closed without waiting.
   */
  void close(Duration timeout) {
    Duration workerTimeout =
        !stopping && workers.get(0).matcher instanceof CloseTimeout process
            ? timeout.plus(process.getCloseTimeout())
            : timeout;
    stopping = true;
    boolean timedOut = false;
    for (Worker worker : Lists.reverse(workers)) {
      timedOut |= !worker.shutDown(timedOut ? Duration.ZERO : workerTimeout);
    }
    if (timedOut) {
      LOG.warn(
          "the matcher did not close within {} s, and is abandoned", workerTimeout.toSeconds());
    }
    ProtocolViolationException violation = protocolViolation;
    if (violation != null) {
      throw violation;
    }
  }

  private final class Worker {
    private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
    private volatile @Nullable Thread thread;
    private volatile @Nullable Matcher<Object> matcher;
    private volatile boolean ownsMatcher;

    private Thread newThread(Runnable runnable) {
      Thread newThread = new Thread(runnable, "synfp-evaluation");
      newThread.setDaemon(true);
      thread = newThread;
      return newThread;
    }

    @SuppressWarnings(
        "unchecked") // A matcher only receives templates that its own implementation enrolled.
    private void setMatcher(Matcher<?> newMatcher) {
      matcher = (Matcher<Object>) newMatcher;
      ownsMatcher = closesMatchers;
    }

    private Matcher<Object> getMatcher() {
      Matcher<Object> currentMatcher = matcher;
      if (currentMatcher == null) {
        throw new IllegalArgumentException("matcherSupplier returned null instead of a matcher");
      }
      return currentMatcher;
    }

    /** Closes the matcher on its thread, and returns whether that ended within {@code timeout}. */
    private boolean shutDown(Duration timeout) {
      executor.execute(
          () -> {
            try {
              if (ownsMatcher) {
                getMatcher().close();
              }
            } catch (ProtocolViolationException e) {
              protocolViolation = e;
            } catch (RuntimeException e) {
              LOG.warn("failed to close the matcher", e);
            }
          });
      executor.shutdown();
      Thread workerThread = thread;
      if (workerThread != null) {
        Uninterruptibles.joinUninterruptibly(workerThread, timeout);
      }
      return workerThread == null || !workerThread.isAlive();
    }
  }
}
