package org.synfp.eval.process;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A temporary directory that only its owner can read, and the processes that use it. Closing it
 * kills the processes and deletes the directory; so does JVM shutdown, as on Ctrl-C or SIGTERM.
 *
 * <p>Other threads keep running while shutdown hooks run. Writing files and starting processes
 * therefore share a lock with closing, so that no print is written to the directory while it is
 * being deleted.
 */
public final class ProcessWorkspace implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ProcessWorkspace.class);
  private static final int KILL_TIMEOUT_SECONDS = 5;

  private final Thread shutdownHook = new Thread(this::releaseResources, "synfp-clean-up");
  private final List<Process> processes = new ArrayList<>();
  private final Path directory;
  private boolean closed;

  private ProcessWorkspace(Path directory) {
    this.directory = directory;
  }

  /** Creates a workspace with a new, empty directory. */
  public static ProcessWorkspace create() {
    ProcessWorkspace workspace;
    try {
      workspace = new ProcessWorkspace(Files.createTempDirectory("synfp-").toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create a temporary directory: " + e.getMessage(), e);
    }
    try {
      Runtime.getRuntime().addShutdownHook(workspace.shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      workspace.releaseResources();
      throw new CancellationException("the JVM is shutting down");
    }
    return workspace;
  }

  /** Returns the absolute path of the file {@code name} in the directory. */
  public Path resolvePath(String name) {
    return directory.resolve(name);
  }

  /** Writes a file, and returns its absolute path. */
  public synchronized Path writeFile(String name, byte[] content) {
    checkOpen();
    try {
      return Files.write(resolvePath(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write a temporary file: " + e.getMessage(), e);
    }
  }

  /** Starts a process, with its temporary-directory variables set to this directory. */
  synchronized Process startProcess(ProcessBuilder builder) throws IOException {
    checkOpen();
    for (String variable : List.of("TMPDIR", "TEMP", "TMP")) {
      builder.environment().put(variable, directory.toString());
    }
    processes.removeIf(process -> !process.isAlive());
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  /** Kills {@code process} and all its descendants. */
  static void killProcessTree(Process process) {
    // Descendants are listed first, since orphaned processes are reparented.
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    boolean interrupted = Thread.interrupted();
    try {
      process.waitFor(KILL_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    releaseResources();
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      LOG.trace("the clean-up hook is already running");
    }
  }

  private synchronized void releaseResources() {
    if (closed) {
      return;
    }
    closed = true;
    processes.stream().filter(Process::isAlive).forEach(ProcessWorkspace::killProcessTree);
    try {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      LOG.warn("cannot remove {}, which may contain prints", directory, e);
    }
  }

  /**
   * Throws if the workspace is closed, which distinguishes a process killed by a shutdown from one
   * that failed.
   */
  synchronized void checkOpen() {
    if (closed) {
      throw new CancellationException("the temporary directory has been removed");
    }
  }
}
