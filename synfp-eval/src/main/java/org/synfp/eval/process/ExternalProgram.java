package org.synfp.eval.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.synfp.api.Options;

/** An external program, which is run with a timeout and without a shell. Thread-safe. */
public final class ExternalProgram {
  /**
   * The result of one run.
   *
   * @param exitStatus the exit status, undefined if {@code timedOut}
   * @param timedOut whether the process was killed at the timeout
   * @param standardOutput its standard output, possibly incomplete
   * @param standardError its standard error
   */
  public record Outcome(
      int exitStatus, boolean timedOut, String standardOutput, String standardError) {
    /** Whether the process exited before the timeout, with status 0. */
    public boolean succeeded() {
      return !timedOut && exitStatus == 0;
    }

    /** Returns a one-line description of the failure, such as "exited with 1: no such file". */
    public String describeFailure() {
      return timedOut
          ? "did not exit within the timeout"
          : "exited with " + exitStatus + formatLastLine(standardError);
    }
  }

  private final Path executable;

  private ExternalProgram(Path executable) {
    this.executable = executable;
  }

  /**
   * Finds a program. A name without a separator is searched for on PATH; any other is treated as a
   * path.
   *
   * @param program its default name, or the user's override
   * @param installationHint how to install it and which option specifies it, for the error message
   * @throws IllegalArgumentException if it is not found
   */
  public static ExternalProgram find(String program, String installationHint) {
    boolean isSimpleName = !program.contains("/") && !program.contains(File.separator);
    Optional<Path> file = isSimpleName ? findOnPath(program) : findExecutable(Stream.of(program));
    String reason = isSimpleName ? "is not on PATH" : "is not an executable file";
    return new ExternalProgram(
        file.orElseThrow(
            () ->
                new IllegalArgumentException(
                    "'" + program + "' " + reason + "; " + installationHint)));
  }

  /**
   * Parses the option {@code timeout}, in seconds, which defaults to {@code defaultSeconds}.
   *
   * @throws IllegalArgumentException if it is not a number in the valid range
   */
  public static Duration parseTimeout(Options options, double defaultSeconds) {
    return Duration.ofMillis(
        Math.round(1000 * options.number("timeout", defaultSeconds, 0.01, 86_400)));
  }

  /** Whether a program of this name is on PATH. */
  public static boolean isInstalled(String name) {
    return findOnPath(name).isPresent();
  }

  /**
   * Runs the program to completion, in {@code workspace} and with standard input closed. A
   * workspace supports one run at a time.
   *
   * @throws CancellationException if this thread is interrupted; the interrupt status stays set
   */
  public Outcome run(ProcessWorkspace workspace, Duration timeout, List<String> arguments) {
    Path outputFile = workspace.resolvePath("standard-output");
    Path errorFile = workspace.resolvePath("standard-error");
    try {
      Process process =
          workspace.startProcess(
              createProcessBuilder(arguments)
                  .directory(workspace.resolvePath("").toFile())
                  .redirectOutput(outputFile.toFile())
                  .redirectError(errorFile.toFile()));
      process.getOutputStream().close();
      boolean hasExited = awaitExit(process, timeout);
      workspace.checkOpen();
      return new Outcome(
          hasExited ? process.exitValue() : -1,
          !hasExited,
          readText(outputFile),
          readText(errorFile));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot run " + executable + ": " + e.getMessage(), e);
    }
  }

  ProcessBuilder createProcessBuilder(List<String> arguments) {
    return new ProcessBuilder(
        Stream.concat(Stream.of(executable.toString()), arguments.stream()).toList());
  }

  /** Waits for {@code process} to exit, and kills it after {@code timeout} or on an interrupt. */
  static boolean awaitExit(Process process, Duration timeout) {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } finally {
      if (process.isAlive()) {
        ProcessWorkspace.killProcessTree(process);
      }
    }
  }

  /** Unlike {@link Files#readString}, this accepts malformed UTF-8. */
  static String readText(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  /**
   * Returns a colon and the last line of {@code standardError}, or an empty string if it is blank.
   */
  static String formatLastLine(String standardError) {
    return standardError
        .strip()
        .lines()
        .reduce((earlier, later) -> later)
        .map(s -> ": " + s)
        .orElse("");
  }

  private static Optional<Path> findOnPath(String name) {
    String searchPath = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return findExecutable(
        Splitter.on(File.pathSeparatorChar)
            .omitEmptyStrings()
            .splitToStream(searchPath)
            .map(directory -> directory + File.separator + name));
  }

  private static Optional<Path> findExecutable(Stream<String> paths) {
    return paths
        .flatMap(path -> Stream.of(new File(path), new File(path + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .map(file -> file.toPath().toAbsolutePath())
        .findFirst();
  }
}
