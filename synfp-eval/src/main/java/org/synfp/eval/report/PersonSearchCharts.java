package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatPercent;
import static org.synfp.eval.report.PersonSearchTables.formatFingers;

import com.google.common.collect.Iterables;
import com.google.common.math.IntMath;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.person.PersonRateCalculator;

/** The charts of a search of persons. */
record PersonSearchCharts(PersonSearchTables tables) {
  /** Returns a chart for each supported FPIR. */
  List<ReportChart> createFingerCharts() {
    return tables.listSupportedFpirs().stream()
        .map(
            fpir -> {
              ReportChart chart = createFnirChart(fpir, "Fingers").useIntegerXAxis();
              plotFnir(chart, "FNIR", tables.selectByFingers(), PersonSearchMetrics::fingers, fpir);
              return chart;
            })
        .toList();
  }

  /** Returns a chart for each supported FPIR. */
  List<ReportChart> createGallerySizeCharts() {
    return tables.listSupportedFpirs().stream().map(this::createGallerySizeChart).toList();
  }

  ReportChart createDetChart() {
    ReportChart chart = new ReportChart("DET curve", "FPIR", "FNIR").useLogarithmicAxes();
    PersonRateCalculator calculator = new PersonRateCalculator(tables.scores());
    for (int fingerCount : listPlottedFingerCounts()) {
      ReportPage.plotDetCurve(
          chart, formatFingers(fingerCount), calculator.computeDetCurve(fingerCount));
    }
    return chart.showLegend();
  }

  private ReportChart createGallerySizeChart(double fpir) {
    ReportChart chart =
        createFnirChart(fpir, "Gallery entries").useLogarithmicCountXAxis().showLegend();
    for (int fingerCount : listPlottedFingerCounts()) {
      plotFnir(
          chart,
          formatFingers(fingerCount),
          tables.selectByGallerySize(fingerCount),
          PersonSearchMetrics::gallery,
          fpir);
    }
    return chart;
  }

  /** Returns 1, 2, 4 and the highest count, since ten lines with intervals are not legible. */
  private List<Integer> listPlottedFingerCounts() {
    List<Integer> counts = tables.scores().setup().fingerCounts();
    return counts.stream()
        .filter(n -> (IntMath.isPowerOfTwo(n) && n <= 4) || n.equals(Iterables.getLast(counts)))
        .toList();
  }

  private static ReportChart createFnirChart(double fpir, String xAxisTitle) {
    String title = "FNIR at FPIR " + formatPercent(fpir) + ", with 95% intervals";
    return new ReportChart(title, xAxisTitle, "FNIR").usePercentageYAxis();
  }

  private static void plotFnir(
      ReportChart chart,
      String label,
      List<PersonSearchMetrics> metrics,
      ToDoubleFunction<PersonSearchMetrics> getX,
      double fpir) {
    List<PersonSearchMetrics> points =
        metrics.stream().filter(m -> m.atFpir().containsKey(fpir)).toList();
    if (points.size() > 1) {
      List<Rate> rates = points.stream().map(m -> m.fnirAtFpir(fpir)).toList();
      chart.addLineWithInterval(
          label,
          points.stream().mapToDouble(getX).toArray(),
          rates.stream().mapToDouble(Rate::value).toArray(),
          rates.stream().mapToDouble(Rate::low).toArray(),
          rates.stream().mapToDouble(Rate::high).toArray());
    }
  }
}
