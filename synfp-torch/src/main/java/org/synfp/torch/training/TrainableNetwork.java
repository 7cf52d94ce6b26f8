package org.synfp.torch.training;

import java.util.Map;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/** One network's weights and their Adam optimiser. */
public final class TrainableNetwork implements AutoCloseable {
  /** The default decay rate of Adam's second moment. */
  public static final double DEFAULT_BETA2 = 0.999;

  private final String name;
  private final ParameterStore weights;
  private final AdamOptimizer optimizer;
  private long updateCount;

  /**
   * Copies {@code initialWeights} to the device.
   *
   * @param name the network's role, such as {@code generator}, for error messages
   */
  public TrainableNetwork(
      String name,
      Map<String, TensorData> initialWeights,
      double beta1,
      double beta2,
      TorchRuntime runtime) {
    this.name = name;
    weights = ParameterStore.forTraining(initialWeights, runtime);
    optimizer = new AdamOptimizer(weights, beta1, beta2, runtime);
  }

  /** Returns the weights. */
  public ParameterStore getWeights() {
    return weights;
  }

  /** Returns the optimiser's first and second moments. */
  public ParameterStore getMoments() {
    return optimizer.getMoments();
  }

  /** Returns the number of updates since the optimiser was created or reset. */
  public long getUpdateCount() {
    return updateCount;
  }

  /** Restores the value of {@link #getUpdateCount}, on which Adam's bias correction depends. */
  public void setUpdateCount(long count) {
    updateCount = count;
  }

  /**
   * Applies one Adam update from the gradient of {@code loss}, and returns the value of the loss.
   *
   * @throws IllegalStateException if {@code loss} is not finite
   */
  public double minimizeLoss(Tensor loss, double learningRate) {
    double lossValue = TensorOps.toScalar(loss);
    if (!Double.isFinite(lossValue)) {
      throw new IllegalStateException(
          "the training diverged: the %s's loss is %s; try a lower learning rate"
              .formatted(name, lossValue));
    }
    optimizer.minimizeLoss(loss, learningRate, ++updateCount);
    return lossValue;
  }

  /**
   * Moves each tensor of {@code averageWeights} towards the current weights, by the fraction {@code
   * interpolationWeight}. It must be called within a training step.
   */
  public void updateMovingAverage(ParameterStore averageWeights, double interpolationWeight) {
    Scalar fraction = new Scalar(interpolationWeight);
    for (String tensorName : averageWeights.getNames()) {
      averageWeights.get(tensorName).lerp_(weights.get(tensorName).detach(), fraction);
    }
  }

  /** Zeroes the optimiser's moments and the update count. */
  public void resetOptimizer() {
    optimizer.reset();
    updateCount = 0;
  }

  @Override
  public void close() {
    optimizer.close();
    weights.close();
  }
}
