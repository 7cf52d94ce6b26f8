package org.synfp.torch.nn;

import java.util.List;
import java.util.function.Supplier;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.ScalarOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.jspecify.annotations.Nullable;
import org.synfp.core.neural.TensorData;

/**
 * Convenience wrappers for libtorch. Images are batches of shape (count, channels, rows, columns).
 */
public final class TensorOps {
  private static final double LEAKY_RELU_SLOPE = 0.2;
  private static final long[] ONES = {1, 1};

  private TensorOps() {}

  /** Copies {@code values} into a new CPU tensor. */
  public static Tensor of(TensorData values) {
    Tensor tensor = torch.empty(values.getShape());
    tensor.data_ptr_float().put(values.getElements());
    return tensor;
  }

  /**
   * Stacks {@code images} of the same shape, (rows, columns, channels), into a channels-last batch.
   */
  public static Tensor toBatch(List<TensorData> images) {
    long[] shape = images.get(0).getShape();
    Tensor batch = torch.empty(images.size(), shape[0], shape[1], shape[2]);
    FloatPointer data = batch.data_ptr_float();
    for (int i = 0; i < images.size(); i++) {
      data.position(i * TensorData.countElements(shape)).put(images.get(i).getElements());
    }
    return batch.permute(0, 3, 1, 2);
  }

  /** Copies a tensor from any device to the heap. */
  public static TensorData toTensorData(Tensor tensor) {
    Tensor contiguous = tensor.detach().cpu().to(ScalarType.Float).contiguous();
    float[] elements = new float[Math.toIntExact(contiguous.numel())];
    contiguous.data_ptr_float().get(elements);
    return new TensorData(elements, contiguous.shape());
  }

  /** Returns the only element of {@code tensor}. */
  public static double toScalar(Tensor tensor) {
    return toTensorData(tensor).getElements()[0];
  }

  /** Applies a 2D convolution. */
  public static Tensor convolve(
      Tensor x, Tensor weight, @Nullable Tensor bias, int stride, int padding) {
    return torch.conv2d(x, weight, toOptional(bias), toPair(stride), toPair(padding), ONES, 1);
  }

  /** Convolves each channel of {@code x} with {@code kernel}, of shape (1, 1, height, width). */
  public static Tensor convolveDepthwise(Tensor x, Tensor kernel, int padding) {
    long channelCount = x.size(1);
    return torch.conv2d(
        x,
        kernel.repeat(channelCount, 1, 1, 1),
        toOptional(null),
        ONES,
        toPair(padding),
        ONES,
        channelCount);
  }

  /** Applies a transposed convolution of kernel size 4, which doubles the width and height. */
  public static Tensor convolveTransposed(Tensor x, Tensor weight, @Nullable Tensor bias) {
    return torch.conv_transpose2d(x, weight, toOptional(bias), toPair(2), ONES, toPair(0), 1, ONES);
  }

  /** Leaky ReLU of slope 0.2, in place. */
  public static Tensor leakyRelu(Tensor x) {
    return torch.leaky_relu_(x, new Scalar(LEAKY_RELU_SLOPE));
  }

  /** Concatenates {@code parts} along the channel axis. */
  public static Tensor concatChannels(Tensor... parts) {
    return torch.cat(new TensorVector(parts), 1);
  }

  /** Crops {@code margin} pixels from each side of each image. */
  public static Tensor cropMargin(Tensor x, long margin) {
    return x.narrow(2, margin, x.size(2) - 2 * margin).narrow(3, margin, x.size(3) - 2 * margin);
  }

  /** Crops the last two axes of {@code x} to {@code size}, from {@code left} and {@code top}. */
  public static Tensor cropSquare(Tensor x, int left, int top, int size) {
    return x.narrow(-2, top, size).narrow(-1, left, size);
  }

  /** Stacks {@code images} of the same shape into a batch. */
  public static Tensor stack(Tensor... images) {
    return torch.stack(new TensorVector(images), 0);
  }

  /** Multiplies {@code x} by {@code factor}. */
  public static Tensor multiply(Tensor x, double factor) {
    return x.mul(new Scalar(factor));
  }

  /** Adds {@code addend} to {@code x}. */
  public static Tensor addScalar(Tensor x, double addend) {
    return x.add(new Scalar(addend));
  }

  /** Clamps {@code x} between {@code min} and {@code max}. */
  public static Tensor clamp(Tensor x, double min, double max) {
    return x.clamp(new ScalarOptional(new Scalar(min)), new ScalarOptional(new Scalar(max)));
  }

  /** Returns the mean absolute difference of {@code a} and {@code b}. */
  public static Tensor computeL1Loss(Tensor a, Tensor b) {
    return a.sub(b).abs().mean();
  }

  /** Returns the mean binary cross-entropy of {@code logits}, all with the target {@code label}. */
  public static Tensor computeCrossEntropy(Tensor logits, boolean label) {
    return torch.softplus(label ? logits.neg() : logits).mean();
  }

  /** Converts a nullable tensor to libtorch's optional type. */
  public static TensorOptional toOptional(@Nullable Tensor tensor) {
    return tensor == null ? new TensorOptional() : new TensorOptional(tensor);
  }

  private static long[] toPair(int value) {
    return new long[] {value, value};
  }

  /** Runs {@code task} in a nested scope, which frees all its tensors but the result. */
  @SuppressWarnings("try")
  public static Tensor runInScope(Supplier<Tensor> task) {
    Tensor result = new Tensor();
    try (PointerScope scope = new PointerScope()) {
      result.put(task.get());
    }
    return result;
  }
}
