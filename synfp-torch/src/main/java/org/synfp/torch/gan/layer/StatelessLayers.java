package org.synfp.torch.gan.layer;

import com.google.common.math.LongMath;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.ScalarTypeOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.MemoryFormat;
import org.synfp.torch.nn.TensorOps;

/** The parameter-free layers that the three networks share. */
public final class StatelessLayers {
  public static final double EPSILON = 1e-8;

  private static final int MAX_GROUP_SIZE = 4;

  private StatelessLayers() {}

  public static Tensor mean(Tensor x, long... dimensions) {
    return x.mean(dimensions, true, new ScalarTypeOptional());
  }

  /** Normalises the channels of each pixel to a mean square of 1. */
  public static Tensor normalizePixels(Tensor x) {
    return x.mul(TensorOps.addScalar(mean(x.square(), 1), EPSILON).rsqrt());
  }

  /**
   * Reshapes a tensor of shape (channels) or (batch, channels) so that it broadcasts over all
   * pixels.
   */
  public static Tensor reshapeForBroadcast(Tensor channelValues) {
    return channelValues.reshape(-1, channelValues.size(-1), 1, 1);
  }

  public static Tensor toChannelsLast(Tensor x) {
    return new Tensor(x.contiguous(MemoryFormat.ChannelsLast));
  }

  /** Upsamples {@code x} by 2 with nearest-neighbour interpolation. */
  public static Tensor upsample(Tensor x) {
    return torch.upsample_nearest2d(x, 2 * x.size(2), 2 * x.size(3));
  }

  /** Downsamples {@code x} by {@code factor} with average pooling. */
  public static Tensor downsample(Tensor x, long factor) {
    return factor == 1 ? x : torch.avg_pool2d(x, factor, factor);
  }

  /**
   * Applies the separable filter (1, 2, 1). Combined with {@link #upsample} or {@link #downsample},
   * this gives the bilinear resampling filter (1, 3, 3, 1) of both StyleGANs.
   */
  public static Tensor blur(Tensor x) {
    Tensor kernel = x.new_full(new long[] {1, 1, 3, 3}, new Scalar(1.0 / 16));
    // The kernel is built on the device, since a copy to a GPU would force synchronisation.
    kernel.select(2, 1).mul_(new Scalar(2));
    kernel.select(3, 1).mul_(new Scalar(2));
    return TensorOps.convolveDepthwise(x, kernel, 1);
  }

  /** Appends a channel that holds the minibatch standard deviation of each group of four images. */
  public static Tensor appendMinibatchStdDev(Tensor x) {
    long batchSize = x.size(0);
    long groupSize = LongMath.gcd(batchSize, MAX_GROUP_SIZE);
    Tensor groups = x.reshape(batchSize / groupSize, groupSize, -1);
    Tensor variance = mean(groups.sub(mean(groups, 1)).square(), 1);
    Tensor standardDeviation =
        mean(TensorOps.addScalar(variance, EPSILON).sqrt(), 2).repeat(1, groupSize, 1);
    return TensorOps.concatChannels(
        x, standardDeviation.reshape(batchSize, 1, 1, 1).repeat(1, 1, x.size(2), x.size(3)));
  }
}
