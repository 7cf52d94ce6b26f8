package org.synfp.eval.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.SnapshotScore;

/** The table of a training's snapshots, and the plots of the paper's Figures 3 to 5. */
public final class SnapshotReport {
  private static final String X_AXIS_LABEL = "thousands of real images shown";
  private static final int BIN_COUNT = 20;

  private final String scorerName;
  private final double qualityThreshold;
  private final SnapshotScore realScore;
  private final Map<SnapshotScore, List<GreyImage>> snapshots = new LinkedHashMap<>();

  /**
   * The distance in {@code realScore} is that between the odd-indexed and the even-indexed real
   * patches.
   */
  public SnapshotReport(String scorerName, double qualityThreshold, SnapshotScore realScore) {
    this.scorerName = scorerName;
    this.qualityThreshold = qualityThreshold;
    this.realScore = realScore;
  }

  public void add(SnapshotScore score, List<GreyImage> images) {
    snapshots.put(
        score,
        images.stream().map(image -> Images.resample(image, GreyImage.STANDARD_PPI)).toList());
  }

  public TextTable createTable(SnapshotScore best) {
    TextTable table =
        new TextTable(
            "Snapshots", "images shown", "mean quality", formatThresholdLabel(), "distance", "");
    for (SnapshotScore score : snapshots.keySet()) {
      String remark = score.equals(best) ? "best" : score.fullSize() ? "" : "still growing";
      addRow(table, NumberFormats.formatCount(score.shown()), score, remark);
    }
    addRow(table, "real patches", realScore, "odd from even");
    return table.setNote(
        "Quality is by %s, of %s samples each. Distance is that of the ridges from the real ones."
            .formatted(scorerName, NumberFormats.formatCount(best.samples())));
  }

  private static void addRow(TextTable table, String name, SnapshotScore score, String remark) {
    table.addRow(
        name,
        NumberFormats.formatNumber(score.meanQuality(), 3),
        NumberFormats.formatPercent(score.goodFraction()),
        NumberFormats.formatNumber(score.distance(), 3),
        remark);
  }

  private String formatThresholdLabel() {
    return "above " + NumberFormats.formatNumber(qualityThreshold, 3);
  }

  public void writeCsv(OutputStream out) throws IOException {
    Csv.Writer csv =
        Csv.createWriter(
            out, List.of("shown", "full_size", "samples", "good", "mean_quality", "distance"));
    for (SnapshotScore s : snapshots.keySet()) {
      csv.writeRow(
          s.shown(),
          s.fullSize(),
          s.samples(),
          s.good(),
          s.qualities().isEmpty() ? null : s.meanQuality(),
          s.distance());
    }
    csv.flush();
  }

  public HtmlPage createPage(SnapshotScore best, boolean includeSamples) {
    HtmlPage page =
        new HtmlPage(
                "Snapshots of a GAN",
                includeSamples
                    ? "Keep this page private: its samples are not audited, and may show real"
                        + " fingers."
                    : ReportPage.IMAGES_OMITTED_NOTE)
            .addSection("Scores")
            .addTables(List.of(createTable(best)))
            .addSection("Plots")
            .addChart(createProgressChart("Mean quality", "quality", SnapshotScore::meanQuality))
            .addChart(
                createProgressChart(
                        "Fraction of quality " + formatThresholdLabel(),
                        "samples",
                        SnapshotScore::goodFraction)
                    .usePercentageYAxis())
            .addChart(
                new ReportChart("Quality of the best snapshot", "quality", "samples")
                    .usePercentageYAxis()
                    .addHistogram("best snapshot", streamQualities(best), 0, 100, BIN_COUNT)
                    .addHistogram("real patches", streamQualities(realScore), 0, 100, BIN_COUNT))
            .addChart(
                createProgressChart(
                    "Distance to the real patches", "distance", SnapshotScore::distance));
    if (!includeSamples) {
      return page;
    }
    page.addSection("Samples");
    snapshots.forEach(
        (score, images) ->
            page.addImages(
                "After " + NumberFormats.formatCount(score.shown()) + " images", images));
    return page;
  }

  /** Plots {@code measure} against training progress, and marks the first full-size snapshot. */
  private ReportChart createProgressChart(
      String title, String yAxisLabel, ToDoubleFunction<SnapshotScore> measure) {
    List<SnapshotScore> scores = List.copyOf(snapshots.keySet());
    ReportChart chart =
        new ReportChart(title, X_AXIS_LABEL, yAxisLabel)
            .addLineWithMarkers(
                "snapshots",
                toThousandsOfImages(scores),
                scores.stream().mapToDouble(measure).toArray());
    List<SnapshotScore> firstFullSize =
        scores.stream().filter(SnapshotScore::fullSize).limit(1).toList();
    return scores.get(0).fullSize()
        ? chart
        : chart.addLineWithMarkers(
            "full size reached",
            toThousandsOfImages(firstFullSize),
            firstFullSize.stream().mapToDouble(measure).toArray());
  }

  private static double[] toThousandsOfImages(List<SnapshotScore> scores) {
    return scores.stream().mapToDouble(score -> score.shown() / 1000.0).toArray();
  }

  private static DoubleStream streamQualities(SnapshotScore score) {
    return score.qualities().stream().mapToDouble(Double::doubleValue);
  }
}
