package org.synfp.eval.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.UrlEscapers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.sample.PrintSet;

/**
 * Writes scores for other programs. The text files are for pyeer and bob.measure, which support
 * neither failures nor, in bob's case, distances. In them higher is therefore always better, a
 * failed mated pair scores below all others, and a failed non-mated pair is omitted, as in this
 * library's rates.
 */
public final class ScoreFileWriter {
  static final String SCORES_FILE = "scores.csv";
  private static final String GENUINE_FILE = "genuine.txt";
  private static final String IMPOSTOR_FILE = "impostor.txt";
  private static final String LABELLED_FILE = "labelled.txt";
  private static final String SEARCH_SCORES_FILE = "search-scores.txt";
  private static final String SEARCH_MATES_FILE = "search-mates.txt";
  public static final List<String> FILE_NAMES =
      List.of(
          SCORES_FILE,
          GENUINE_FILE,
          IMPOSTOR_FILE,
          LABELLED_FILE,
          SEARCH_SCORES_FILE,
          SEARCH_MATES_FILE);

  private final RawScores results;
  private final double minScore;
  private final double maxScore;

  private ScoreFileWriter(RawScores results) {
    this.results = results;
    var range =
        results
            .pairs
            .streamIndices()
            .mapToDouble(results::getSimilarity)
            .filter(Double::isFinite)
            .summaryStatistics();
    minScore = range.getCount() == 0 ? 0 : range.getMin();
    maxScore = range.getCount() == 0 ? 0 : range.getMax();
  }

  /** The table has every comparison; the text files have the pairs on which the rates are based. */
  public static void write(EvaluationResult evaluation, Path directory) throws IOException {
    RawScores results = evaluation.run().results();
    ScoreFileWriter scoreWriter = new ScoreFileWriter(results);
    writeTable(evaluation.comparisons(), directory.resolve(SCORES_FILE));
    IntPredicate mated = results::isMated;
    IntPredicate impostor = mated.negate().and(pair -> !Double.isNaN(results.scores.get(pair)));
    IntStream writtenPairs = results.pairs.streamIndices().filter(mated.or(impostor));
    writeLines(
        directory.resolve(GENUINE_FILE),
        results.pairs.streamIndices().filter(mated),
        scoreWriter::formatScore);
    writeLines(
        directory.resolve(IMPOSTOR_FILE),
        results.pairs.streamIndices().filter(impostor),
        scoreWriter::formatScore);
    writeLines(
        directory.resolve(LABELLED_FILE),
        writtenPairs,
        p -> (mated.test(p) ? "1 " : "-1 ") + scoreWriter.formatScore(p));
    if (evaluation.protocol().isIdentification()) {
      scoreWriter.writeSearches(directory);
    }
  }

  public static void writePairs(PrintSet prints, ComparisonPairs pairs, Path csv)
      throws IOException {
    List<String> header =
        List.of("probe", "candidate", "mated", "score", "probe_file", "candidate_file");
    List<String> files =
        prints.getAll().stream()
            .map(print -> print.source().findFile().map(Path::toString).orElse(""))
            .toList();
    AtomicFile.write(
        csv,
        out -> {
          Csv.Writer writer = Csv.createWriter(out, header);
          for (int pair = 0; pair < pairs.size(); pair++) {
            int probe = pairs.getProbe(pair);
            int candidate = pairs.getCandidate(pair);
            writer.writeRow(
                prints.get(probe).name(),
                prints.get(candidate).name(),
                ComparisonPlan.isMated(prints, pairs, pair) ? 1 : 0,
                null,
                files.get(probe),
                files.get(candidate));
          }
          writer.flush();
        });
  }

  private static void writeTable(RawScores results, Path file) throws IOException {
    AtomicFile.write(
        file,
        out -> {
          Csv.Writer writer =
              Csv.createWriter(out, List.of("probe", "candidate", "mated", "score"));
          for (int pair = 0; pair < results.pairs.size(); pair++) {
            double score = results.scores.get(pair);
            writer.writeRow(
                results.prints.get(results.pairs.getProbe(pair)).name(),
                results.prints.get(results.pairs.getCandidate(pair)).name(),
                results.isMated(pair) ? 1 : 0,
                Double.isNaN(score) ? null : score);
          }
          writer.flush();
        });
  }

  /**
   * pyeer accepts mated searches only, and breaks ties by line order, so mates are written last.
   */
  private void writeSearches(Path directory) throws IOException {
    ComparisonPairs pairs = results.pairs;
    String[] names =
        results.prints.getAll().stream()
            .map(print -> UrlEscapers.urlFragmentEscaper().escape(print.name()))
            .toArray(String[]::new);
    IntFunction<String> formatPair =
        p -> names[pairs.getProbe(p)] + " " + names[pairs.getCandidate(p)];
    int[] mates = pairs.streamIndices().filter(results::isMated).toArray();
    boolean[] hasMate = new boolean[names.length];
    Arrays.stream(mates).forEach(pair -> hasMate[pairs.getProbe(pair)] = true);
    IntStream nonMatedPairs =
        pairs.streamIndices().filter(p -> hasMate[pairs.getProbe(p)] && !results.isMated(p));
    writeLines(directory.resolve(SEARCH_MATES_FILE), Arrays.stream(mates), formatPair);
    writeLines(
        directory.resolve(SEARCH_SCORES_FILE),
        IntStream.concat(nonMatedPairs, Arrays.stream(mates)),
        pair -> formatPair.apply(pair) + " " + formatScore(pair));
  }

  private String formatScore(int pair) {
    double score = results.getSimilarity(pair);
    double margin = Math.max(1, Math.max(Math.abs(minScore), Math.abs(maxScore)) / 1000);
    if (!Double.isFinite(score)) {
      score = score > 0 ? maxScore + margin : minScore - (Double.isNaN(score) ? 2 : 1) * margin;
    }
    return Double.toString(score + 0.0);
  }

  private static void writeLines(Path file, IntStream pairs, IntFunction<String> formatLine)
      throws IOException {
    AtomicFile.write(
        file,
        out -> {
          Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
          for (var iterator = pairs.iterator(); iterator.hasNext(); ) {
            writer.append(formatLine.apply(iterator.nextInt())).append('\n');
          }
          writer.flush();
        });
  }
}
