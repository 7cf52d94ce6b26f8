package org.synfp.torch.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.google.common.primitives.Floats;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;

@Timeout(60)
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class DynamicBatcherTest {
  private static final TorchRuntime RUNTIME = TorchRuntime.forDevice(Device.CPU);

  /** Submits {@code number} in one input shape if it is even, and in another if it is odd. */
  private static float submitRequest(InferenceFunction network, int number) {
    return RUNTIME.runInference(
        () -> {
          Tensor input = TensorOps.of(TensorData.of(new long[] {1, 1 + number % 2}, () -> number));
          return TensorOps.toTensorData(network.apply(List.of(input))).getElements()[0];
        });
  }

  @Test
  void pendingRequestsShareFullBatchesOfSameShape() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    List<List<Float>> batches = new CopyOnWriteArrayList<>();
    DynamicBatcher batcher =
        new DynamicBatcher(
            RUNTIME,
            inputs -> {
              batches.add(
                  Floats.asList(TensorOps.toTensorData(inputs.get(0).select(1, 0)).getElements()));
              started.countDown();
              Uninterruptibles.awaitUninterruptibly(release);
              return TensorOps.multiply(inputs.get(0), 10);
            });
    var results = new ConcurrentHashMap<Integer, Float>();
    List<Thread> callers =
        IntStream.range(0, 7)
            .mapToObj(n -> new Thread(() -> results.put(n, submitRequest(batcher, n))))
            .toList();
    for (Thread caller : callers) {
      caller.start();
      started.await();
      while (caller.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
    }
    release.countDown();
    for (Thread caller : callers) {
      caller.join();
    }
    assertThat(batches.stream().map(Set::copyOf))
        .containsExactly(Set.of(0f), Set.of(1f, 3f, 5f), Set.of(2f, 4f, 6f));
    assertThat(batches).map(List::size).containsOnly(8);
    assertThat(results).hasSize(7).allSatisfy((n, result) -> assertThat(result).isEqualTo(10f * n));
  }

  @Test
  void failureAffectsOnlyItsCallerAndIdleThreadTerminates() throws InterruptedException {
    List<Thread> executorThreads = new CopyOnWriteArrayList<>();
    DynamicBatcher batcher =
        new DynamicBatcher(
            RUNTIME,
            inputs -> {
              executorThreads.add(Thread.currentThread());
              if (TensorOps.toScalar(inputs.get(0)) == 0) {
                throw new IllegalStateException("out of memory");
              }
              return inputs.get(0);
            });
    assertThatIllegalStateException().isThrownBy(() -> submitRequest(batcher, 0));
    assertThat(submitRequest(batcher, 1)).isEqualTo(1);
    executorThreads.get(1).join(30_000);
    assertThat(executorThreads).noneMatch(Thread::isAlive);
  }
}
