package org.synfp.torch.training;

import java.io.IOException;
import java.util.Map;
import org.synfp.core.neural.ModelArchive;

/** Writes the snapshots of a resumable training. It is called on the thread that trains. */
@FunctionalInterface
public interface SnapshotListener {
  /**
   * Writes the snapshot after {@code completedCount} units. The call is repeated after a resume if
   * the following checkpoint was not saved.
   */
  void writeSnapshot(long completedCount) throws IOException;

  /** Called once the checkpoint that follows a snapshot is saved. */
  default void onSnapshotCommitted() throws IOException {}

  /** Returns the listener's own state, which is saved in each checkpoint. */
  default Map<String, Object> exportMetadata() {
    return Map.of();
  }

  /** Restores the values of {@link #exportMetadata} from {@code checkpoint}. */
  default void restoreMetadata(ModelArchive checkpoint) throws IOException {}
}
