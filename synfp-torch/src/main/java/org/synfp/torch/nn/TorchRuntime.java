package org.synfp.torch.nn;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.BoolOptional;
import org.bytedeco.pytorch.MemoryFormatOptional;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.DeviceType;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.core.neural.DeviceNames;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.torch.Device;

/**
 * A loaded libtorch and a device that is known to exist.
 *
 * <p>A tensor is freed when the scope in which it was created ends, so all tensor operations run
 * inside {@link #runInference} or {@link #runTrainingStep}, and only the tensors of a {@link
 * ParameterStore} outlive them.
 */
public final class TorchRuntime {
  /** libtorch keeps its thread count for each calling thread. */
  private static final ThreadLocal<Integer> THREAD_COUNT = ThreadLocal.withInitial(() -> 0);

  private final String deviceName;
  private final Supplier<Boolean> supportsBfloat16 = Suppliers.memoize(this::probeBfloat16);

  private TorchRuntime(String deviceName) {
    this.deviceName = deviceName;
  }

  /**
   * Loads the native libraries and finds a device.
   *
   * @throws IllegalArgumentException if the device is missing, or the natives are missing or do not
   *     load
   */
  public static TorchRuntime forDevice(Device device) {
    if (device.equals(Device.CPU) || device.name().equals(DeviceNames.TORCH_CPU)) {
      NativeLibraryLoader.load();
      return new TorchRuntime("cpu");
    }
    NativeLibraryLoader.loadWithCuda();
    int deviceCount = (int) torch.cuda_device_count();
    if (device.equals(Device.AUTO)) {
      return new TorchRuntime(deviceCount > 0 ? "cuda:0" : "cpu");
    }
    checkArgument(
        deviceCount > 0 || NativeLibraryLoader.hasCuda(),
        "device '%s' needs libtorch's CUDA natives; set SYNFP_CUDA=1, or give Maven -Dcuda",
        device);
    checkArgument(
        deviceCount > 0,
        "there is no device '%s': CUDA finds no GPU; check the NVIDIA driver and"
            + " CUDA_VISIBLE_DEVICES",
        device);
    int index = device.name().equals("cuda") ? 0 : Integer.parseInt(device.name().substring(5));
    checkArgument(
        index < deviceCount, "there is no device '%s': CUDA finds %s", device, deviceCount);
    return new TorchRuntime("cuda:" + index);
  }

  /**
   * As {@link #forDevice}, but empty if {@code device} stands for the CPU. Without the CUDA
   * natives, {@code auto} loads no library.
   */
  public static Optional<TorchRuntime> findGpu(Device device) {
    return device.equals(Device.AUTO) && !NativeLibraryLoader.hasCuda()
        ? Optional.empty()
        : Optional.of(forDevice(device)).filter(TorchRuntime::isCuda);
  }

  /** Whether this is a GPU. */
  public boolean isCuda() {
    return !deviceName.equals("cpu");
  }

  /** Runs {@code task} without gradients on the calling thread only, then frees its tensors. */
  @SuppressWarnings("try")
  public <T> T runInference(Supplier<T> task) {
    setThreadCount(1);
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      return task.get();
    }
  }

  /**
   * Runs one step of training, then frees its tensors. On a GPU that supports bfloat16,
   * convolutions and matrix products use it.
   *
   * @throws CancellationException if the thread is interrupted
   */
  @SuppressWarnings("try")
  public <T> T runTrainingStep(int threadCount, Supplier<T> step) {
    OrderedExecutor.cancelIfInterrupted();
    setThreadCount(threadCount);
    try (PointerScope scope = new PointerScope()) {
      setAutocast(true);
      return step.get();
    } finally {
      setAutocast(false);
    }
  }

  /** Runs {@code task}, a part of a training step, in float32 on every device. */
  public <T> T runInFloat32(Supplier<T> task) {
    boolean wasEnabled = torch.is_autocast_enabled(DeviceType.CUDA);
    setAutocast(false);
    try {
      return task.get();
    } finally {
      setAutocast(wasEnabled);
    }
  }

  /** Enables or disables reduced precision, and clears the cached reduced-precision weights. */
  private void setAutocast(boolean enabled) {
    if (isCuda()) {
      torch.set_autocast_dtype(DeviceType.CUDA, ScalarType.BFloat16);
      torch.set_autocast_enabled(DeviceType.CUDA, enabled && supportsBfloat16.get());
      torch.clear_cache();
    }
  }

  /**
   * Returns whether cuDNN can convolve in bfloat16 on this GPU, which needs compute capability 8.0.
   * The binding has no query for the compute capability.
   */
  private boolean probeBfloat16() {
    Tensor input = transferTensor(torch.zeros(8, 8, 3, 3), ScalarType.BFloat16);
    long[] ones = {1, 1};
    try {
      torch.cudnn_convolution(input, input, ones, ones, ones, 1, false, false, false);
      return true;
    } catch (RuntimeException unsupported) {
      return false;
    }
  }

  private static void setThreadCount(int threadCount) {
    if (THREAD_COUNT.get() != threadCount) {
      torch.get_num_threads(); // A thread's first use would otherwise reset the count.
      torch.set_num_threads(threadCount);
      THREAD_COUNT.set(threadCount);
    }
  }

  /** Moves a tensor to the device, in full precision. */
  public Tensor moveToDevice(Tensor tensor) {
    return transferTensor(tensor, ScalarType.Float);
  }

  /** Moves a tensor to the device, in the precision of inference: half on CUDA. */
  public Tensor moveToDeviceForInference(Tensor tensor) {
    return transferTensor(tensor, ScalarType.Half);
  }

  /**
   * A copy from pinned memory is asynchronous; any other copy blocks until the GPU's queue is
   * empty.
   */
  private Tensor transferTensor(Tensor tensor, ScalarType type) {
    if (!isCuda()) {
      return tensor;
    }
    var device = new org.bytedeco.pytorch.Device(deviceName);
    return tensor.pin_memory().to(device, type, true, false, new MemoryFormatOptional());
  }

  /** Moves a tensor from {@link #allocateHostTensor} to the device, and keeps its type. */
  public Tensor uploadTensor(Tensor tensor) {
    return transferTensor(tensor, tensor.scalar_type().intern());
  }

  /** Allocates an uninitialised CPU tensor, in pinned memory if this is a GPU. */
  public Tensor allocateHostTensor(ScalarType type, long... shape) {
    TensorOptions options = new TensorOptions(type).pinned_memory(new BoolOptional(isCuda()));
    return torch.empty(shape, options, new MemoryFormatOptional());
  }

  /** Copies {@code tensor} to a contiguous CPU tensor. */
  public Tensor copyToCpu(Tensor tensor) {
    return allocateHostTensor(tensor.scalar_type().intern(), tensor.shape()).copy_(tensor);
  }

  @Override
  public String toString() {
    return deviceName;
  }
}
