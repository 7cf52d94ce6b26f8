package org.synfp.torch.nn;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.MemoryFormat;
import org.jspecify.annotations.Nullable;
import org.synfp.core.neural.TensorData;

/**
 * Named tensors that outlive the scope in which they were created. They are freed by {@link
 * #close}, or else by garbage collection.
 */
public final class ParameterStore implements AutoCloseable {
  private final Map<String, Tensor> tensors = new LinkedHashMap<>();
  private final TorchRuntime runtime;

  private ParameterStore(
      Map<String, TensorData> values, TorchRuntime runtime, UnaryOperator<Tensor> moveToDevice) {
    this.runtime = runtime;
    values.forEach(
        (name, data) ->
            tensors.put(
                name,
                runtime.runInference(() -> retainTensor(moveToDevice.apply(TensorOps.of(data))))));
  }

  private static Tensor retainTensor(Tensor tensor) {
    Tensor formatted =
        tensor.dim() == 4 ? new Tensor(tensor.contiguous(MemoryFormat.ChannelsLast)) : tensor;
    return formatted.retainReference();
  }

  /** Copies {@code values} to the device in full precision. */
  public static ParameterStore forTraining(Map<String, TensorData> values, TorchRuntime runtime) {
    return new ParameterStore(values, runtime, runtime::moveToDevice);
  }

  /** Copies {@code values} to the device in inference precision. */
  public static ParameterStore forInference(Map<String, TensorData> values, TorchRuntime runtime) {
    return new ParameterStore(values, runtime, runtime::moveToDeviceForInference);
  }

  /** Returns the names in insertion order. */
  public Set<String> getNames() {
    return tensors.keySet();
  }

  /** Returns the tensor {@code name}, which must exist. */
  public Tensor get(String name) {
    return Objects.requireNonNull(tensors.get(name), name);
  }

  /** Returns the tensor {@code name}, or null if there is none. */
  public @Nullable Tensor find(String name) {
    return tensors.get(name);
  }

  /** Copies all tensors to the heap. */
  public Map<String, TensorData> copyToHeap() {
    Map<String, TensorData> values = new LinkedHashMap<>();
    tensors.forEach(
        (name, tensor) ->
            values.put(name, runtime.runInference(() -> TensorOps.toTensorData(tensor))));
    return values;
  }

  /** Copies the tensors of all {@code storesByPrefix} to the heap, each under its prefixed name. */
  public static Map<String, TensorData> copyAllToHeap(Map<String, ParameterStore> storesByPrefix) {
    Map<String, TensorData> values = new HashMap<>();
    storesByPrefix.forEach(
        (prefix, store) ->
            store.copyToHeap().forEach((name, data) -> values.put(prefix + name, data)));
    return values;
  }

  @Override
  public void close() {
    tensors.values().forEach(Tensor::releaseReference);
    tensors.clear();
  }
}
