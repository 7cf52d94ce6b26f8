package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs the command in a child process, with JIT compilation disabled so that it is still running
 * when {@link #close} kills it.
 */
final class InterpretedCommandProcess implements AutoCloseable {
  private final Process process;

  /** Starts {@code commandLine}, which has the syntax of {@link CommandResult#of}. */
  InterpretedCommandProcess(Path directory, String commandLine) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xint", "-cp", System.getProperty("java.class.path"), Synfp.class.getName()));
    command.addAll(List.of(CommandResult.parseArguments(directory, commandLine)));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
  }

  void waitForFile(Path file) throws InterruptedException {
    while (!Files.exists(file)) {
      assertThat(process.waitFor(10, TimeUnit.MILLISECONDS))
          .as("process exited before creating " + file)
          .isFalse();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
