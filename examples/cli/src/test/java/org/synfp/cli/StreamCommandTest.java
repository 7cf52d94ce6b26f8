package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.project.ChildJvm;

@Timeout(120)
class StreamCommandTest {
  private static final String OPTIONS =
      " --generator gabor --size 64x64 --labels ridges --threads 1";
  private static final int END_OF_ARCHIVE_BYTES = 1024;

  @TempDir Path directory;

  @Test
  void testFractionRequiresSplit() {
    CommandResult result = CommandResult.of(directory, "stream --test-fraction 0.1" + OPTIONS);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("requires --split train, test or all");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void streamStartsWithTarFileAndEndsQuietlyWhenPipeCloses()
      throws IOException, InterruptedException {
    CommandResult.of(directory, "generate @out --layout webdataset --subjects 1" + OPTIONS);
    byte[] expected = Files.readAllBytes(directory.resolve("out/samples/all-000000.tar"));

    Process process = startStream(Redirect.PIPE);
    try {
      try (InputStream in = process.getInputStream()) {
        assertThat(expected).startsWith(in.readNBytes(expected.length - END_OF_ARCHIVE_BYTES));
      }
      assertThat(process.getErrorStream()).isEmpty();
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroyForcibly();
    }
    assertThat(CommandResult.of(directory, "evaluate @out").err()).contains("layout webdataset");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void fullDiskIsError() throws IOException, InterruptedException {
    Process process = startStream(Redirect.to(new File("/dev/full")));
    try {
      assertThat(process.errorReader().readLine()).contains("cannot write standard output");
      assertThat(process.waitFor()).isOne();
    } finally {
      process.destroyForcibly();
    }
  }

  private Process startStream(Redirect output) throws IOException {
    return ChildJvm.of(directory, (Synfp.class.getName() + " stream" + OPTIONS).split(" "))
        .builder()
        .redirectErrorStream(false)
        .redirectOutput(output)
        .start();
  }
}
