package org.synfp.eval.report;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import org.synfp.eval.analysis.EvaluationResult;
import org.synfp.eval.analysis.ResultSubgroup;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.ProvenanceResolver;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/** Lays out {@code report.html}. */
public final class ReportPage {
  static final String IMAGES_OMITTED_NOTE =
      "Prints that may be real people's are not shown. To show them, give --include-real-images.";
  static final String REAL_IMAGES_WARNING =
      "These may be real people's prints. Pass this report on with care.";

  private static final int WORST_PAIR_COUNT = 6;
  private static final int DET_POINT_COUNT = 150;
  private static final int BIN_COUNT = 100;

  /** Class labels are user-supplied and unlimited in number, so the plots are limited. */
  private static final int MAX_PLOTTED_CLASS_COUNT = 9;

  private final EvaluationResult report;
  private final RawScores results;
  private final HtmlPage page;

  private ReportPage(EvaluationResult report, String heading) {
    this.report = report;
    results = report.run().results();
    page =
        new HtmlPage(
            "Evaluation of " + report.run().matcher(),
            heading + ". " + ReportTables.INTERVALS_NOTE);
  }

  public static HtmlPage of(EvaluationResult report, boolean includeRealImages) throws IOException {
    ReportTables tables = new ReportTables(report);
    ReportPage layout = new ReportPage(report, tables.formatHeading());
    HtmlPage page = layout.page;
    page.addSection("Results").addTables(tables.createOverviewTables());
    layout.addCurves();
    page.addSection("Rates by group").addTables(tables.tabulateGroups());
    layout.addQualityChart();
    report
        .byProfiles()
        .forEach(
            (profiles, rates) ->
                page.addCollapsibleTables(
                    "Profiles " + profiles, ReportTables.createDetailTables(rates)));
    report
        .byGrade()
        .forEach(
            (grade, rates) ->
                page.addCollapsibleTables(
                    "Grade " + grade, ReportTables.createDetailTables(rates)));
    report
        .byClass()
        .forEach(
            (label, rates) ->
                page.addCollapsibleTables(label, ReportTables.createDetailTables(rates)));
    report
        .byQuality()
        .forEach(
            (band, rates) ->
                page.addCollapsibleTables(
                    "Quality " + band, ReportTables.createDetailTables(rates)));
    new PeopleReport(report.byPeople()).addDetailTables(page);
    layout.addWorstPairs("Mated pairs that scored worst", true, includeRealImages);
    layout.addWorstPairs("Impostor pairs that scored best", false, includeRealImages);
    return ReportTables.addStackTraces(page, report.run().results().listFailures());
  }

  private void addCurves() {
    ReportChart detChart = new ReportChart("DET curve", "FMR", "FNMR").useLogarithmicAxes();
    List<ReportChart> distributions = new ArrayList<>();
    List<ResultSubgroup> groups = new ArrayList<>(List.of(ResultSubgroup.ALL));
    ResultSubgroup.byClass(results).stream().limit(MAX_PLOTTED_CLASS_COUNT).forEach(groups::add);
    double[] range = null;
    for (ResultSubgroup group : groups) {
      DetCurve curve = results.computeDetCurve(group.pairs());
      range = range == null ? curve.getScoreRange() : range;
      plotDetCurve(detChart, group.label(), curve);
      distributions.add(createDistributionChart(group.label(), curve, range));
      if (group.equals(ResultSubgroup.ALL)) {
        createOverlapChart(curve, range).ifPresent(distributions::add);
      }
    }
    report
        .baselineScores()
        .ifPresent(
            baseline ->
                plotDetCurve(
                    baseline.computeDetCurve(ResultSubgroup.ALL.pairs()),
                    (fmr, fnmr) -> detChart.addReferenceLine("baseline (all)", fmr, fnmr)));
    page.addSection("Curves").addChart(detChart);
    if (detChart.isEmpty()) {
      page.addNote("There is no DET curve: no threshold gives both kinds of error.");
    }
    report
        .overall()
        .identification()
        .ifPresent(identification -> page.addChart(createCmcChart(identification)));
    page.addSection("Score distributions");
    distributions.forEach(page::addChart);
  }

  static void plotDetCurve(ReportChart detChart, String label, DetCurve curve) {
    plotDetCurve(curve, (fmr, fnmr) -> detChart.addLine(label, fmr, fnmr));
  }

