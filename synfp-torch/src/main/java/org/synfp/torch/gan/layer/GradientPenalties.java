package org.synfp.torch.gan.layer;

import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.BoolOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/** The loss terms that contain a gradient, and therefore need second-order differentiation. */
public final class GradientPenalties {
  private GradientPenalties() {}

  /**
   * Returns the WGAN-GP penalty: the discriminator's gradient norm should be 1 at random
   * interpolations between real and generated images.
   */
  public static Tensor computeWganPenalty(
      UnaryOperator<Tensor> discriminator,
      Tensor real,
      Tensor fake,
      RandomTensorSource randomSource) {
    Tensor interpolated =
        real.lerp(fake.type_as(real), randomSource.sampleUniform(real.size(0), 1, 1, 1))
            .detach()
            .requires_grad_(true);
    Tensor squaredNorms =
        computeGradient(discriminator.apply(interpolated), interpolated).square().sum(1, 2, 3);
    return TensorOps.addScalar(
            TensorOps.addScalar(squaredNorms, StatelessLayers.EPSILON).sqrt(), -1)
        .square()
        .mean();
  }

  /** Returns the R1 penalty: half the squared gradient norm of the discriminator at real images. */
  public static Tensor computeR1Penalty(Tensor logits, Tensor real) {
    return TensorOps.multiply(computeGradient(logits, real).square().sum(1, 2, 3).mean(), 0.5);
  }

  /**
   * Returns, for each image, the norm of the gradient of its projection onto a random direction
   * with respect to {@code styles}.
   */
  public static Tensor computePathLengths(
      Tensor images, Tensor styles, RandomTensorSource randomSource) {
    Tensor direction =
        TensorOps.multiply(randomSource.sampleNormal(images.shape()), 1.0 / images.size(2));
    Tensor squaredNorms =
        computeGradient(images.mul(direction), styles).square().sum(new long[] {2});
    return TensorOps.addScalar(StatelessLayers.mean(squaredNorms, 1), StatelessLayers.EPSILON)
        .sqrt();
  }

  private static Tensor computeGradient(Tensor outputs, Tensor input) {
    TensorVector gradients =
        torch.grad(
            new TensorVector(outputs.sum()),
            new TensorVector(input),
            new TensorVector(),
            new BoolOptional(true),
            true,
            false);
    return new Tensor(gradients.get(0));
  }
}
