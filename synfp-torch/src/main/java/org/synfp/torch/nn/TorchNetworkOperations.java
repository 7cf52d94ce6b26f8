package org.synfp.torch.nn;

import java.util.List;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.core.neural.NetworkOperations;
import org.synfp.core.neural.TextureNetwork;

/** The operations of {@link TextureNetwork} on libtorch's batches, for training and for GPUs. */
public class TorchNetworkOperations implements NetworkOperations<Tensor, Tensor> {
  private static final int ROW_AXIS = 2;
  private static final int COLUMN_AXIS = 3;

  protected final ParameterStore weights;

  /** Creates the operations of the network with {@code weights}. */
  public TorchNetworkOperations(ParameterStore weights) {
    this.weights = weights;
  }

  @Override
  public Tensor convolve(String layer, Tensor input) {
    return TensorOps.convolve(
        input, weights.get(layer + ".weight"), weights.get(layer + ".bias"), 1, 0);
  }

  @Override
  public Tensor applyLeakyRelu(Tensor target) {
    return torch.leaky_relu_(target, new Scalar(NEGATIVE_SLOPE));
  }

  @Override
  public Tensor combine(Tensor coefficients, double scale, List<Tensor> terms) {
    long[] size = {terms.get(0).size(ROW_AXIS), terms.get(0).size(COLUMN_AXIS)};
    Tensor scaled = TensorOps.multiply(coefficients, scale).contiguous();
    Tensor sum = torch.upsample_bilinear2d(scaled.narrow(1, 0, 1), size, false);
    for (int k = 0; k < terms.size(); k++) {
      sum =
          sum.addcmul(
              torch.upsample_bilinear2d(scaled.narrow(1, k + 1, 1), size, false), terms.get(k));
    }
    return sum;
  }

  @Override
  public Tensor applyAffine(Tensor image, String weightName, double scale) {
    Tensor weight = TensorOps.multiply(weights.get(weightName), scale);
    return weight.select(0, 0).addcmul(image, weight.select(0, 1));
  }

  @Override
  public Tensor applySigmoid(Tensor target) {
    return target.sigmoid_();
  }

  @Override
  public Tensor interpolate(Tensor from, Tensor to, Tensor weight) {
    return from.lerp(to, weight);
  }

  @Override
  public Tensor multiply(Tensor target, Tensor factor) {
    return target.mul(factor);
  }

  @Override
  public Tensor addProduct(Tensor target, Tensor first, Tensor second) {
    return target.addcmul(first, second);
  }

  @Override
  public Tensor filter(Tensor image, String horizontalTaps, String verticalTaps) {
    Tensor padded = torch.replication_pad2d(image, 1, 1, 1, 1);
    Tensor filteredRows = filterAxis(padded, weights.get(horizontalTaps), COLUMN_AXIS);
    return filterAxis(filteredRows, weights.get(verticalTaps), ROW_AXIS);
  }

  /** Applies three taps along {@code axis}. libtorch's convolution is slow for a single channel. */
  private static Tensor filterAxis(Tensor padded, Tensor taps, int axis) {
    long length = padded.size(axis) - 2;
    Tensor sum = padded.narrow(axis, 0, length).mul(taps.select(0, 0));
    for (int tap = 1; tap < 3; tap++) {
      sum = sum.addcmul(padded.narrow(axis, tap, length), taps.select(0, tap));
    }
    return sum;
  }
}
