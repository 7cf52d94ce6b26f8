package org.synfp.torch.training;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.BoolOptional;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TorchRuntime;

/**
 * The Adam optimiser. libtorch's own can only save its state as TorchScript, which is code, so this
 * one keeps it as plain tensors.
 */
final class AdamOptimizer implements AutoCloseable {
  private static final double EPSILON = 1e-8;

  private final ParameterStore weights;
  private final double beta1;
  private final double beta2;
  private final List<String> trainableNames;
  private final ParameterStore moments;
  private final TorchRuntime runtime;

  /** Creates an optimiser with zero moments. */
  AdamOptimizer(ParameterStore weights, double beta1, double beta2, TorchRuntime runtime) {
    this.weights = weights;
    this.beta1 = beta1;
    this.beta2 = beta2;
    this.runtime = runtime;
    this.trainableNames = weights.getNames().stream().filter(AdamOptimizer::isTrainable).toList();
    Map<String, TensorData> zeroMoments = new LinkedHashMap<>();
    for (String name : trainableNames) {
      TensorData zeros = TensorData.of(weights.get(name).shape(), () -> 0);
      zeroMoments.put(name + ".mean", zeros);
      zeroMoments.put(name + ".square", zeros);
      weights.get(name).set_requires_grad(true);
    }
    this.moments = ParameterStore.forTraining(zeroMoments, runtime);
  }

  /** As in PyTorch, non-trainable buffers have "running" in their names. */
  private static boolean isTrainable(String name) {
    return !name.contains("running");
  }

  /**
   * Applies one Adam update to the trainable weights from the gradient of {@code loss}. Only these
   * weights get gradients, and the graph is retained, so two optimisers can share one forward pass
   * if the upstream network is updated first.
   *
   * @param stepNumber the number of this step, from 1
   */
  @SuppressWarnings("try")
  void minimizeLoss(Tensor loss, double learningRate, long stepNumber) {
    Tensor[] tensors = trainableNames.stream().map(weights::get).toArray(Tensor[]::new);
    // PyTorch recommends autocast for forward passes only. Leaving it also discards the cached
    // bfloat16 copies of the weights, which this update makes stale.
    TensorVector gradients =
        runtime.runInFloat32(
            () ->
                torch.grad(
                    new TensorVector(loss),
                    new TensorVector(tensors),
                    new TensorVector(),
                    new BoolOptional(true),
                    false,
                    true));
    double biasCorrection = Math.sqrt(1 - Math.pow(beta2, (double) stepNumber));
    Scalar stepSize =
        new Scalar(-learningRate * biasCorrection / (1 - Math.pow(beta1, (double) stepNumber)));
    Scalar epsilon = new Scalar(EPSILON * biasCorrection);
    Scalar firstMomentWeight = new Scalar(1 - beta1);
    Scalar secondMomentWeight = new Scalar(1 - beta2);
    try (NoGradGuard guard = new NoGradGuard()) {
      for (int i = 0; i < tensors.length; i++) {
        Tensor gradient = gradients.get(i);
        if (!gradient.defined()) {
          // The loss does not depend on it, as with a layer that progressive growing adds later.
          continue;
        }
        Tensor firstMoment =
            moments.get(trainableNames.get(i) + ".mean").lerp_(gradient, firstMomentWeight);
        Tensor secondMoment =
            moments
                .get(trainableNames.get(i) + ".square")
                .lerp_(gradient.square(), secondMomentWeight);
        tensors[i].addcdiv_(firstMoment, secondMoment.sqrt().add_(epsilon), stepSize);
      }
    }
  }

  /** Zeroes the moments. Step numbers then restart from 1. */
  void reset() {
    moments.getNames().forEach(name -> runtime.runInference(() -> moments.get(name).zero_()));
  }

  ParameterStore getMoments() {
    return moments;
  }

  @Override
  public void close() {
    moments.close();
  }
}
