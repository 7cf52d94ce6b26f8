package org.synfp.benchmarks;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A subprocess whose resource usage is read from Linux's {@code /proc}.
 *
 * @param successStatuses the exit statuses that indicate success
 */
record MeasuredProcess(List<String> command, Set<Integer> successStatuses) {
  private static final double TICKS_PER_SECOND = 100;
  private static final int POLL_INTERVAL_MILLISECONDS = 20;

  static MeasuredProcess of(String... command) {
    return new MeasuredProcess(List.of(command), Set.of(0));
  }

  /**
   * Creates a launcher invocation. {@code arguments} is formatted with {@code values}, then split
   * at spaces.
   */
  @SuppressWarnings("AnnotateFormatMethod") // Avoids a dependency for one annotation.
  static MeasuredProcess ofSynfp(String arguments, Object... values) {
    List<String> command = new ArrayList<>(List.of(System.getProperty("synfp.launcher")));
    command.addAll(Splitter.on(' ').splitToList(String.format(arguments, values)));
    return new MeasuredProcess(command, Set.of(0));
  }

  MeasuredProcess withSuccessStatuses(Integer... statuses) {
    return new MeasuredProcess(command, Set.of(statuses));
  }

  ResourceUsage run(Path workingDirectory) throws IOException, InterruptedException {
    Path logFile = workingDirectory.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(workingDirectory.toFile());
    builder.redirectErrorStream(true).redirectOutput(logFile.toFile());
    double startCpuSeconds = readChildCpuSeconds();
    long startNanos = System.nanoTime();
    Process process = builder.start();
    double peakMegabytes = 0;
    try {
      do {
        peakMegabytes = Math.max(peakMegabytes, readPeakMegabytes(process));
      } while (!process.waitFor(POLL_INTERVAL_MILLISECONDS, TimeUnit.MILLISECONDS));
    } finally {
      process.destroy();
    }
    double wallSeconds = (System.nanoTime() - startNanos) / 1e9;
    if (!successStatuses.contains(process.exitValue())) {
      throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(logFile));
    }
    return new ResourceUsage(readChildCpuSeconds() - startCpuSeconds, wallSeconds, peakMegabytes);
  }

  /** Reads fields 16 and 17 of proc(5)'s stat: the CPU time of all waited-for child processes. */
  private static double readChildCpuSeconds() throws IOException {
    List<String> fields =
        Splitter.on(' ').splitToList(Files.readString(Path.of("/proc/self/stat")));
    return (Long.parseLong(fields.get(15)) + Long.parseLong(fields.get(16))) / TICKS_PER_SECOND;
  }

  private static double readPeakMegabytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
          .sum();
    } catch (IOException processExited) {
      return 0;
    }
  }
}
