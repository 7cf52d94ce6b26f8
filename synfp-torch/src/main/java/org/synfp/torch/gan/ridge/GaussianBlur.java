package org.synfp.torch.gan.ridge;

import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.TensorOps;

/** A separable Gaussian blur. */
final class GaussianBlur {
  private static final double RADIUS_IN_SIGMAS = 2.5;

  private GaussianBlur() {}

  /** Blurs each channel of {@code images}. Border pixels are replicated. */
  static Tensor blur(Tensor images, double sigma) {
    int radius = (int) Math.ceil(RADIUS_IN_SIGMAS * sigma);
    Tensor offsets = TensorOps.addScalar(images.new_ones(2L * radius + 1).cumsum(0), -radius - 1);
    Tensor weights = TensorOps.multiply(offsets.square(), -0.5 / (sigma * sigma)).softmax(0);
    // One image with many channels is several times faster than many images with one channel.
    Tensor planes =
        StatelessLayers.toChannelsLast(images.reshape(1, -1, images.size(2), images.size(3)));
    Tensor padded = torch.replication_pad2d(planes, radius, radius, radius, radius);
    Tensor rowKernel = weights.view(1, 1, 1, -1);
    Tensor blurredRows = TensorOps.convolveDepthwise(padded, rowKernel, 0);
    return TensorOps.convolveDepthwise(blurredRows, rowKernel.transpose(2, 3), 0)
        .contiguous()
        .view(images.shape());
  }
}
