package org.synfp.cli.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Validates the output file of a command that writes a single file. */
public final class OutputFileGuard {
  private OutputFileGuard() {}

  /**
   * Rejects an existing {@code outputFile} unless {@code force} is set. Always rejects one of
   * {@code inputs}.
   */
  public static void validateOverwrite(Path outputFile, boolean force, Path... inputs)
      throws IOException {
    if (!Files.exists(outputFile)) {
      return;
    }
    for (Path input : inputs) {
      if (Files.isSameFile(input, outputFile)) {
        throw new IOException(outputFile + " is an input, and is never overwritten");
      }
    }
    if (!force) {
      throw new IOException(
          outputFile + " exists; specify another file, or overwrite it with --force");
    }
  }

  /**
   * Verifies that {@code outputFile} is new and can be created, so that a failure precedes
   * training.
   */
  public static void validateNewFile(Path outputFile) throws IOException {
    if (Files.exists(outputFile, LinkOption.NOFOLLOW_LINKS)) {
      throw new IllegalArgumentException(outputFile + " exists; specify a new file");
    }
    Files.createDirectories(outputFile.toAbsolutePath().resolveSibling(""));
    Files.delete(Files.createFile(outputFile));
  }
}
