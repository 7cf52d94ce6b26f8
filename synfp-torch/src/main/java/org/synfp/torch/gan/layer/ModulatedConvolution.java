package org.synfp.torch.gan.layer;

import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;

/**
 * StyleGAN2's convolution, whose kernel is scaled by each image's style. Scaling the input instead
 * is equivalent, and lets a batch share one kernel.
 */
public record ModulatedConvolution(EqualizedConvolution convolution, EqualizedLinear style) {
  /** Convolves with the modulated kernel. */
  public Tensor apply(ParameterStore weights, Tensor x, Tensor code) {
    return convolution.apply(
        weights, x.mul(StatelessLayers.reshapeForBroadcast(computeChannelScales(weights, code))));
  }

  /**
   * Convolves with the modulated kernel, normalised to the same L2 norm for each output channel.
   */
  public Tensor applyDemodulated(ParameterStore weights, Tensor x, Tensor code, boolean upsample) {
    Tensor scales = computeChannelScales(weights, code);
    Tensor scaled = x.mul(StatelessLayers.reshapeForBroadcast(scales));
    Tensor y =
        upsample
            ? StatelessLayers.blur(convolution.upsampleAndConvolve(weights, scaled))
            : convolution.apply(weights, scaled);
    Tensor squaredNorms =
        scales.square().matmul(convolution.getScaledKernel(weights).square().sum(2, 3).t());
    Tensor inverseNorms = TensorOps.addScalar(squaredNorms, StatelessLayers.EPSILON).rsqrt();
    return y.mul(
        StatelessLayers.reshapeForBroadcast(
            TensorOps.multiply(inverseNorms, ParameterRegistry.RELU_GAIN)));
  }

  private Tensor computeChannelScales(ParameterStore weights, Tensor code) {
    return TensorOps.addScalar(style.apply(weights, code), 1);
  }
}
