package org.synfp.eval.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.synfp.eval.analysis.ReconstructionResult;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.TextTable;

/** Formats reconstruction rates as text and report files. */
public record ReconstructionReport(ReconstructionResult result) {
  public String formatSummary() {
    return ReportTables.formatText(formatHeading(), createTables());
  }

  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory = ReportDirectory.clear(directory, ReportKind.OTHER, List.of());
    reportDirectory.writeJson(
        ReportJson.createHeader("reconstruction", result.scored())
            .putProvenance(result.provenance())
            .put("threshold", result.threshold())
            .put("type1", ReportJson.serializeRate(result.type1()))
            .put("type2", ReportJson.serializeRate(result.type2()))
            .put("originals", ReportJson.serializeRate(result.originals()))
            .put("missing", result.missingCount())
            .toJsonObject());
    HtmlPage page =
        new HtmlPage("Reconstruction", formatHeading() + ". " + ReportTables.INTERVALS_NOTE);
    page.addSection("Results").addTables(createTables());
    reportDirectory.writePage(
        ReportTables.addStackTraces(page, result.scored().results().listFailures()));
  }

  private String formatHeading() {
    return "%s on images rebuilt from %s; threshold %s"
        .formatted(
            result.scored().matcher(),
            result.scored().results().prints,
            NumberFormats.formatNumber(result.threshold(), 6));
  }

  private List<TextTable> createTables() {
    TextTable rates =
        new TextTable("Pairs that match")
            .addRow("Type 1: rebuilt with its original", result.type1().toString())
            .addRow("Type 2: rebuilt with other impressions", result.type2().toString())
            .addRow("Originals with other impressions", result.originals().toString());
    if (result.missingCount() > 0) {
      rates.setNote(
          NumberFormats.formatCount(result.missingCount())
              + " originals were not rebuilt, and count as no match.");
    }
    return List.of(
        ReportTables.createProvenanceTable(result.provenance()),
        rates,
        ReportTables.createRunFailureTable(result.scored()));
  }
}
