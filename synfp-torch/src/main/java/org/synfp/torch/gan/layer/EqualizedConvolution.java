package org.synfp.torch.gan.layer;

import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;

/**
 * A convolution with an equalised learning rate: the names of its parameters, and the run-time
 * scale of its kernel.
 */
public record EqualizedConvolution(String weightName, @Nullable String biasName, double scale) {
  public Tensor getScaledKernel(ParameterStore weights) {
    return TensorOps.multiply(weights.get(weightName), scale);
  }

  /** Convolves {@code x} with padding that preserves its size. */
  public Tensor apply(ParameterStore weights, Tensor x) {
    Tensor kernel = getScaledKernel(weights);
    return TensorOps.convolve(x, kernel, getBias(weights), 1, (int) kernel.size(2) / 2);
  }

  /** Convolves {@code x} without padding. */
  public Tensor applyUnpadded(ParameterStore weights, Tensor x, int stride) {
    return TensorOps.convolve(x, getScaledKernel(weights), getBias(weights), stride, 0);
  }

  /** Convolves {@code x}, without padding, with the kernel summed over its eight symmetries. */
  public Tensor applySymmetric(ParameterStore weights, Tensor x) {
    Tensor kernel = TensorOps.multiply(getScaledKernel(weights), 0.25);
    kernel = kernel.add(kernel.flip(2));
    kernel = kernel.add(kernel.flip(3));
    return TensorOps.convolve(x, kernel.add(kernel.transpose(2, 3)), getBias(weights), 1, 0);
  }

  /**
   * Applies 2x nearest-neighbour upsampling and the convolution as one fused operation, at less
   * than half the cost.
   */
  public Tensor upsampleAndConvolve(ParameterStore weights, Tensor x) {
    return TensorOps.convolveTransposed(
        x, convolveWithBox(getScaledKernel(weights)).flip(2, 3).transpose(0, 1), getBias(weights));
  }

  /** Applies the convolution and 2x2 average pooling as one fused operation. */
  public Tensor convolveAndDownsample(ParameterStore weights, Tensor x) {
    return TensorOps.convolve(
        x,
        TensorOps.multiply(convolveWithBox(getScaledKernel(weights)), 0.25),
        getBias(weights),
        2,
        1);
  }

  /** Projects {@code vectors} to feature maps of the kernel's size. */
  public Tensor projectToFeatureMaps(ParameterStore weights, Tensor vectors) {
    Tensor kernel = getScaledKernel(weights).transpose(0, 1);
    Tensor flat = vectors.matmul(kernel.flatten(1, 3));
    Tensor images =
        StatelessLayers.toChannelsLast(
            flat.reshape(-1, kernel.size(1), kernel.size(2), kernel.size(3)));
    return biasName == null
        ? images
        : images.add(StatelessLayers.reshapeForBroadcast(weights.get(biasName)));
  }

  /** Returns the 3x3 {@code kernel} convolved with a 2x2 box filter. */
  private static Tensor convolveWithBox(Tensor kernel) {
    Tensor padded = torch.constant_pad_nd(kernel, 1, 1, 1, 1);
    Tensor rows = padded.narrow(2, 0, 4).add(padded.narrow(2, 1, 4));
    return rows.narrow(3, 0, 4).add(rows.narrow(3, 1, 4));
  }

  private @Nullable Tensor getBias(ParameterStore weights) {
    return biasName == null ? null : weights.get(biasName);
  }
}
