package org.synfp.encoding.support;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Runs tasks on several threads, and delivers their results in submission order on the caller's
 * thread. The number of pending tasks is bounded, so memory use does not grow with the task count.
 *
 * <p>This replaces parallel streams, which use the host application's common pool, cannot be
 * interrupted, and keep running after they have thrown.
 *
 * @param <T> the result type of a task
 */
public final class OrderedExecutor<T> implements AutoCloseable {
  private static final int MAX_THREAD_COUNT = 1024;
  private static final int MAX_PENDING_PER_THREAD = 8;

  /**
   * Consumes the results.
   *
   * @param <T> the result type of a task
   */
  public interface Sink<T> {
    /** Consumes the next result. */
    void accept(T result) throws IOException;
  }

  private final ExecutorService pool;
  private final Queue<Future<T>> pendingResults = new ArrayDeque<>();
  private final Queue<Thread> startedThreads = new ConcurrentLinkedQueue<>();
  private final int maxPendingCount;
  private final Sink<T> sink;

  /** Creates an executor. Threads start lazily, as tasks are submitted. */
  public OrderedExecutor(int threadCount, Sink<T> sink) {
    this(threadCount, MAX_PENDING_PER_THREAD, sink);
  }

  /**
   * Creates an executor that retains at most {@code maxPendingPerThread} results for each thread.
   */
  public OrderedExecutor(int threadCount, int maxPendingPerThread, Sink<T> sink) {
    this.sink = sink;
    maxPendingCount = validateThreadCount(threadCount) * maxPendingPerThread;
    pool = Executors.newFixedThreadPool(threadCount, this::createThread);
  }

  /**
   * Applies {@code function} to each item, on {@code threadCount} threads.
   *
   * @throws CancellationException if this thread is interrupted; its interrupt status stays set
   */
  public static <A, B> List<B> map(List<A> items, int threadCount, Function<A, B> function) {
    return map(items, threadCount, function, completedCount -> {});
  }

  /**
   * As {@link #map(List, int, Function)}, and reports the number of completed items to {@code
   * progress} on this thread.
   */
  public static <A, B> List<B> map(
      List<A> items, int threadCount, Function<A, B> function, IntConsumer progress) {
    List<B> results = new ArrayList<>();
    Sink<B> collector =
        result -> {
          results.add(result);
          progress.accept(results.size());
        };
    try (OrderedExecutor<B> executor = new OrderedExecutor<>(threadCount, collector)) {
      for (A item : items) {
        executor.submit(() -> function.apply(item));
      }
      executor.awaitCompletion();
    } catch (IOException e) {
      cancelIfInterrupted();
      throw new UncheckedIOException(e);
    }
    return results;
  }

  /** Returns the default thread count: one per CPU. */
  public static int getDefaultThreadCount() {
    return Math.min(MAX_THREAD_COUNT, Runtime.getRuntime().availableProcessors());
  }

  /**
   * Returns {@code threadCount}, or throws {@link IllegalArgumentException} if it is out of range.
   */
  public static int validateThreadCount(int threadCount) {
    if (threadCount < 1 || threadCount > MAX_THREAD_COUNT) {
      throw new IllegalArgumentException(
          "threads must be from 1 to " + MAX_THREAD_COUNT + ", not " + threadCount);
    }
    return threadCount;
  }

  /** Throws if this thread is interrupted, without clearing its interrupt status. */
  public static void throwIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }

  /** As {@link #throwIfInterrupted}, but throws {@link CancellationException}. */
  public static void cancelIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  /**
   * Submits {@code task}, blocking first if the queue is full. Rethrows the exception of an earlier
   * task.
   */
  public void submit(Callable<T> task) throws IOException {
    throwIfInterrupted();
    if (pendingResults.size() == maxPendingCount) {
      deliverOldestResult();
    }
    pendingResults.add(pool.submit(task));
  }

  /** Waits for all tasks, and delivers their results. */
  public void awaitCompletion() throws IOException {
    while (!pendingResults.isEmpty()) {
      deliverOldestResult();
    }
  }

  /** Interrupts the tasks that still run, and waits for their threads to end. */
  @Override
  public void close() {
    pool.shutdownNow();
    boolean interrupted = false;
    for (Thread thread : startedThreads) { // A pool terminates before its threads exit.
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Thread createThread(Runnable task) {
    Thread thread = new Thread(task, "synfp-worker");
    startedThreads.add(thread);
    return thread;
  }

  private void deliverOldestResult() throws IOException {
    throwIfInterrupted(); // A completed task's get() does not check the interrupt status.
    try {
      sink.accept(pendingResults.remove().get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throwIfInterrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw new IllegalStateException(e.getCause());
    }
  }
}
