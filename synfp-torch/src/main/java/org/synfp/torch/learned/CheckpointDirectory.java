package org.synfp.torch.learned;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.encoding.support.Directories;
import org.synfp.torch.training.CheckpointFile;

/**
 * The directory {@code MODEL.work}, which holds the checkpoints of a training until its model is
 * saved. Only its owner can access it, since the checkpoints derive from real prints.
 */
final class CheckpointDirectory implements Closeable {
  private static final String CHECKPOINT_SUFFIX = ".safetensors";

  private final Path modelFile;
  private final Path path;
  private final WorkDirectory workDirectory;

  /**
   * Opens and locks the directory for {@code modelFile}.
   *
   * @throws IOException naming the setting, if it holds a checkpoint with other {@code settings}
   */
  CheckpointDirectory(Path modelFile, Map<String, Object> settings) throws IOException {
    if (Files.isDirectory(modelFile)) {
      throw new IOException(modelFile + " is a directory, not a model file");
    }
    this.modelFile = modelFile;
    path = modelFile.resolveSibling(modelFile.getFileName() + ".work");
    workDirectory = WorkDirectory.open(path, settings);
  }

  /** Returns the checkpoint of the network's training. */
  CheckpointFile getTrainingCheckpoint() {
    return new CheckpointFile(path, TextureTrainer.CHECKPOINT_KIND);
  }

  /** Returns the path of a further checkpoint. */
  Path resolveCheckpoint(String name) {
    return path.resolve(name + CHECKPOINT_SUFFIX);
  }

  /** Writes the model file, and then deletes the checkpoints. */
  LearnedModel saveModel(LearnedModel model) throws IOException {
    model.save(modelFile);
    for (Path checkpoint : listCheckpoints()) {
      Files.delete(checkpoint);
    }
    return model;
  }

  private List<Path> listCheckpoints() throws IOException {
    return Directories.listEntries(path).stream()
        .filter(file -> file.toString().endsWith(CHECKPOINT_SUFFIX))
        .toList();
  }

  /** Releases the lock, and deletes the directory unless it holds a checkpoint. */
  @Override
  public void close() throws IOException {
    boolean hasCheckpoints;
    try (workDirectory) {
      hasCheckpoints = !listCheckpoints().isEmpty();
    }
    if (!hasCheckpoints) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
