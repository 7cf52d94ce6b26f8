package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatNumber;

import com.google.common.math.Stats;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.core.math.Quantiles;
import org.synfp.eval.fidelity.Feature;
import org.synfp.eval.fidelity.FeatureComparison;
import org.synfp.eval.fidelity.FeatureDistance;
import org.synfp.eval.fidelity.FeatureDistributions;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;

/** Formats a {@link FeatureComparison} as text, tables and report files. */
public final class ResemblanceReport {
  private static final int MAX_BIN_COUNT = 40;
  private static final int SAMPLE_COUNT = 6;

  /**
   * The fraction in each tail that is clamped into the outermost bin, so that outliers do not widen
   * the axis range.
   */
  private static final double OUTLIER_FRACTION = 0.001;

  private final FeatureComparison comparison;
  private final List<RateComparison> rateComparisons;

  public ResemblanceReport(FeatureComparison comparison) {
    this.comparison = comparison;
    rateComparisons =
        comparison.real.runs.stream().map(run -> RateComparison.of(comparison, run)).toList();
  }

  public String formatSummary() {
    return ReportTables.formatText(formatHeading(), createTables(), formatLegend());
  }

  public void write(Path directory, boolean includeRealImages) throws IOException {
    HtmlPage page = new HtmlPage("Synthetic against real", formatHeading() + ". " + formatLegend());
    page.addSection("Results").addTables(createTables()).addSection("Distributions");
    comparison
        .getDistances()
        .forEach((measure, distance) -> page.addChart(createChart(measure, distance)));
    page.addSection("Samples");
    boolean allShown = addSamples(page, "Synthetic", comparison.synthetic, includeRealImages);
    allShown &= addSamples(page, "Real", comparison.real, includeRealImages);
    if (includeRealImages || !allShown) {
      page.addNote(
          includeRealImages ? ReportPage.REAL_IMAGES_WARNING : ReportPage.IMAGES_OMITTED_NOTE);
    }
    ReportDirectory reportDirectory = ReportDirectory.clear(directory, ReportKind.OTHER, List.of());
    reportDirectory.writeJson(toJson());
    reportDirectory.writePage(ReportTables.addStackTraces(page, listFailures()));
  }

  private String formatHeading() {
    PrintSet synthetic = getPrints(comparison.synthetic);
    PrintSet real = getPrints(comparison.real);
    return "%s prints of %s against %s of %s, with %s%s"
        .formatted(
            formatCount(synthetic.size()),
            synthetic,
            formatCount(real.size()),
            real,
            rateComparisons.stream().map(RateComparison::matcher).collect(Collectors.joining(", ")),
            comparison.scorer.isEmpty() ? "" : " and " + comparison.scorer);
  }

  private String formatLegend() {
    return "Distances are Kolmogorov-Smirnov's: 0 is alike, 1 is disjoint. A measure differs if it"
        + " lies further off than two halves of the real prints ever do, split by "
        + (comparison.real.isSplitBySubject()
            ? "person."
            : getPrints(comparison.real).hasFingerIds() ? "finger." : "print.");
  }

  private List<TextTable> createTables() {
    TextTable measures =
        new TextTable("", "", "Synthetic mean (sd)", "Real", "Distance", "Halves (at most)", "");
    comparison
        .getDistances()
        .forEach(
            (measure, distance) ->
                addDistanceRow(
                    measures,
                    measure.getLabel(),
                    formatMoments(getValues(comparison.synthetic, measure)),
                    formatMoments(getValues(comparison.real, measure)),
                    distance));
    addDistanceRow(measures, "appearance (mean)", "", "", comparison.computeAppearanceDistance());
    if (!comparison.getDistances().containsKey(Feature.GENUINE)) {
      measures.setNote("To compare scores, both sets need mates, named <finger>_<impression>.");
    }
    List<TextTable> tables =
        new ArrayList<>(
            List.of(ReportTables.createProvenanceTable(comparison.provenance), measures));
    rateComparisons.forEach(rates -> tables.add(rates.createTable()));
    tables.add(ReportTables.createFailureTable("Failures", listFailures()));
    return tables;
  }

  private List<MatcherFailure> listFailures() {
    return Stream.of(comparison.synthetic, comparison.real)
        .flatMap(distributions -> distributions.runs.stream())
        .flatMap(run -> run.results().listFailures().stream())
        .toList();
  }

  private static void addDistanceRow(
      TextTable table, String label, String synthetic, String real, FeatureDistance distance) {
    table.addRow(
        label,
        synthetic,
        real,
        formatDistance(distance.value()),
        Double.isNaN(distance.halves())
            ? "not known"
            : formatDistance(distance.halves())
                + " ("
                + formatDistance(distance.halvesMost())
                + ")",
        distance.differs() ? "differs" : "");
  }

