package org.synfp.eval.report;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.synfp.core.math.Quantiles;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.analysis.ProbeRanking;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.metrics.ProbeResult.NonMatedCandidate;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;

/** Formats the result of a gallery search; the components are those of the public result. */
public record SearchReport(
    String matcher,
    String input,
    boolean higherIsBetter,
    double threshold,
    long gallery,
    long failedToEnrol,
    List<ProbeResult> allProbes,
    List<MatcherFailure> failureDetails,
    List<Provenance> provenance,
    Rate fmr,
    Rate fpir,
    Rate rankOne) {
  static final String CSV_FILE = "candidates.csv";

  private static final int REPORTED_CANDIDATE_COUNT = 5;
  private static final int SIGNIFICANT_DIGITS = 4;

  public String formatSummary() {
    return ReportTables.formatText(formatHeading(), createTables());
  }

  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory =
        ReportDirectory.clear(directory, ReportKind.SEARCH, List.of());
    AtomicFile.write(directory.resolve(CSV_FILE), this::writeCandidates);
    reportDirectory.writeJson(
        ReportJson.createHeader("search")
            .putProvenance(provenance)
            .put(
                "failures", ReportJson.serializeArray(failureDetails, ReportJson::serializeFailure))
            .put("matcher", matcher)
            .put("higherIsBetter", higherIsBetter)
            .put("input", input)
            .put("threshold", threshold)
            .put("gallery", gallery)
            .put("failedToEnrol", failedToEnrol)
            .put("failedComparisons", countFailedComparisons())
            .put("fmr", ReportJson.serializeRate(fmr))
            .put("fpir", ReportJson.serializeRate(fpir))
            .put("rankOne", ReportJson.serializeRate(rankOne))
            .toJsonObject());
    HtmlPage page =
        new HtmlPage("1:N search", formatHeading() + ". " + ReportTables.INTERVALS_NOTE);
    page.addSection("Results").addTables(createTables());
    reportDirectory.writePage(ReportTables.addStackTraces(page, failureDetails));
  }

  private void writeCandidates(OutputStream out) throws IOException {
    Csv.Writer csv = Csv.createWriter(out, List.of("probe", "candidate", "mated", "score"));
    for (ProbeResult probe : allProbes) {
      if (probe.mated()) {
        String mate = probe.name().replaceFirst("[0-9]+$", "1");
        csv.writeRow(
            probe.name(), mate, true, Double.isNaN(probe.mateScore()) ? null : probe.mateScore());
      }
      for (NonMatedCandidate candidate : probe.best()) {
        csv.writeRow(probe.name(), candidate.name(), false, candidate.score());
      }
    }
    csv.flush();
  }

  private String formatHeading() {
    return "%s on a gallery of %s fingers, as %s; %s"
        .formatted(
            matcher,
            NumberFormats.formatCount(gallery),
            input,
            Double.isNaN(threshold)
                ? "no threshold"
                : "threshold " + NumberFormats.formatNumber(threshold, 6));
  }

  private List<TextTable> createTables() {
    return List.of(
        ReportTables.createProvenanceTable(provenance),
        createNonMatedTable(),
        createCandidateTable(),
        createMatedTable(),
        createFailureTable());
  }

  private TextTable createNonMatedTable() {
    List<ProbeResult> probes = selectProbes(false);
    TextTable table =
        new TextTable("Unrelated probes: " + NumberFormats.formatCount(probes.size()));
    return probes.isEmpty() || Double.isNaN(threshold)
        ? table
        : table
            .addRow("False matches (FMR)", fmr.toString())
            .addRow("Probes with any (FPIR)", fpir.toString());
  }

  private TextTable createCandidateTable() {
    TextTable table =
        new TextTable("The best scores of unrelated probes", "Probe", "Candidate", "Score");
    Comparator<NonMatedCandidate> bestFirst = ProbeRanking.createRankComparator(higherIsBetter);
    selectProbes(false).stream()
        .flatMap(
            probe -> probe.best().stream().map(candidate -> Map.entry(probe.name(), candidate)))
        .sorted(Map.Entry.comparingByValue(bestFirst))
        .limit(REPORTED_CANDIDATE_COUNT)
        .forEach(
            pair ->
                table.addRow(
                    pair.getKey(),
                    pair.getValue().name(),
                    NumberFormats.formatNumber(pair.getValue().score(), SIGNIFICANT_DIGITS)));
    return table;
  }

  private TextTable createMatedTable() {
    List<ProbeResult> probes = selectProbes(true);
    TextTable table = new TextTable("Mated probes: " + NumberFormats.formatCount(probes.size()));
    if (!probes.isEmpty()) {
      table.addRow("Mate first", rankOne.toString());
    }
    double[] scores =
        probes.stream()
            .mapToDouble(ProbeResult::mateScore)
            .filter(score -> !Double.isNaN(score))
            .sorted()
            .toArray();
    if (scores.length > 0) {
      table.addRow(
          "Scores of mates",
          "%s to %s, median %s"
              .formatted(
                  NumberFormats.formatNumber(scores[0], SIGNIFICANT_DIGITS),
                  NumberFormats.formatNumber(scores[scores.length - 1], SIGNIFICANT_DIGITS),
                  NumberFormats.formatNumber(
                      Quantiles.computeMedian(Arrays.stream(scores)), SIGNIFICANT_DIGITS)));
    }
    return table;
  }

  private TextTable createFailureTable() {
    TextTable table =
        new TextTable(
            "Failures: %s entries were not enrolled, and %s comparisons gave no score"
                .formatted(
                    NumberFormats.formatCount(failedToEnrol),
                    NumberFormats.formatCount(countFailedComparisons())));
    failureDetails.forEach(failure -> table.addRow(failure.cause(), failure.exceptionClass()));
    return table;
  }

  private long countFailedComparisons() {
    return allProbes.stream().mapToLong(ProbeResult::failed).sum();
  }

  private List<ProbeResult> selectProbes(boolean mated) {
    return allProbes.stream().filter(probe -> probe.mated() == mated).toList();
  }
}
