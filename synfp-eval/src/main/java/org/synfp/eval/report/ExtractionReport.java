package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatNumber;
import static org.synfp.eval.format.NumberFormats.formatPercent;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.extraction.ExtractionRateCalculator;
import org.synfp.eval.extraction.ExtractionRun;
import org.synfp.eval.extraction.MinutiaPairing.Tolerance;
import org.synfp.eval.extraction.MinutiaTally;
import org.synfp.eval.extraction.PrintScore;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.ExtractionMetrics;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;

/** Formats the scores of an extractor as text and report files. */
public record ExtractionReport(
    String extractorName,
    Tolerance tolerance,
    ExtractionRun.Scores scores,
    List<Provenance> provenance) {
  static final String KIND = "extraction";
  static final String CSV_FILE = "extraction.csv";
  private static final String UNITS_NOTE =
      "Lengths are in pixels at 500 ppi. Intervals are 95%, and allow for prints of one subject.";

  public ExtractionMetrics computeOverall() {
    return ExtractionRateCalculator.computeOverall(scores.prints());
  }

  public Map<String, ExtractionMetrics> computeByQuality() {
    return ExtractionRateCalculator.computeByQuality(scores.prints());
  }

  public Map<String, ExtractionMetrics> computeByCapture() {
    return ExtractionRateCalculator.computeByGroup(scores.prints(), PrintScore::getCaptureName);
  }

  public Map<String, ExtractionMetrics> computeByProfile() {
    return ExtractionRateCalculator.computeByGroup(
        scores.prints(), print -> print.profile().name());
  }

  public List<PrintScore> listFailedPrints() {
    return scores.prints().stream().filter(print -> print.failure().isPresent()).toList();
  }

  public String formatSummary() {
    return ReportTables.formatText(formatHeading(), createTables(), UNITS_NOTE);
  }

  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory =
        ReportDirectory.clear(directory, ReportKind.EXTRACTION, List.of());
    AtomicFile.write(directory.resolve(CSV_FILE), this::writePrintRows);
    reportDirectory.writeJson(serializeReport().toJsonObject());
    HtmlPage page = new HtmlPage("Minutiae extraction", formatHeading() + ". " + UNITS_NOTE);
    reportDirectory.writePage(page.addSection("Results").addTables(createTables()));
  }

  private String formatHeading() {
    return "Minutiae of %s in %s prints, paired within %s pixels and %s degrees"
        .formatted(
            extractorName,
            formatCount(scores.prints().size()),
            formatNumber(tolerance.maxDistance(), 4),
            formatNumber(tolerance.maxAngleDegrees(), 4));
  }

  private List<TextTable> createTables() {
    Map<String, ExtractionMetrics> byCapture = computeByCapture();
    Map<String, ExtractionMetrics> byProfile = computeByProfile();
    return List.of(
        createWarningTable(),
        createOverallTable(computeOverall()),
        createGroupTable("By local quality", "Quality", computeByQuality()),
        createGroupTable("By capture", "Capture", byCapture.size() > 1 ? byCapture : Map.of()),
        createGroupTable(
            "By profile", "Profile", byProfile.size() > byCapture.size() ? byProfile : Map.of()));
  }

  private TextTable createWarningTable() {
    TextTable table = new TextTable("Warnings");
    scores.conventionWarning().ifPresent(table::addRow);
    List<PrintScore> failedPrints = listFailedPrints();
    if (!failedPrints.isEmpty()) {
      table.addRow(
          "Prints without a result, whose minutiae count as missed: %s. The first is %s: %s"
              .formatted(
                  formatCount(failedPrints.size()),
                  failedPrints.get(0).name(),
                  failedPrints.get(0).failure().orElseThrow()));
    }
    return table;
  }

  private static TextTable createOverallTable(ExtractionMetrics metrics) {
    return new TextTable("All minutiae")
        .addRow("Precision", metrics.precision().toString())
        .addRow("Recall", metrics.recall().toString())
        .addRow("F1", Double.isNaN(metrics.f1()) ? "none" : formatPercent(metrics.f1()))
        .addRow("Correct type", metrics.correctType().toString())
        .addRow("Mean distance", formatMean(metrics.meanDistance()))
        .addRow("Mean angle, in degrees", formatMean(metrics.meanAngleDegrees()))
        .addRow(
            "Mean offset in x and y",
            formatMean(metrics.meanOffsetX()) + ", " + formatMean(metrics.meanOffsetY()))
        .addRow("Ignored detections", formatCount(metrics.ignoredCount()))
        .setNote("A detection is ignored at a real minutia that the ground truth omits.");
  }

  private static TextTable createGroupTable(
      String title, String keyHeader, Map<String, ExtractionMetrics> groups) {
    TextTable table =
        new TextTable(
            title,
            keyHeader,
            "True",
            "False",
            "Ignored",
            "Precision",
            "Recall",
            "Type",
            "Distance",
            "Angle");
    groups.forEach(
        (key, metrics) ->
            table.addRow(
                key,
                formatCount(metrics.recall().trials()),
                formatCount(metrics.precision().complement().count()),
                formatCount(metrics.ignoredCount()),
                formatRate(metrics.precision()),
                formatRate(metrics.recall()),
                formatRate(metrics.correctType()),
                formatMean(metrics.meanDistance()),
                formatMean(metrics.meanAngleDegrees())));
    return table;
  }

  private static String formatRate(Rate rate) {
    return rate.trials() == 0 ? "-" : formatPercent(rate.value());
  }

  private static String formatMean(double mean) {
    return Double.isNaN(mean) ? "-" : String.format(Locale.ROOT, "%.2f", mean);
  }

  private ReportJson serializeReport() {
    return ReportJson.createHeader(KIND)
        .put("extractor", extractorName)
        .putProvenance(provenance)
        .put("prints", scores.prints().size())
        .put("failedPrints", listFailedPrints().size())
        .put("maxDistance", tolerance.maxDistance())
        .put("maxAngle", tolerance.maxAngleDegrees())
        .put("conventionWarning", scores.conventionWarning())
        .put("overall", serializeMetrics(computeOverall()))
        .put("byQuality", serializeGroups(computeByQuality()))
        .put("byCapture", serializeGroups(computeByCapture()))
        .put("byProfile", serializeGroups(computeByProfile()));
  }

  private static ReportJson serializeGroups(Map<String, ExtractionMetrics> groups) {
    ReportJson json = new ReportJson();
    groups.forEach((key, metrics) -> json.put(key, serializeMetrics(metrics)));
    return json;
  }

  private static ReportJson serializeMetrics(ExtractionMetrics metrics) {
    return new ReportJson()
        .put("precision", ReportJson.serializeRate(metrics.precision()))
        .put("recall", ReportJson.serializeRate(metrics.recall()))
        .put("f1", metrics.f1())
        .put("correctType", ReportJson.serializeRate(metrics.correctType()))
        .put("ignored", metrics.ignoredCount())
        .put("meanDistance", metrics.meanDistance())
        .put("meanAngle", metrics.meanAngleDegrees())
        .put("meanOffsetX", metrics.meanOffsetX())
        .put("meanOffsetY", metrics.meanOffsetY());
  }

  private void writePrintRows(OutputStream out) throws IOException {
    Csv.Writer writer =
        Csv.createWriter(
            out, List.of("print", "profile", "paired", "missed", "false", "ignored", "failure"));
    for (PrintScore print : scores.prints()) {
      MinutiaTally tally = print.computeTotal();
      writer.writeRow(
          print.name(),
          print.profile().name(),
          tally.pairCount(),
          tally.missedCount(),
          tally.falseCount(),
          tally.ignoredCount(),
          print.failure().orElse(null));
    }
    writer.flush();
  }
}
