package org.synfp.eval.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running program that responds to each line with a line. It runs in the current directory, with
 * a {@link ProcessWorkspace} for its temporary files. Not thread-safe.
 *
 * <p>Pipe I/O can neither time out nor be interrupted, so it runs on a dedicated thread, which is
 * unblocked when the program exits.
 */
public final class LineProtocolProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LineProtocolProcess.class);
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(2);

  private final ExecutorService pipeExecutor =
      Executors.newSingleThreadExecutor(LineProtocolProcess::createDaemonThread);
  private final ProcessWorkspace workspace;
  private final Process process;
  private final Path standardErrorFile;
  private final Predicate<String> isResponse;
  private final Writer requestWriter;
  private final BufferedReader responseReader;

  private LineProtocolProcess(
      ProcessWorkspace workspace, ProcessBuilder builder, Predicate<String> isResponse)
      throws IOException {
    this.isResponse = isResponse;
    this.workspace = workspace;
    standardErrorFile = workspace.resolvePath("standard-error");
    process = workspace.startProcess(builder.redirectError(standardErrorFile.toFile()));
    requestWriter = process.outputWriter(UTF_8);
    responseReader = process.inputReader(UTF_8);
  }

  /** Starts {@code program}. Output lines that fail {@code isResponse} are ignored. */
  public static LineProtocolProcess start(
      ExternalProgram program, List<String> arguments, Predicate<String> isResponse)
      throws IOException {
    ProcessWorkspace workspace = ProcessWorkspace.create();
    try {
      return new LineProtocolProcess(
          workspace, program.createProcessBuilder(arguments), isResponse);
    } catch (IOException | RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /**
   * Sends {@code request} as a line, and returns the next response line. Other lines are ignored.
   *
   * @throws IOException if the program exits or exceeds {@code timeout}; it is then no longer
   *     running
   * @throws CancellationException if this thread is interrupted; the interrupt status stays set
   */
  public String sendRequest(String request, Duration timeout) throws IOException {
    return callWithTimeout(
        () -> {
          requestWriter.write(request);
          requestWriter.write('\n');
          requestWriter.flush();
          return readLine(isResponse);
        },
        timeout);
  }

  /**
   * Returns the next line that satisfies {@code condition}. Throws as {@link #sendRequest} does.
   */
  public String readUntil(Predicate<String> condition, Duration timeout) throws IOException {
    return callWithTimeout(() -> readLine(condition), timeout);
  }

  /**
   * Closes the program's input, and returns the next response. Throws as {@link #sendRequest} does.
   */
  public String closeInputAndRead(Duration timeout) throws IOException {
    requestWriter.close();
    return readUntil(isResponse, timeout);
  }

  private String callWithTimeout(Callable<String> pipeOperation, Duration timeout)
      throws IOException {
    try {
      return pipeExecutor.submit(pipeOperation).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      ProcessWorkspace.killProcessTree(process);
      throw new IOException("did not respond within " + timeout.toMillis() / 1000.0 + " s", e);
    } catch (ExecutionException e) {
      String reason =
          ExternalProgram.awaitExit(process, EXIT_TIMEOUT)
              ? "exited with " + process.exitValue()
              : "closed its pipes";
      workspace.checkOpen();
      throw new IOException(
          reason + ExternalProgram.formatLastLine(ExternalProgram.readText(standardErrorFile)), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      ProcessWorkspace.killProcessTree(process);
      throw new CancellationException("interrupted");
    }
  }

  private String readLine(Predicate<String> condition) throws IOException {
    for (String line = responseReader.readLine(); line != null; line = responseReader.readLine()) {
      if (condition.test(line)) {
        return line;
      }
      LOG.debug("ignored output line: {}", line);
    }
    throw new IOException("end of output");
  }

  /**
   * Closes the program's input, waits up to {@code EXIT_TIMEOUT} for it to exit, and then kills it.
   */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    try {
      if (process.isAlive()) {
        requestWriter.close();
        ExternalProgram.awaitExit(process, EXIT_TIMEOUT);
      }
    } catch (IOException | CancellationException e) {
      LOG.debug("forcibly terminating the program", e);
    } finally {
      descendants.forEach(ProcessHandle::destroyForcibly);
      workspace.close();
      pipeExecutor.shutdownNow();
    }
  }

  private static Thread createDaemonThread(Runnable task) {
    Thread thread = new Thread(task, "synfp-pipes");
    thread.setDaemon(true);
    return thread;
  }
}
