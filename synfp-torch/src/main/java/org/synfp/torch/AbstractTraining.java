package org.synfp.torch;

import java.util.OptionalInt;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * The settings common to all trainers. Not thread-safe.
 *
 * @param <T> the concrete subclass, for method chaining
 */
public abstract class AbstractTraining<T extends AbstractTraining<T>> {
  private long seed = 1;
  private OptionalInt threads = OptionalInt.empty();
  private Device device = Device.AUTO;
  private ProgressListener progress = ProgressListener.NONE;

  /** Creates a trainer with the default settings. */
  protected AbstractTraining() {}

  /** Returns {@code this} as the concrete subclass. */
  protected abstract T self();

  /** Sets the seed of the initial weights and of the sample order; the default is 1. */
  public final T seed(long value) {
    seed = value;
    return self();
  }

  /** Returns the seed. */
  protected final long seed() {
    return seed;
  }

  /**
   * Sets the thread count. By default, libtorch uses one thread, and the Java stages use one per
   * CPU.
   */
  public final T threads(int threadCount) {
    threads = OptionalInt.of(OrderedExecutor.validateThreadCount(threadCount));
    return self();
  }

  /** Returns libtorch's thread count. */
  protected final int threads() {
    return threads.orElse(1);
  }

  /** Returns the thread count of the Java stages. */
  protected final int getWorkerThreadCount() {
    return threads.orElseGet(OrderedExecutor::getDefaultThreadCount);
  }

  /** Sets the device; the default is {@link Device#AUTO}. */
  public final T device(Device value) {
    device = value;
    return self();
  }

  /** Returns the device. */
  protected final Device device() {
    return device;
  }

  /** Sets the listener that is notified of each step. */
  public final T progress(ProgressListener listener) {
    progress = listener;
    return self();
  }

  /** Returns the progress listener. */
  protected final ProgressListener progress() {
    return progress;
  }
}
