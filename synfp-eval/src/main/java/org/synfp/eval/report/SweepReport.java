package org.synfp.eval.report;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.sample.PrintSet;

/** Formats a perturbation sweep as text and report files. */
public record SweepReport(
    ScoredRun scored,
    List<Provenance> provenance,
    double threshold,
    List<Curve> curves,
    Map<String, String> unmeasuredReasons) {

  /** The FNMR and the median mated score at each level of one factor. */
  public record Curve(
      String factor, String unit, SortedMap<Double, Rate> rates, DoubleUnaryOperator medianScore) {}

  public String formatSummary() {
    return ReportTables.formatText(
        formatHeading(),
        Stream.concat(createInputTables().stream(), createTables().stream()).toList());
  }

  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory = ReportDirectory.clear(directory, ReportKind.OTHER, List.of());
    ReportJson factors = new ReportJson();
    HtmlPage page =
        new HtmlPage(
            "Sweep of " + scored.matcher(), formatHeading() + ". " + ReportTables.INTERVALS_NOTE);
    page.addSection("Input").addTables(createInputTables());
    page.addSection("FNMR and scores against each factor");
    for (Curve curve : curves) {
      factors.put(
          curve.factor,
          ReportJson.serializeArray(
              curve.rates.entrySet(),
              e ->
                  ReportJson.serializeRate(e.getValue())
                      .put("level", e.getKey())
                      .put("medianScore", curve.medianScore.applyAsDouble(e.getKey()))));
      addCharts(page, curve);
    }
    reportDirectory.writeJson(
        ReportJson.createHeader("sweep", scored)
            .putProvenance(provenance)
            .put(
                "unmeasuredFactors", new Gson().toJsonTree(List.copyOf(unmeasuredReasons.keySet())))
            .put("threshold", threshold)
            .put("fnmr", factors)
            .toJsonObject());
    reportDirectory.writePage(
        ReportTables.addStackTraces(
            page.addSection("Figures").addTables(createTables()), scored.results().listFailures()));
  }

  private static void addCharts(HtmlPage page, Curve curve) {
    double[] x = curve.rates.keySet().stream().mapToDouble(level -> level).toArray();
    page.addChart(
        new ReportChart(curve.factor, curve.unit, "FNMR")
            .usePercentageYAxis()
            .addLineWithMarkers("FNMR", x, extractValues(curve.rates, Rate::value))
            .addConfidenceInterval(
                x, extractValues(curve.rates, Rate::low), extractValues(curve.rates, Rate::high)));
    page.addChart(
        new ReportChart(curve.factor, curve.unit, "Median score")
            .addLineWithMarkers("score", x, Arrays.stream(x).map(curve.medianScore).toArray()));
  }

  private static double[] extractValues(Map<Double, Rate> rates, ToDoubleFunction<Rate> accessor) {
    return rates.values().stream().mapToDouble(accessor).toArray();
  }

  private String formatHeading() {
    PrintSet prints = scored.results().prints;
    return "%s on %s: %s fingers, as %s; threshold %s"
        .formatted(
            scored.matcher(),
            prints,
            NumberFormats.formatCount(prints.getPrintIndicesByFinger().size()),
            scored.input(),
            NumberFormats.formatNumber(threshold, 6));
  }

  private List<TextTable> createInputTables() {
    TextTable unmeasured = new TextTable("Not measured");
    unmeasuredReasons.forEach((label, reason) -> unmeasured.addRow(label, reason));
    return List.of(ReportTables.createProvenanceTable(provenance), unmeasured);
  }

  private List<TextTable> createTables() {
    List<TextTable> tables = new ArrayList<>();
    for (Curve curve : curves) {
      TextTable table =
          new TextTable(curve.factor + " (" + curve.unit + ")", "Level", "FNMR", "Median score");
      curve.rates.forEach(
          (level, rate) ->
              table.addRow(
                  NumberFormats.formatNumber(level, 6),
                  rate.toString(),
                  NumberFormats.formatNumber(curve.medianScore.applyAsDouble(level), 3)));
      tables.add(table);
    }
    tables.add(ReportTables.createRunFailureTable(scored));
    return tables;
  }
}
