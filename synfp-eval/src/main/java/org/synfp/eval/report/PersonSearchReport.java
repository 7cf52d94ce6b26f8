package org.synfp.eval.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.person.CandidateList.Candidate;
import org.synfp.eval.person.PersonProtocol;
import org.synfp.eval.person.PersonScores;

/** Writes the summary and the files of a search of persons. */
public final class PersonSearchReport {
  static final String KIND = "person-search";

  private static final String DEFINITIONS =
      "FPIR counts non-mated searches with any candidate at the threshold or better, and FNIR mated"
          + " searches without the mate among those. Intervals are 95%. \"Below\" gives the upper"
          + " end where no error was seen.";

  private final PersonScores scores;
  private final PersonSearchTables tables;

  /** Creates a report of {@code metrics}, in ascending order of finger count and gallery size. */
  public PersonSearchReport(PersonScores scores, List<PersonSearchMetrics> metrics) {
    this.scores = scores;
    tables = new PersonSearchTables(scores, metrics);
  }

  public String formatSummary() {
    List<TextTable> summaryTables = new ArrayList<>(createOverviewTables());
    summaryTables.add(tables.createFingerTable());
    summaryTables.addAll(createMainGallerySizeTables());
    return ReportTables.formatText(formatHeading(), summaryTables, DEFINITIONS);
  }

  public void write(Path directory) throws IOException {
    List<Path> inputs =
        scores.scorer().isImported() ? List.of(Path.of(scores.scorer().importedFile())) : List.of();
    ReportDirectory reportDirectory = ReportDirectory.clear(directory, ReportKind.SEARCH, inputs);
    AtomicFile.write(directory.resolve(SearchReport.CSV_FILE), this::writeCandidates);
    reportDirectory.writeJson(createJson());
    reportDirectory.writePage(createPage());
  }

  private String formatHeading() {
    String input = scores.scorer().input();
    return "%s on %s: %s subjects, %s; protocol %s"
        .formatted(
            scores.scorer().name(),
            scores.setup().title(),
            NumberFormats.formatCount(tables.getOverall().gallery()),
            input.isEmpty() ? "without fingers" : "as " + input,
            scores.setup().protocol().getLabel());
  }

  private List<TextTable> createOverviewTables() {
    return List.of(
        ReportTables.createProvenanceTable(scores.setup().provenance()),
        tables.createCountTable(),
        PersonSearchTables.createOperatingPointTable(tables.getOverall()),
        ReportTables.createFailureTable("Failures", scores.computeTotalTally().failures()));
  }

  /** Returns the tables of the fewest fingers and of the most. */
  private List<TextTable> createMainGallerySizeTables() {
    return Stream.of(scores.setup().fingerCounts().get(0), tables.getOverall().fingers())
        .distinct()
        .map(tables::createGallerySizeTable)
        .toList();
  }

  private HtmlPage createPage() {
    boolean isDeduplication = scores.setup().protocol() == PersonProtocol.DEDUPLICATION;
    PersonSearchCharts charts = new PersonSearchCharts(tables);
    HtmlPage page =
        new HtmlPage(
            isDeduplication ? "De-duplication" : "1:N search of persons",
            formatHeading() + ". " + DEFINITIONS);
    page.addSection("Results").addTables(createOverviewTables()).addChart(charts.createDetChart());

    List<Integer> fingerCounts = scores.setup().fingerCounts();
    if (fingerCounts.size() > 1) {
      page.addSection("Number of fingers");
      charts.createFingerCharts().forEach(page::addChart);
      page.addTables(List.of(tables.createFingerTable()))
          .addCollapsibleTables(
              "Both rates for each number of fingers",
              tables.selectByFingers().stream()
                  .map(PersonSearchTables::createOperatingPointTable)
                  .toList());
    }
    if (scores.setup().gallerySizes().size() > 1) {
      page.addSection("Gallery size")
          .addNote("Each search is limited to the first entries of the gallery, and its mate.");
      charts.createGallerySizeCharts().forEach(page::addChart);
      page.addTables(createMainGallerySizeTables());
      if (fingerCounts.size() > 2) {
        page.addCollapsibleTables(
            "The other numbers of fingers",
            fingerCounts.subList(1, fingerCounts.size() - 1).stream()
                .map(tables::createGallerySizeTable)
                .toList());
      }
    }
    page.addSection("Worst searches")
        .addTables(List.of(tables.createWeakestMateTable(), tables.createFalseCandidateTable()));
    return ReportTables.addStackTraces(page, scores.computeTotalTally().failures());
  }

  /** Writes the format that is imported, so a search without candidates has one row too. */
  private void writeCandidates(OutputStream out) throws IOException {
    Csv.Writer csv = Csv.createWriter(out, List.of("probe", "candidate", "score", "rank", "mated"));
    for (PersonScores.Search search : scores.searches()) {
      List<Candidate> candidates = search.getFullList().getBestCandidates();
      if (candidates.isEmpty()) {
        csv.writeRow(search.name(), null, null, null, null);
      }
      int rank = 0;
      for (Candidate candidate : candidates) {
        double score = scores.scorer().applyPolarity(candidate.similarity());
        csv.writeRow(search.name(), candidate.name(), score, ++rank, candidate.mated());
      }
    }
    csv.flush();
  }

  private JsonObject createJson() {
    PersonScores.Scorer scorer = scores.scorer();
    PersonScores.Tally tally = scores.computeTotalTally();
    JsonArray positions = new JsonArray();
    scores.setup().positions().forEach(positions::add);
    return ReportJson.createHeader(KIND)
        .putProvenance(scores.setup().provenance())
        .put("matcher", scorer.name())
        .put("higherIsBetter", scorer.higherIsBetter())
        .put("input", scorer.input())
        .put("protocol", scores.setup().protocol().getLabel())
        .put("positions", scorer.isImported() ? null : positions)
        .put("nonMatedMedian", scorer.applyPolarity(scorer.nonMatedMedian()))
        .put("emptySearches", tables.countEmptySearches())
        .put("prints", tally.printCount())
        .put("failedToEnrol", tally.failedEnrolmentCount())
        .put("failedComparisons", tally.failedComparisonCount())
        .put("failures", ReportJson.serializeArray(tally.failures(), ReportJson::serializeFailure))
        .put("overall", serializeMetrics(tables.getOverall()))
        .put("byFingers", serializeAll(tables.selectByFingers()))
        .put("byGallerySize", serializeAll(tables.metrics()))
        .toJsonObject();
  }

  private static JsonArray serializeAll(List<PersonSearchMetrics> metrics) {
    return ReportJson.serializeArray(metrics, PersonSearchReport::serializeMetrics);
  }

  private static ReportJson serializeMetrics(PersonSearchMetrics metrics) {
    return new ReportJson()
        .put(
            "fingers",
            metrics.fingers() == PersonScores.UNKNOWN_FINGER_COUNT ? null : metrics.fingers())
        .put("gallery", metrics.gallery())
        .put("matedSearches", metrics.matedSearches())
        .put("nonMatedSearches", metrics.nonMatedSearches())
        .put("rankOne", metrics.rankOne().map(ReportJson::serializeRate))
        .putSearchRates(metrics.atFpir(), metrics.atThreshold());
  }
}