  /** A logarithmic axis has no 0, so the curve ends where FMR or FNMR reaches 0. */
  private static void plotDetCurve(DetCurve curve, BiConsumer<double[], double[]> addLine) {
    if (curve.getMatedTrials().size() == 0 || curve.getNonMatedTrials().size() == 0) {
      return;
    }
    double minFmr = 1.0 / curve.getNonMatedTrials().size();
    double[] fmr =
        DoubleStream.iterate(0, step -> step <= DET_POINT_COUNT, step -> step + 1)
            .map(step -> Math.pow(minFmr, 1 - step / DET_POINT_COUNT))
            .filter(rate -> curve.computeFnmrAtFmr(rate) > 0)
            .toArray();
    addLine.accept(fmr, Arrays.stream(fmr).map(curve::computeFnmrAtFmr).toArray());
  }

  /** Magnifies the scores up to a little past the best impostor's, if they fill only a few bins. */
  private Optional<ReportChart> createOverlapChart(DetCurve curve, double[] range) {
    double width =
        1.5 * (curve.getNonMatedTrials().streamScores().max().orElse(Double.NaN) - range[0]);
    return curve.hasOverlap() && width > 0 && width < (range[1] - range[0]) / 3
        ? Optional.of(
            createDistributionChart(
                "the overlap, with all better scores in the outermost bin",
                curve,
                new double[] {range[0], range[0] + width}))
        : Optional.empty();
  }

  private ReportChart createDistributionChart(String label, DetCurve curve, double[] range) {
    ReportChart chart =
        new ReportChart("Scores: " + label, "Score", "Fraction of pairs").usePercentageYAxis();
    if (curve.hasOverlap()) {
      chart.useLogarithmicYAxis(
          Math.max(curve.getMatedTrials().size(), curve.getNonMatedTrials().size()));
    }
    double sign = results.higherIsBetter ? 1 : -1;
    double from = Math.min(sign * range[0], sign * range[1]);
    double to = Math.max(sign * range[0], sign * range[1]);
    for (Map.Entry<String, ComparisonTrials> kind :
        List.of(
            Map.entry("genuine", curve.getMatedTrials()),
            Map.entry("impostor", curve.getNonMatedTrials()))) {
      chart.addHistogram(
          kind.getKey(), kind.getValue().streamScores().map(s -> sign * s), from, to, BIN_COUNT);
    }
    return chart;
  }

  private static ReportChart createCmcChart(IdentificationMetrics identification) {
    return new ReportChart("CMC curve", "Rank", "Mates found")
        .usePercentageYAxis()
        .addLineWithMarkers(
            "all",
            identification.cmc().keySet().stream().mapToDouble(rank -> rank).toArray(),
            identification.cmc().values().stream().mapToDouble(rate -> rate.value()).toArray());
  }

  private void addQualityChart() {
    page.addChart(
        new ReportChart("Quality: " + report.scorerName(), "Quality", "Fraction of prints")
            .usePercentageYAxis()
            .addHistogram(
                "prints",
                Arrays.stream(results.quality).filter(q -> !Double.isNaN(q)),
                0,
                100,
                20));
  }

  private void addWorstPairs(String title, boolean mated, boolean includeRealImages)
      throws IOException {
    Comparator<Integer> worseFirst =
        Comparator.<Integer>comparingDouble(pair -> (mated ? 1 : -1) * results.getSimilarity(pair))
            .thenComparing(pair -> pair);
    List<Integer> worstPairs =
        results
            .pairs
            .streamIndices()
            .filter(
                pair -> results.isMated(pair) == mated && !Double.isNaN(results.scores.get(pair)))
            .boxed()
            .collect(Comparators.least(WORST_PAIR_COUNT, worseFirst));
    page.addSection(title);
    MinutiaeOverlays overlays = new MinutiaeOverlays(report.provenance());
    boolean hasOmittedImages = false;
    for (int pair : worstPairs) {
      List<byte[]> images = new ArrayList<>();
      for (int print : new int[] {results.pairs.getProbe(pair), results.pairs.getCandidate(pair)}) {
        PrintHandle.Source source = results.prints.get(print).source();
        if (source.hasImage()
            && (includeRealImages
                || ProvenanceResolver.isSafeToDisplay(source, report.provenance()))) {
          images.add(overlays.renderPng(results.prints.get(print)));
        } else {
          hasOmittedImages |= source.hasImage();
        }
      }
      page.addPngs(
          results.formatPairName(pair)
              + ": "
              + NumberFormats.formatNumber(results.scores.get(pair), 4),
          images);
    }
    overlays.formatLegend().ifPresent(page::addNote);
    if (hasOmittedImages) {
      page.addNote(IMAGES_OMITTED_NOTE);
    } else if (includeRealImages) {
      page.addNote(REAL_IMAGES_WARNING);
    }
  }
}
