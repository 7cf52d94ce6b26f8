package org.synfp.torch.render;

import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TorchNetworkOperations;

/**
 * Network operations whose result for one image does not depend on the size of its batch. cuDNN and
 * cuBLAS select kernels by shape, and each rounds differently, so these use neither.
 */
final class BatchInvariantOperations extends TorchNetworkOperations {
  BatchInvariantOperations(ParameterStore weights) {
    super(weights);
  }

  @Override
  public Tensor convolve(String layer, Tensor input) {
    Tensor kernel = weights.get(layer + ".weight").transpose(0, 1);
    Tensor sum =
        weights
            .get(layer + ".bias")
            .view(1, -1, 1, 1)
            .repeat(input.size(0), 1, input.size(2), input.size(3));
    for (int channel = 0; channel < input.size(1); channel++) {
      sum.addcmul_(input.narrow(1, channel, 1), kernel.narrow(0, channel, 1));
    }
    return sum;
  }
}
