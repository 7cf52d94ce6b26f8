package org.synfp.eval.quality;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An image file and its NFIQ 2 score. */
record ScoredPrint(Path file, double score) {
  private static final int SCORE_COLUMN = 2;

  /**
   * Reads {@code nist/nfiq2-scores.csv}, the output of {@code nfiq2 -F} run in {@code
   * dataDirectory}, skipping the images that the program rejected.
   */
  static List<ScoredPrint> readAll(Path dataDirectory) throws IOException {
    return Files.readAllLines(dataDirectory.resolve("nist/nfiq2-scores.csv")).stream()
        .skip(1)
        .map(line -> line.replace("\"", "").split(",", -1))
        .filter(cells -> !cells[SCORE_COLUMN].equals("NA"))
        .map(
            cells ->
                new ScoredPrint(
                    dataDirectory.resolve(cells[0]), Double.parseDouble(cells[SCORE_COLUMN])))
        .toList();
  }

  /** Returns the name of the file's directory, which identifies its sensor. */
  String getSource() {
    return file.getName(file.getNameCount() - 2).toString();
  }
}
