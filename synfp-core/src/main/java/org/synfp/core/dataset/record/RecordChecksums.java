package org.synfp.core.dataset.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.synfp.encoding.support.AtomicFile;

/**
 * The checksum file of one enrolment, in the format of {@code sha256sum}. It lists the records and
 * the images that they were encoded from, and is written after them.
 *
 * @param root the dataset's directory, which contains all other paths
 */
public record RecordChecksums(Path root, Path file, List<Path> images, List<Path> records) {
  public static final String TOP_DIRECTORY = "checksums";

  public void write() throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path path : Iterables.concat(images, records)) {
      text.append(computeLine(path)).append('\n');
    }
    AtomicFile.write(file, text.toString().getBytes(ISO_8859_1));
  }

  /** Returns an error message if a file is missing, or differs from its checksum. */
  public Optional<String> findError() throws IOException {
    for (Path path : Iterables.concat(images, records, List.of(file))) {
      if (!Files.isRegularFile(path)) {
        return Optional.of(describeError(path));
      }
    }
    List<String> lines = Files.readAllLines(file, ISO_8859_1);
    if (lines.size() != images.size() + records.size()) {
      return Optional.of(describeError(file));
    }
    for (Path path : Iterables.concat(images, records)) {
      if (!lines.contains(computeLine(path))) {
        return Optional.of(describeError(images.contains(path) ? file : path));
      }
    }
    return Optional.empty();
  }

  /** Returns the message for a record or a checksum file that is not as expected. */
  public static String describeError(Path path) {
    return path + (Files.exists(path) ? " does not match its images" : " is missing");
  }

  /**
   * Copies the records and their checksums from another directory of the same dataset, if they
   * exist there. Returns whether the copies are valid.
   */
  public boolean copyRecordsIfValid(Path sourceRoot) throws IOException {
    for (Path path : Iterables.concat(records, List.of(file))) {
      Path source = sourceRoot.resolve(root.relativize(path));
      if (!Files.isRegularFile(source)) {
        return false;
      }
      AtomicFile.write(path, Files.readAllBytes(source));
    }
    return findError().isEmpty();
  }

  private String computeLine(Path path) throws IOException {
    return MoreFiles.asByteSource(path).hash(Hashing.sha256())
        + "  "
        + Joiner.on('/').join(root.relativize(path));
  }
}
