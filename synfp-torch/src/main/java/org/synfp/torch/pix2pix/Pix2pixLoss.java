package org.synfp.torch.pix2pix;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;

/** The loss that trains a {@link Pix2pixNetwork}, with any trainable state of its own. */
interface Pix2pixLoss extends AutoCloseable {
  /**
   * The loss of one step.
   *
   * @param terms the values to report, by name
   */
  record StepLoss(Tensor total, ImmutableMap<String, Double> terms) {}

  /**
   * Updates the loss's own state, and returns the loss of {@code generated} against {@code prints}.
   */
  StepLoss runStep(Tensor maps, Tensor generated, Tensor prints, double learningRate);

  /** Returns the tensors that a checkpoint stores, by prefix. */
  default Map<String, ParameterStore> getParameterStores() {
    return Map.of();
  }

  /** Restores the number of completed steps. */
  default void setStepCount(long stepCount) {}

  @Override
  default void close() {}
}
