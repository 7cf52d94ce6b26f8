package org.synfp.torch.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.bytedeco.pytorch.Tensor;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/** The checkpoint from which interrupted training resumes. Not thread-safe. */
public final class CheckpointFile {
  /** The maximum training time lost if the process is killed. */
  private static final Duration DEFAULT_SAVE_INTERVAL = Duration.ofMinutes(5);

  private final Path file;
  private final String kind;
  private final Duration saveInterval;
  private long lastSaveNanos = System.nanoTime();

  /** Refers to the checkpoint of the given {@code kind} in {@code directory}. */
  public CheckpointFile(Path directory, String kind) {
    this(directory, kind, DEFAULT_SAVE_INTERVAL);
  }

  CheckpointFile(Path directory, String kind, Duration saveInterval) {
    this.file = directory.resolve("state.safetensors");
    this.kind = kind;
    this.saveInterval = saveInterval;
  }

  /** Returns the last saved state, or empty if there is none. */
  public Optional<ModelArchive> read() throws IOException {
    return Files.exists(file) ? Optional.of(ModelFiles.read(file, kind)) : Optional.empty();
  }

  /** Returns the non-negative integer {@code name} in the metadata of {@code checkpoint}. */
  public static long readCount(ModelArchive checkpoint, String name) {
    return (long) checkpoint.getNumber(name, 0, Long.MAX_VALUE);
  }

  /** Returns whether the save interval has elapsed. */
  boolean isSaveDue() {
    return System.nanoTime() - lastSaveNanos >= saveInterval.toNanos();
  }

  /** Saves {@code metadata} and the tensors of {@code storesByPrefix} atomically. */
  void write(Map<String, Object> metadata, Map<String, ParameterStore> storesByPrefix)
      throws IOException {
    Map<String, TensorData> tensors = ParameterStore.copyAllToHeap(storesByPrefix);
    ModelFiles.write(ModelArchive.of(kind, metadata, tensors), file);
    lastSaveNanos = System.nanoTime();
  }

  /** Overwrites each tensor of {@code storesByPrefix} with its value in {@code checkpoint}. */
  static void restoreTensors(
      ModelArchive checkpoint, Map<String, ParameterStore> storesByPrefix, TorchRuntime runtime) {
    storesByPrefix.forEach(
        (prefix, store) -> {
          for (String name : store.getNames()) {
            Tensor tensor = store.get(name);
            runtime.runInference(
                () ->
                    tensor.copy_(
                        TensorOps.of(checkpoint.getTensor(prefix + name, tensor.shape()))));
          }
        });
  }
}
