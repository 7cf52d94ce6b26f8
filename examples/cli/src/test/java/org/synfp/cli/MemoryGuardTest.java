package org.synfp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryGuardTest {
  private static String captureReport(RuntimeException thrown) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    int status =
        MemoryGuard.runCommand(
            () -> {
              throw thrown;
            },
            new PrintStream(output, true, UTF_8));
    assertThat(status).isEqualTo(1);
    return output.toString(UTF_8);
  }

  @Test
  void wrappedHeapErrorIsReportedInOneLine() {
    IOException wrapper = new IOException("read failed", new OutOfMemoryError("Java heap space"));
    assertThat(captureReport(new UncheckedIOException(wrapper)))
        .hasLineCount(1)
        .contains("JAVA_OPTS=-Xmx");
  }

  @Test
  void nativeAllocationIsNotReportedAsTheHeap() {
    String message = "[enforce fail] DefaultCPUAllocator: can't allocate memory\nframe #0: c10";
    assertThat(captureReport(new RuntimeException(message)))
        .hasLineCount(1)
        .contains("can't allocate memory")
        .doesNotContain("JAVA_OPTS");
  }

  @Test
  void otherExceptionsPropagate() {
    RuntimeException expected = new IllegalStateException("the matcher is out of memory");
    assertThatThrownBy(() -> captureReport(expected)).isSameAs(expected);
  }

  @Test
  void heapExhaustionOnWorkerThreadsIsReportedInOneLine(@TempDir Path outputDirectory)
      throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx16m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Synfp.class.getName(),
            "generate",
            outputDirectory.toString(),
            "--generator=gabor",
            "--size=2000x2000",
            "--threads=2");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.start();

    assertThat(process.getErrorStream())
        .asString(UTF_8)
        .hasLineCount(1)
        .contains("JAVA_OPTS=-Xmx512m");
    assertThat(process.waitFor()).isEqualTo(1);
  }
}
