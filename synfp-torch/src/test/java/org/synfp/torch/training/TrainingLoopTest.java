package org.synfp.torch.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;
import org.synfp.encoding.ProgressListener;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TorchRuntime;

class TrainingLoopTest {
  private static final TorchRuntime RUNTIME = TorchRuntime.forDevice(Device.CPU);
  private static final int SNAPSHOT_INTERVAL = 10;

  @TempDir Path directory;
  private final List<Long> snapshotCounts = new ArrayList<>();

  /** Minimises the square of one weight. Each step completes 4 of 25 units. */
  private static final class QuadraticTrainer implements ResumableTrainer, AutoCloseable {
    private final TrainableNetwork network;

    QuadraticTrainer(float initialWeight) {
      Map<String, TensorData> weights = Map.of("x", new TensorData(new float[] {initialWeight}, 1));
      network = new TrainableNetwork("generator", weights, 0.5, 0.999, RUNTIME);
    }

    @Override
    public long getCompletedCount() {
      return 4 * network.getUpdateCount();
    }

    @Override
    public long getTotalCount() {
      return 25;
    }

    @Override
    public StepResult runStep() {
      double loss = network.minimizeLoss(network.getWeights().get("x").square().sum(), 0.25);
      return new StepResult("epoch 1", ImmutableMap.of("square", loss));
    }

    @Override
    public Map<String, ParameterStore> getParameterStores() {
      return Map.of("weights.", network.getWeights(), "adam.", network.getMoments());
    }

    @Override
    public Map<String, Object> exportMetadata() {
      return Map.of("steps", network.getUpdateCount());
    }

    @Override
    public void restoreMetadata(ModelArchive checkpoint) {
      network.setUpdateCount(CheckpointFile.readCount(checkpoint, "steps"));
    }

    @Override
    public void close() {
      network.close();
    }
  }

  /** Trains from {@code initialWeight} with a checkpoint after each step, and logs the progress. */
  private List<String> runTraining(
      float initialWeight, SnapshotListener snapshotListener, long interruptAtCount)
      throws IOException {
    List<String> reports = new ArrayList<>();
    ProgressListener progress =
        (stage, completed, total, detail) -> {
          reports.add("%s %s/%s: %s".formatted(stage, completed, total, detail));
          if (completed == interruptAtCount) {
            Thread.currentThread().interrupt();
          }
        };
    try (QuadraticTrainer trainer = new QuadraticTrainer(initialWeight)) {
      new TrainingLoop(RUNTIME, 1, progress)
          .runResumableTraining(
              trainer,
              new CheckpointFile(directory, "test", Duration.ZERO),
              SNAPSHOT_INTERVAL,
              snapshotListener);
    }
    return reports;
  }

  @Test
  void snapshotsAreTakenAtStartAtEachIntervalAndAtEnd() throws IOException {
    List<String> reports = runTraining(3, snapshotCounts::add, -1);
    assertThat(snapshotCounts).containsExactly(0L, 12L, 20L, 28L);
    assertThat(reports).hasSize(7).startsWith("training 4/25: epoch 1, square 9.000");
    assertThat(reports.get(6)).startsWith("training 25/25");

    assertThat(runTraining(3, snapshotCounts::add, -1)).isEmpty();
    assertThat(snapshotCounts).hasSize(4);
  }

  @Test
  void interruptedTrainingResumesBetweenSnapshotsWithSameLosses() throws IOException {
    List<String> expectedDetails = new ArrayList<>();
    try (QuadraticTrainer trainer = new QuadraticTrainer(3)) {
      new TrainingLoop(RUNTIME, 1, (stage, completed, total, detail) -> expectedDetails.add(detail))
          .runTraining(trainer);
    }
    assertThatThrownBy(() -> runTraining(3, snapshotCounts::add, 20))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();

    assertThat(runTraining(-100, snapshotCounts::add, -1))
        .map(report -> report.substring(report.indexOf("epoch")))
        .isEqualTo(expectedDetails.subList(4, 7));
    assertThat(snapshotCounts).containsExactly(0L, 12L, 20L, 28L);
  }

  @Test
  void failedSnapshotIsRepeatedAfterResume() throws IOException {
    SnapshotListener failingListener =
        completedCount -> {
          if (completedCount == 12) {
            throw new IOException("disk full");
          }
        };
    assertThatIOException().isThrownBy(() -> runTraining(3, failingListener, -1));
    runTraining(3, snapshotCounts::add, -1);
    assertThat(snapshotCounts).containsExactly(12L, 20L, 28L);
  }

  @Test
  void infiniteLossStopsTraining() {
    assertThatIllegalStateException()
        .isThrownBy(() -> runTraining(Float.MAX_VALUE, snapshotCounts::add, -1))
        .withMessageContaining("diverged: the generator's loss is Infinity");
    assertThat(snapshotCounts).containsExactly(0L);
  }
}
