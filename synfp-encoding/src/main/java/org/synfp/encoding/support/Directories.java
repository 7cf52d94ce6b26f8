package org.synfp.encoding.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Creates, lists and cleans output directories. */
public final class Directories {
  private Directories() {}

  /**
   * Creates {@code directory} unless it exists. It may be a symbolic link, which some JDKs reject.
   */
  public static Path createDirectory(Path directory) throws IOException {
    return Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
  }

  /**
   * Creates {@code directory} and verifies that it is writable, so that a long run fails before it
   * starts.
   */
  public static void createWritableDirectory(Path directory) throws IOException {
    if (!Files.isWritable(createDirectory(directory))) {
      throw new AccessDeniedException(directory.toString());
    }
  }

  /** Returns the entries of {@code directory}, sorted by name. */
  public static List<Path> listEntries(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  /**
   * Deletes the {@linkplain AtomicFile#isTemporaryFile temporary files} and directories that a
   * killed run left in {@code directory}.
   */
  public static void deleteTemporaryFiles(Path directory) throws IOException {
    try (DirectoryStream<Path> temporaryFiles =
        Files.newDirectoryStream(directory, AtomicFile::isTemporaryFile)) {
      for (Path temporaryFile : temporaryFiles) {
        deleteRecursively(temporaryFile);
      }
    }
  }

  private static void deleteRecursively(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path child : listEntries(path)) {
        deleteRecursively(child);
      }
    }
    Files.deleteIfExists(path);
  }
}
