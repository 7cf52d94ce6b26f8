package org.synfp.eval.quality;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** One scored image in the output of {@code nfiq2 -F -v}. */
record Nfiq2Row(double score, double[] features) {
  private static final int FIRST_FEATURE_COLUMN = 6;

  /** Reads the rows of {@code outputFile}, skipping the images that the program rejected. */
  static List<Nfiq2Row> read(Path outputFile) throws IOException {
    return Files.readAllLines(outputFile).stream()
        .skip(1)
        .map(line -> line.split(","))
        .filter(cells -> !cells[2].equals("NA"))
        .map(
            cells ->
                new Nfiq2Row(
                    Double.parseDouble(cells[2]),
                    Arrays.stream(cells)
                        .skip(FIRST_FEATURE_COLUMN)
                        .mapToDouble(Double::valueOf)
                        .toArray()))
        .toList();
  }
}
