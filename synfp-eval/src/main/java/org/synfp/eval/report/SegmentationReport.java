package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatPercent;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.synfp.core.FingerPosition;
import org.synfp.core.SlapPosition;
import org.synfp.core.math.Quantiles;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.SegmentationMetrics;
import org.synfp.eval.segmentation.BoxSide;
import org.synfp.eval.segmentation.FingerScore;
import org.synfp.eval.segmentation.SegmentationRateCalculator;
import org.synfp.eval.segmentation.SegmentationRun;

/** Formats the scores of a slap segmentation as text and report files. */
public final class SegmentationReport {
  static final String KIND = "segmentation";
  static final String CSV_FILE = "segment-errors.csv";
  private static final String INTERVALS_NOTE =
      "Intervals are 95%, and allow for fingers of one subject.";

  private final SegmentationRun run;
  private final List<FingerScore> scores;
  private final List<Path> inputs;

  /** Creates a report, which will not replace any of {@code inputs}. */
  public SegmentationReport(SegmentationRun run, List<Path> inputs) {
    this.run = run;
    this.inputs = inputs;
    scores = run.scoreFingers();
  }

  public SegmentationMetrics computeOverall() {
    return SegmentationRateCalculator.computeMetrics(scores);
  }

  public Map<FingerPosition, SegmentationMetrics> computeByFinger() {
    return SegmentationRateCalculator.computeGroupMetrics(scores, FingerScore::position);
  }

  public Map<SlapPosition, SegmentationMetrics> computeBySlap() {
    return SegmentationRateCalculator.computeGroupMetrics(scores, score -> score.slap().position());
  }

  public Rate computeSlapRate(Predicate<SlapPosition> isIncluded) {
    return SegmentationRateCalculator.computeSlapRate(
        run.slaps().stream().filter(slap -> isIncluded.test(slap.position())).toList());
  }

