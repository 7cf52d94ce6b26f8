package org.synfp.torch.pix2pix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.encoding.support.AtomicFile;

/**
 * The directory of one training, accessible only to its owner since the weights can memorise real
 * prints. The checkpoint is the only record of progress; {@code snapshots.csv} and the best model
 * are rewritten from it.
 */
final class TrainingDirectory implements AutoCloseable {
  static final String BEST_MODEL_FILE_NAME = "best.safetensors";

  private final WorkDirectory workDirectory;
  private final List<EpochMetrics> snapshots = new ArrayList<>();

  /**
   * Opens a directory that is new, empty, or from an earlier run with the same {@code settings}.
   */
  TrainingDirectory(Path path, Map<String, Object> settings) throws IOException {
    workDirectory = WorkDirectory.open(path, settings);
  }

  /** Returns the metrics of all snapshots, as CSV without a header. */
  String formatSnapshots() {
    return snapshots.stream().map(TrainingDirectory::formatCsvLine).collect(Collectors.joining());
  }

  /** Restores the result of {@link #formatSnapshots}, and rewrites the files that depend on it. */
  void restoreSnapshots(String table) throws IOException {
    table.lines().map(TrainingDirectory::parseCsvLine).forEach(snapshots::add);
    writeResults();
  }

  void addSnapshot(EpochMetrics snapshot) {
    snapshots.add(snapshot);
  }

  /** Writes {@code snapshots.csv}, and copies the model of the best snapshot. */
  void writeResults() throws IOException {
    String table = "epoch,matched,prints,mean_score,error\n" + formatSnapshots();
    AtomicFile.write(workDirectory.resolve("snapshots.csv"), table.getBytes(UTF_8));
    if (snapshots.size() > 1) {
      Path best = getModelPath(selectBestSnapshot(snapshots).epoch());
      AtomicFile.write(workDirectory.resolve(BEST_MODEL_FILE_NAME), out -> Files.copy(best, out));
    }
  }

  /** Returns the best snapshot, excluding the untrained network. */
  static EpochMetrics selectBestSnapshot(List<EpochMetrics> snapshots) {
    return Collections.max(snapshots.subList(1, snapshots.size()), EpochMetrics.QUALITY_ORDER);
  }

  List<EpochMetrics> getSnapshots() {
    return List.copyOf(snapshots);
  }

  Path getModelPath(int epoch) {
    return workDirectory.resolve(String.format(Locale.ROOT, "epoch-%03d.safetensors", epoch));
  }

  Path getSheetPath(int epoch) {
    return workDirectory.resolve(String.format(Locale.ROOT, "epoch-%03d.png", epoch));
  }

  private static String formatCsvLine(EpochMetrics metrics) {
    return metrics.epoch()
        + ","
        + metrics.matched()
        + ","
        + metrics.prints()
        + ","
        + metrics.meanScore()
        + ","
        + metrics.error()
        + "\n";
  }

  private static EpochMetrics parseCsvLine(String line) {
    String[] fields = line.split(",", -1);
    return new EpochMetrics(
        Integer.parseInt(fields[0]),
        Integer.parseInt(fields[1]),
        Integer.parseInt(fields[2]),
        Double.parseDouble(fields[3]),
        Double.parseDouble(fields[4]));
  }

  @Override
  public void close() throws IOException {
    workDirectory.close();
  }
}
