package org.synfp.torch.nn;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/**
 * Combines single-image GPU requests from several threads into batches. Meanwhile the other threads
 * generate their next ridges and write their files.
 *
 * <p>cuDNN selects kernels separately for each thread and shape, and each selection rounds
 * differently. One thread therefore runs all batches, and a partial batch is padded with
 * duplicates, so that an image does not depend on the rest of its batch. That thread terminates
 * when idle.
 */
public final class DynamicBatcher implements InferenceFunction {
  private static final int MAX_BATCH_SIZE = 8;
  private static final long MAX_BATCH_ELEMENT_COUNT = 1 << 22;
  private static final long IDLE_TIMEOUT_SECONDS = 2;

  private record Request(List<Tensor> inputs, CompletableFuture<Tensor> result) {}

  private final Queue<Request> pendingRequests = new ConcurrentLinkedQueue<>();
  private final Executor executor =
      new ThreadPoolExecutor(
          0,
          1,
          IDLE_TIMEOUT_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("synfp-gpu").build());
  private final TorchRuntime runtime;
  private final InferenceFunction network;

  DynamicBatcher(TorchRuntime runtime, InferenceFunction network) {
    this.runtime = runtime;
    this.network = network;
  }

  /**
   * Wraps {@code network} for batches of one from any thread, with outputs on the CPU. A CPU gains
   * nothing from batching, so there each caller runs {@code network} directly.
   */
  public static InferenceFunction wrapNetwork(TorchRuntime runtime, InferenceFunction network) {
    return runtime.isCuda() ? new DynamicBatcher(runtime, network) : network;
  }

  @Override
  public Tensor apply(List<Tensor> inputs) {
    Request request = new Request(inputs, new CompletableFuture<>());
    pendingRequests.add(request);
    executor.execute(this::runNextBatch);
    try {
      Tensor retained = request.result().join();
      Tensor scoped = new Tensor(retained);
      retained.releaseReference();
      return scoped;
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw e;
    }
  }

  private void runNextBatch() {
    Request first = pendingRequests.poll();
    if (first == null) {
      return; // An earlier batch processed the request.
    }
    List<Request> batch = new ArrayList<>(List.of(first));
    try {
      List<Tensor> results = runtime.runInference(() -> runBatch(batch, fillBatch(batch)));
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).result().complete(results.get(i));
      }
    } catch (RuntimeException | Error e) {
      batch.forEach(request -> request.result().completeExceptionally(e));
    }
  }

  /**
   * Adds pending requests with the shape of the first one to {@code batch}, and returns the batch
   * size for that shape.
   */
  private int fillBatch(List<Request> batch) {
    Tensor first = batch.get(0).inputs().get(0);
    int batchSize =
        (int) Math.max(1, Math.min(MAX_BATCH_SIZE, MAX_BATCH_ELEMENT_COUNT / first.numel()));
    for (Iterator<Request> iterator = pendingRequests.iterator();
        iterator.hasNext() && batch.size() < batchSize; ) {
      Request other = iterator.next();
      if (Arrays.equals(other.inputs().get(0).shape(), first.shape())) {
        batch.add(other);
        iterator.remove();
      }
    }
    return batchSize;
  }

  /** The results are retained beyond this thread's scope, until their callers take ownership. */
  private List<Tensor> runBatch(List<Request> batch, int batchSize) {
    List<Tensor> inputs =
        IntStream.range(0, batch.get(0).inputs().size())
            .mapToObj(inputIndex -> stackInputs(batch, inputIndex, batchSize))
            .toList();
    Tensor outputs = runtime.copyToCpu(network.apply(inputs).narrow(0, 0, batch.size()));
    return IntStream.range(0, batch.size())
        .mapToObj(i -> outputs.narrow(0, i, 1).<Tensor>retainReference())
        .toList();
  }

  private static Tensor stackInputs(List<Request> batch, int inputIndex, int batchSize) {
    return torch.cat(
        new TensorVector(
            IntStream.range(0, batchSize)
                .mapToObj(i -> batch.get(i % batch.size()).inputs().get(inputIndex))
                .toArray(Tensor[]::new)),
        0);
  }
}
