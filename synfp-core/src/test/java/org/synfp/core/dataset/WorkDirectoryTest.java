package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class WorkDirectoryTest {
  @TempDir Path directory;

  private static String getPermissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  @Test
  void restrictsPermissionsOfOwnDirectoryOnly() throws IOException {
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path work = directory.resolve("work");
    WorkDirectory.open(work, Map.of()).close();
    assertThat(getPermissions(work)).isEqualTo("rwx------");

    assertThatIOException()
        .isThrownBy(() -> WorkDirectory.open(directory, Map.of()))
        .withMessageContaining("contains other files");
    assertThat(getPermissions(directory)).isEqualTo("rwxr-xr-x");
  }

  @Test
  void rejectsChangedSettingsAndConcurrentRun() throws IOException {
    WorkDirectory.open(directory, Map.of("size", 1)).close();
    try (WorkDirectory work = WorkDirectory.open(directory, Map.of("size", 2))) {
      Files.writeString(work.resolve("result"), "of size 2");
      assertThatIOException()
          .isThrownBy(() -> WorkDirectory.open(directory, Map.of("size", 2)))
          .withMessageContaining("another run");
    }
    assertThatIOException()
        .isThrownBy(() -> WorkDirectory.open(directory, Map.of("size", 1)))
        .withMessageContaining("(size: 2, not 1)");
    WorkDirectory.open(directory, Map.of("size", 2)).close();
  }

  @Test
  void overlapCheckResolvesSymbolicLinksAndDotSegments() throws IOException {
    Path outputDirectory = Files.createDirectory(directory.resolve("out"));
    Files.createSymbolicLink(directory.resolve("link"), outputDirectory);
    for (String overlappingPath : List.of("out", "out/a/b", "link/a", "new/../link/a", ".")) {
      assertThatIllegalArgumentException()
          .as(overlappingPath)
          .isThrownBy(
              () ->
                  WorkDirectory.checkDisjoint(outputDirectory, directory.resolve(overlappingPath)));
    }
    WorkDirectory.checkDisjoint(outputDirectory, directory.resolve("out.work"));
  }
}