  public String formatSummary() {
    return ReportTables.formatText(formatHeading(), createTables(), INTERVALS_NOTE);
  }

  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory =
        ReportDirectory.clear(directory, ReportKind.SEGMENTATION, inputs);
    AtomicFile.write(directory.resolve(CSV_FILE), this::writeScores);
    reportDirectory.writeJson(serializeReport().toJsonObject());
    HtmlPage page = new HtmlPage("Slap segmentation", formatHeading() + ". " + INTERVALS_NOTE);
    reportDirectory.writePage(page.addSection("Results").addTables(createTables()));
  }

  private String formatHeading() {
    return "Segmentation of %s slaps%s"
        .formatted(
            formatCount(run.slaps().size()),
            run.isAxisAligned() ? ", against axis-aligned true boxes" : "");
  }

  private List<TextTable> createTables() {
    TextTable slapRates = new TextTable("Slaps with every finger correct and none extra");
    for (SlapPosition position : computeBySlap().keySet()) {
      slapRates.addRow(formatSlap(position), computeSlapRate(position::equals).toString());
    }
    return List.of(
        createOverallTable(),
        slapRates.addRow("All", computeSlapRate(position -> true).toString()),
        createGroupTable("Fingers by slap", computeBySlap(), SegmentationReport::formatSlap),
        createGroupTable(
            "Fingers by position",
            computeByFinger(),
            finger -> finger.code() + " " + EnumLabels.of(finger)),
        createSideTable());
  }

  private static String formatSlap(SlapPosition position) {
    return position.code() + " " + EnumLabels.of(position);
  }

  private TextTable createOverallTable() {
    SegmentationMetrics metrics = computeOverall();
    long unsegmentedCount =
        run.slaps().stream()
            .filter(slap -> slap.reported().isEmpty() && !slap.truth().isEmpty())
            .count();
    return new TextTable("Fingers")
        .addRow("Correct", metrics.correct().toString())
        .addRow("Correct, ignoring the bottom", metrics.correctIgnoringBottom().toString())
        .addRow("Box contains the true centre", metrics.containsCentre().toString())
        .addRow("Missed", formatCount(metrics.missedCount()))
        .addRow("Extra", formatCount(metrics.extraCount()))
        .addRow("Sequence errors", formatCount(metrics.sequenceErrorCount()))
        .setNote(
            unsegmentedCount == 0
                ? ""
                : "Slaps without any box, whose fingers count as missed: "
                    + formatCount(unsegmentedCount)
                    + ".");
  }

  private static <K> TextTable createGroupTable(
      String title, Map<K, SegmentationMetrics> groups, Function<K, String> formatKey) {
    TextTable table =
        new TextTable(
            title, "Position", "Correct", "Ignoring bottom", "Missed", "Extra", "Sequence");
    groups.forEach(
        (key, metrics) ->
            table.addRow(
                formatKey.apply(key),
                metrics.correct().toString(),
                metrics.correct().trials() == 0
                    ? ""
                    : formatPercent(metrics.correctIgnoringBottom().value()),
                formatCount(metrics.missedCount()),
                formatCount(metrics.extraCount()),
                formatCount(metrics.sequenceErrorCount())));
    return table;
  }

  private TextTable createSideTable() {
    TextTable table =
        new TextTable(
            "Sides of the reported boxes",
            "Side",
            "Tolerance",
            "Median error",
            "Too small",
            "Too large");
    for (BoxSide side : BoxSide.values()) {
      double[] errors =
          scores.stream()
              .flatMap(score -> score.comparison().stream())
              .mapToDouble(box -> box.getError(side))
              .toArray();
      double[] excessive =
          Arrays.stream(errors).filter(error -> !side.isWithinTolerance(error)).toArray();
      if (errors.length > 0) {
        table.addRow(
            side.getLabel(),
            side.getMinError() + " to " + side.getMaxError(),
            Long.toString(Math.round(Quantiles.computeMedian(Arrays.stream(errors)))),
            formatCount(Arrays.stream(excessive).filter(error -> error < 0).count()),
            formatCount(Arrays.stream(excessive).filter(error -> error > 0).count()));
      }
    }
    return table.setNote("In pixels at 500 ppi; positive is outside the true box.");
  }

  private ReportJson serializeReport() {
    return ReportJson.createHeader(KIND)
        .put("axisAligned", run.isAxisAligned())
        .put("correctSlaps", ReportJson.serializeRate(computeSlapRate(position -> true)))
        .put("overall", serializeMetrics(computeOverall()))
        .put(
            "bySlap",
            ReportJson.serializeArray(
                computeBySlap().entrySet(),
                group ->
                    serializeMetrics(group.getValue())
                        .put("position", group.getKey().code())
                        .put(
                            "correctSlaps",
                            ReportJson.serializeRate(computeSlapRate(group.getKey()::equals)))))
        .put(
            "byFinger",
            ReportJson.serializeArray(
                computeByFinger().entrySet(),
                group ->
                    serializeMetrics(group.getValue()).put("position", group.getKey().code())));
  }

  private static ReportJson serializeMetrics(SegmentationMetrics metrics) {
    return new ReportJson()
        .put("correct", ReportJson.serializeRate(metrics.correct()))
        .put("correctIgnoringBottom", ReportJson.serializeRate(metrics.correctIgnoringBottom()))
        .put("containsCentre", ReportJson.serializeRate(metrics.containsCentre()))
        .put("missed", metrics.missedCount())
        .put("extra", metrics.extraCount())
        .put("sequenceErrors", metrics.sequenceErrorCount());
  }

  private void writeScores(OutputStream out) throws IOException {
    Csv.Writer writer =
        Csv.createWriter(
            out, List.of("slap", "position", "outcome", "left", "right", "top", "bottom"));
    for (FingerScore score : scores) {
      List<@Nullable Object> cells = new ArrayList<>();
      cells.addAll(
          List.of(score.slap().name(), score.position().code(), EnumLabels.of(score.outcome())));
      for (BoxSide side : BoxSide.values()) {
        cells.add(
            score.comparison().map(box -> Math.round(10 * box.getError(side)) / 10.0).orElse(null));
      }
      writer.writeRow(cells.toArray());
    }
    writer.flush();
  }
}
