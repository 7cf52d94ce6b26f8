package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.synfp.core.Recipe;

/** Shared fixtures and helpers of the dataset tests. */
final class DatasetFixtures {
  static final Recipe SMALL_RECIPE =
      Recipe.preset("optical")
          .withGenerator("gabor")
          .withSubjects(2)
          .withFingers(1)
          .withImpressions(3)
          .withSize(160, 200);

  private DatasetFixtures() {}

  /**
   * Returns the checksum of every file, including hidden ones, by its path relative to {@code
   * directory}.
   */
  static Map<String, String> computeChecksums(Path directory) throws IOException {
    Map<String, String> checksums = new TreeMap<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        checksums.put(
            directory.relativize(file).toString(),
            Hashing.sha256().hashBytes(Files.readAllBytes(file)).toString());
      }
    }
    return checksums;
  }

  static void editFile(Path file, UnaryOperator<String> transform) throws IOException {
    String text = Files.readString(file);
    String changed = transform.apply(text);
    assertThat(changed).isNotEqualTo(text);
    Files.writeString(file, changed);
  }

  /** Copies the content of {@code source} into the existing directory {@code target}. */
  static void copyDirectory(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
  }

  /**
   * Rewrites a CSV file in reverse row order, with a byte order mark, CRLF, semicolons, decimal
   * commas, upper-case booleans and an additional column.
   */
  static void resaveAsSpreadsheet(Path file) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    Collections.reverse(lines.subList(1, lines.size()));
    String text = String.join(",note\r\n", lines).replace(',', ';').replaceAll("\\.(\\d+)", ",$10");
    Files.writeString(file, "\uFEFF" + text.replace("false", "FALSE").replace("true", "TRUE"));
  }

  static List<Entry> readEntries(Dataset dataset) throws IOException {
    try (Stream<Entry> entries = dataset.entries()) {
      return entries.toList();
    }
  }
}
