package org.synfp.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A child JVM on the test class path, for behaviour that is observable only in a new JVM. */
public record ChildJvm(ProcessBuilder builder, Path logFile) {
  /**
   * Prepares a JVM that runs in {@code workingDirectory}. The {@code arguments} are JVM options, a
   * main class and its arguments.
   */
  public static ChildJvm of(Path workingDirectory, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    Path logFile = workingDirectory.resolve("jvm.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(workingDirectory.toFile());
    builder.environment().remove("JAVA_TOOL_OPTIONS"); // The JVM would log its value.
    return new ChildJvm(
        builder.redirectErrorStream(true).redirectOutput(logFile.toFile()), logFile);
  }

  /** Runs the JVM, asserts that its exit status is 0, and returns its standard output and error. */
  public String run() throws IOException, InterruptedException {
    Process process = builder.start();
    try {
      if (process.waitFor() != 0) {
        throw new AssertionError(Files.readString(logFile));
      }
      return Files.readString(logFile);
    } finally {
      process.destroyForcibly();
    }
  }
}
