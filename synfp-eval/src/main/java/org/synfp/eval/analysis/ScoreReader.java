package org.synfp.eval.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.format.NumberFormats;

/** Reads a plan's scores from a CSV file. Rows for other pairs of its prints are ignored. */
final class ScoreReader {
  private final RawScores results;
  private final Map<String, Integer> indices = new HashMap<>();
  private final BitSet seenInOrder = new BitSet();
  private final BitSet seenReversed = new BitSet();

  private final ScoreColumn scoreColumn = new ScoreColumn();

  private ScoreReader(RawScores results) {
    this.results = results;
    for (int print = 0; print < results.prints.size(); print++) {
      indices.put(results.prints.get(print).name(), print);
    }
    if (results.prints.hasProbeSet()) {
      indexFiles();
    }
  }

  static void read(Path csv, RawScores results) throws IOException {
    results.inputFiles.add(csv);
    ScoreReader scoreReader = new ScoreReader(results);
    try (Csv.Reader reader = Csv.openReader(csv, List.of("probe", "candidate", "score"))) {
      for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        OrderedExecutor.throwIfInterrupted();
        scoreReader.readRow(row.get());
      }
    }
    scoreReader.finishReading(csv);
  }

  /**
   * A matcher need not be symmetric, so a row in the protocol's order takes precedence over its
   * reverse.
   */
  private void readRow(Csv.Row row) throws IOException {
    int probe = findPrintIndex(row, "probe");
    int candidate = findPrintIndex(row, "candidate");
    double score = scoreColumn.parseScore(row);
    int pair = results.pairs.indexOf(probe, candidate);
    BitSet seen = seenInOrder;
    if (pair < 0) {
      pair = results.pairs.indexOf(candidate, probe);
      seen = seenReversed;
      if (pair < 0 || seenInOrder.get(pair)) {
        return;
      }
    }
    if (seen.get(pair) && Double.compare(results.scores.get(pair), score) != 0) {
      throw row.createException(results.formatPairName(pair) + " has two different scores");
    }
    seen.set(pair);
    results.scores.set(pair, score);
  }

  private void finishReading(Path csv) throws IOException {
    scoreColumn.validateSeparators();
    seenInOrder.or(seenReversed);
    int missingCount = results.pairs.size() - seenInOrder.cardinality();
    if (missingCount > 0) {
      throw new IOException(
          "%s: has no row for %s of the protocol's %s pairs, such as %s; give a pair that failed an empty score"
              .formatted(
                  csv,
                  NumberFormats.formatCount(missingCount),
                  NumberFormats.formatCount(results.pairs.size()),
                  results.formatPairName(seenInOrder.nextClearBit(0))));
    }
    results
        .pairs
        .streamIndices()
        .filter(pair -> Double.isNaN(results.scores.get(pair)))
        .forEach(
            pair ->
                results.recordFailure(
                    "compare", "no score is given", results.formatPairName(pair)));
  }

  /**
   * Returns the index of the print named in {@code column}. The name may have a leading apostrophe
   * that escapes spreadsheet formulas, or be a file path.
   */
  private int findPrintIndex(Csv.Row row, String column) throws IOException {
    String name = row.getText(column);
    Integer index = indices.get(name);
    if (index == null && name.startsWith("'")) {
      index = indices.get(name.substring(1));
    }
    if (index == null && !results.prints.hasProbeSet()) {
      index = indices.get(name.replaceAll("^.*[/\\\\]|\\.[^.]*$", ""));
    }
    if (index == null) {
      throw row.createException(
          "there is no print named '"
              + name
              + "'"
              + (results.prints.hasProbeSet()
                  ? "; use the names or paths that --export-pairs writes"
                  : ""));
    }
    return index;
  }

  static boolean isBlank(RawScores results) {
    return results.scores.stream().allMatch(Double::isNaN);
  }

  /** Two sets may have files of one name, so only a whole path of a single print identifies it. */
  private void indexFiles() {
    Map<String, List<Integer>> indicesByPath = new HashMap<>();
    for (int index = 0; index < results.prints.size(); index++) {
      Optional<Path> file = results.prints.get(index).source().findFile();
      if (file.isPresent()) {
        indicesByPath.computeIfAbsent(file.get().toString(), path -> new ArrayList<>()).add(index);
      }
    }
    indicesByPath.forEach(
        (path, prints) -> {
          if (prints.size() == 1) {
            indices.putIfAbsent(path, prints.get(0));
          }
        });
  }
}
