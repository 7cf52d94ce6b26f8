package org.synfp.torch.training;

import java.util.Map;
import org.synfp.core.neural.ModelArchive;
import org.synfp.torch.nn.ParameterStore;

/**
 * A trainer whose state can be saved in a checkpoint. A step must depend only on that state and the
 * seed, so that a resumed training produces the same weights as an uninterrupted one.
 */
public interface ResumableTrainer extends Trainer {
  /** Returns all tensors that outlive a step, by the prefix of their names in a checkpoint. */
  Map<String, ParameterStore> getParameterStores();

  /** Returns the rest of the state, such as the step count. */
  Map<String, Object> exportMetadata();

  /** Restores the values of {@link #exportMetadata} from {@code checkpoint}. */
  void restoreMetadata(ModelArchive checkpoint);
}