  private ReportChart createChart(Feature measure, FeatureDistance distance) {
    double[] synthetic = getValues(comparison.synthetic, measure);
    double[] real = getValues(comparison.real, measure);
    double from =
        Math.min(
            Quantiles.computeQuantile(Arrays.stream(synthetic), OUTLIER_FRACTION),
            Quantiles.computeQuantile(Arrays.stream(real), OUTLIER_FRACTION));
    double to =
        Math.max(
            Quantiles.computeQuantile(Arrays.stream(synthetic), 1 - OUTLIER_FRACTION),
            Quantiles.computeQuantile(Arrays.stream(real), 1 - OUTLIER_FRACTION));
    int binCount =
        (int) Math.min(MAX_BIN_COUNT, 5 + 2 * Math.sqrt(Math.min(synthetic.length, real.length)));
    if (Arrays.stream(real).allMatch(value -> value == Math.rint(value))) {
      to++; // Integer values get bins at least 1 wide, and the maximum gets its own bin.
      binCount = (int) Math.min(binCount, to - from);
    }
    String title =
        "%s: distance %s, real halves %s"
            .formatted(
                measure.getLabel(),
                formatDistance(distance.value()),
                formatDistance(distance.halves()));
    return new ReportChart(title, measure.unit, "Fraction")
        .usePercentageYAxis()
        .addHistogram("synthetic", Arrays.stream(synthetic), from, to, binCount)
        .addHistogram("real", Arrays.stream(real), from, to, binCount);
  }

  /** Adds sample images to {@code page}, and returns whether none had to be omitted for privacy. */
  private static boolean addSamples(
      HtmlPage page, String kind, FeatureDistributions distributions, boolean includeRealImages)
      throws IOException {
    PrintSet prints = getPrints(distributions);
    List<Provenance> provenances = ProvenanceResolver.findAll(prints);
    List<GreyImage> images = new ArrayList<>();
    int count = Math.min(SAMPLE_COUNT, prints.size());
    for (int i = 0; i < count; i++) {
      PrintHandle print = prints.get(i * prints.size() / count);
      if (includeRealImages || ProvenanceResolver.isSafeToDisplay(print.source(), provenances)) {
        images.add(print.loadStandardImage(new PrintHandle.ImpressionCache()));
      }
    }
    for (int i = 0; i < images.size(); i += 2) {
      page.addImages(kind, images.subList(i, Math.min(images.size(), i + 2)));
    }
    return images.size() == count;
  }

  private JsonObject toJson() {
    ReportJson measures = new ReportJson();
    for (Map.Entry<Feature, FeatureDistance> entry : comparison.getDistances().entrySet()) {
      Feature measure = entry.getKey();
      measures.put(
          measure.getLabel(),
          toJson(entry.getValue())
              .put("synthetic", toJson(getValues(comparison.synthetic, measure)))
              .put("real", toJson(getValues(comparison.real, measure))));
    }
    return rateComparisons
        .get(0)
        .putFields(ReportJson.createHeader("comparison").putProvenance(comparison.provenance))
        .put("failures", ReportJson.serializeArray(listFailures(), ReportJson::serializeFailure))
        .put("scorer", comparison.scorer.isEmpty() ? null : comparison.scorer)
        .put("syntheticPrints", getPrints(comparison.synthetic).size())
        .put("realPrints", getPrints(comparison.real).size())
        .put("look", toJson(comparison.computeAppearanceDistance()))
        .put("measures", measures)
        .put(
            "byMatcher",
            ReportJson.serializeArray(rateComparisons, rates -> rates.putFields(new ReportJson())))
        .toJsonObject();
  }

  private static ReportJson toJson(FeatureDistance distance) {
    return new ReportJson()
        .put("distance", distance.value())
        .put("halves", distance.halves())
        .put("halvesMost", distance.halvesMost())
        .put("differs", distance.differs());
  }

  private static ReportJson toJson(double[] values) {
    Stats stats = Stats.of(values);
    return new ReportJson()
        .put("count", stats.count())
        .put("mean", stats.mean())
        .put("sd", stats.populationStandardDeviation());
  }

  private static String formatMoments(double[] values) {
    Stats stats = Stats.of(values);
    return formatNumber(stats.mean(), 3)
        + " ("
        + formatNumber(stats.populationStandardDeviation(), 2)
        + ")";
  }

  private static String formatDistance(double distance) {
    return Double.isNaN(distance) ? "not known" : String.format(Locale.ROOT, "%.2f", distance);
  }

  private static double[] getValues(FeatureDistributions distributions, Feature measure) {
    return distributions.getSortedValues(measure, print -> true);
  }

  private static PrintSet getPrints(FeatureDistributions distributions) {
    return distributions.scoredRun.results().prints;
  }
}
