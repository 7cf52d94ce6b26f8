package org.synfp.cli.training;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.synfp.core.analysis.ResolutionCheck;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.torch.AbstractTraining;
import org.synfp.torch.Device;
import picocli.CommandLine.Option;

/**
 * The options shared by all training commands. Progress is printed line by line, because training
 * output is usually redirected to a log.
 */
public final class TrainingOptions {
  private static final Duration MIN_LOG_INTERVAL = Duration.ofSeconds(15);

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Random seed for the initial weights and sampling (default: ${DEFAULT-VALUE}).")
  long seed = 1;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "auto, cpu, cuda or cuda:N (default: ${DEFAULT-VALUE}).")
  String device = Device.AUTO.name();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description =
          "Thread count; libtorch benefits only from idle cores (default: 1 for libtorch, else all"
              + " CPUs).")
  @Nullable Integer threadCount;

  /**
   * The first progress report of a stage. The rate since then gives the estimated remaining time.
   */
  private record StageStart(long completedCount, long nanoTime) {}

  private final Map<String, StageStart> stageStarts = new HashMap<>();
  private String lastStage = "";
  private long lastLogNanos;

  <T extends AbstractTraining<T>> T applyTo(T training, PrintWriter err) {
    training.seed(seed).device(new Device(device)).progress(createProgressLogger(err));
    return threadCount == null ? training : training.threads(threadCount);
  }

  /** Rejects {@code prints} whose ridge period contradicts their resolution. */
  void validateResolution(List<StoredPrint> prints) throws IOException {
    ResolutionCheck.validateResolution(
        prints, threadCount == null ? Runtime.getRuntime().availableProcessors() : threadCount);
  }

  ProgressListener createProgressLogger(PrintWriter err) {
    return (stage, completedCount, totalCount, detail) ->
        logProgress(err, stage, completedCount, totalCount, detail);
  }

  private synchronized void logProgress(
      PrintWriter err, String stage, long completedCount, long totalCount, String detail) {
    long now = System.nanoTime();
    StageStart start =
        stageStarts.computeIfAbsent(stage, name -> new StageStart(completedCount, now));
    boolean sameStage = stage.equals(lastStage);
    if (sameStage
        && completedCount < totalCount
        && now - lastLogNanos < MIN_LOG_INTERVAL.toNanos()) {
      return;
    }
    String line =
        stage + " " + completedCount + "/" + totalCount + (detail.isEmpty() ? "" : ": " + detail);
    if (start.completedCount < completedCount && completedCount < totalCount && sameStage) {
      double remainingMinutes =
          (now - start.nanoTime)
              / 60e9
              * (totalCount - completedCount)
              / (completedCount - start.completedCount);
      line += String.format(Locale.ROOT, " (%.0f min left)", Math.ceil(remainingMinutes));
    }
    err.println(line);
    err.flush();
    lastStage = stage;
    lastLogNanos = now;
  }
}
