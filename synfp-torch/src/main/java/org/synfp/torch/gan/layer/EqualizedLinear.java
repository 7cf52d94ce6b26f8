package org.synfp.torch.gan.layer;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.nn.ParameterStore;

/**
 * A fully connected layer with an equalised learning rate: the names of its parameters, and their
 * run-time scales.
 */
public record EqualizedLinear(String weightName, String biasName, double scale, double biasScale) {
  public Tensor apply(ParameterStore weights, Tensor x) {
    return torch.addmm(
        weights.get(biasName),
        x,
        weights.get(weightName).t(),
        new Scalar(biasScale),
        new Scalar(scale));
  }
}
