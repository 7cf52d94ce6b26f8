package org.synfp.torch.training;

/**
 * Defines one step of a training, for {@link TrainingLoop}. A trainer counts its progress in a unit
 * of its choice, such as steps or images.
 */
public interface Trainer {
  /** Returns the number of completed units. Each step increases it. */
  long getCompletedCount();

  /** Returns the number of units at which the training ends. */
  long getTotalCount();

  /** Updates the networks on the next batch. The caller frees the tensors that it creates. */
  StepResult runStep();
}
