package org.synfp.torch.training;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.synfp.core.neural.ModelArchive;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.torch.nn.TorchRuntime;

/**
 * Runs a {@link Trainer} to completion. It frees each step's tensors, reports progress, and throws
 * {@link CancellationException} if the thread is interrupted. For a {@link ResumableTrainer}, it
 * also schedules the snapshots, saves checkpoints and resumes from them.
 *
 * @param threadCount libtorch's thread count
 * @param progress receives each step's losses, in the stage {@code training}
 */
public record TrainingLoop(TorchRuntime runtime, int threadCount, ProgressListener progress) {
  private interface StepListener<E extends Exception> {
    void onStepCompleted(long previousCount) throws E;
  }

  /** Runs the remaining steps of {@code trainer}, and writes no files. */
  public void runTraining(Trainer trainer) {
    runSteps(trainer, previousCount -> {});
  }

  /**
   * Restores {@code trainer} from {@code checkpointFile} if that exists, and runs the remaining
   * steps. A snapshot is taken before the first step, whenever the completed count reaches or
   * passes a multiple of {@code snapshotInterval}, and after the last step. A checkpoint is saved
   * after each snapshot, and whenever {@linkplain CheckpointFile#isSaveDue one is due}.
   */
  public void runResumableTraining(
      ResumableTrainer trainer,
      CheckpointFile checkpointFile,
      long snapshotInterval,
      SnapshotListener listener)
      throws IOException {
    if (!restoreCheckpoint(trainer, checkpointFile, listener)) {
      takeSnapshot(trainer, checkpointFile, listener);
    }
    runSteps(
        trainer,
        previousCount -> {
          long completedCount = trainer.getCompletedCount();
          if (completedCount / snapshotInterval > previousCount / snapshotInterval
              || completedCount >= trainer.getTotalCount()) {
            takeSnapshot(trainer, checkpointFile, listener);
          } else if (checkpointFile.isSaveDue()) {
            saveCheckpoint(trainer, checkpointFile, listener);
          }
        });
  }

  private <E extends Exception> void runSteps(Trainer trainer, StepListener<E> listener) throws E {
    long totalCount = trainer.getTotalCount();
    while (trainer.getCompletedCount() < totalCount) {
      long previousCount = trainer.getCompletedCount();
      StepResult result = runtime.runTrainingStep(threadCount, trainer::runStep);
      long reportedCount = Math.min(totalCount, trainer.getCompletedCount());
      progress.report("training", reportedCount, totalCount, result.formatDetail());
      listener.onStepCompleted(previousCount);
    }
  }

  /** Returns whether there was a checkpoint to restore. */
  private boolean restoreCheckpoint(
      ResumableTrainer trainer, CheckpointFile checkpointFile, SnapshotListener listener)
      throws IOException {
    Optional<ModelArchive> checkpoint = checkpointFile.read();
    if (checkpoint.isPresent()) {
      CheckpointFile.restoreTensors(checkpoint.get(), trainer.getParameterStores(), runtime);
      trainer.restoreMetadata(checkpoint.get());
      listener.restoreMetadata(checkpoint.get());
    }
    return checkpoint.isPresent();
  }

  private static void takeSnapshot(
      ResumableTrainer trainer, CheckpointFile checkpointFile, SnapshotListener listener)
      throws IOException {
    OrderedExecutor.cancelIfInterrupted();
    listener.writeSnapshot(trainer.getCompletedCount());
    saveCheckpoint(trainer, checkpointFile, listener);
    listener.onSnapshotCommitted();
  }

  private static void saveCheckpoint(
      ResumableTrainer trainer, CheckpointFile checkpointFile, SnapshotListener listener)
      throws IOException {
    OrderedExecutor.cancelIfInterrupted();
    Map<String, Object> metadata = new HashMap<>(trainer.exportMetadata());
    metadata.putAll(listener.exportMetadata());
    checkpointFile.write(metadata, trainer.getParameterStores());
  }
}
