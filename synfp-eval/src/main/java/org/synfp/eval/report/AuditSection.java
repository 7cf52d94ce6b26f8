package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatNumber;
import static org.synfp.eval.format.NumberFormats.formatPercent;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.synfp.api.GreyImage;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.metrics.MatchCountPrediction;
import org.synfp.eval.privacy.AuditEntry;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.privacy.AuditResult;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** The part of an audit's report that concerns one matcher. */
final class AuditSection {
  private static final int MAX_LISTED_PRINT_COUNT = 6;
  private static final int MAX_LISTED_MATCH_COUNT = 5;

  private final AuditResult audit;
  private final AuditResult.Configuration configuration;

  AuditSection(AuditResult audit) {
    this.audit = audit;
    configuration = audit.configuration();
  }

  void addToPage(HtmlPage page, boolean includesRealImages) throws IOException {
    page.addSection(formatHeading()).addTables(createTables()).addChart(createBestScoreChart());
    if (includesRealImages) {
      page.addSection("Closest pairs for " + configuration.matcher());
      for (AuditEntry entry : findClosestEntries()) {
        GreyImage real = readImage(configuration.real(), entry.nearest());
        page.addImages(
            entry.name() + " with " + formatNearest(entry) + ": " + formatNumber(entry.score(), 4),
            List.of(
                readImage(configuration.synthetic(), entry.name()),
                entry.mirrored() ? HorizontalFlip.of(real) : real));
      }
    }
  }

  String formatHeading() {
    return "%s, linkable at %s"
        .formatted(configuration.matcher(), formatNumber(audit.threshold(), 4));
  }

  List<TextTable> createTables() {
    TextTable bandTable =
        new TextTable("Best score of each synthetic print", "Band", "Prints", "Fraction");
    countByScoreBand()
        .forEach(
            (band, printCount) ->
                bandTable.addRow(
                    band,
                    formatCount(printCount),
                    formatPercent(printCount / (double) audit.entries().size())));
    TextTable matchCountTable =
        new TextTable("Real prints that each one matches", "Matches", "Prints");
    countByMatchCount()
        .forEach(
            (matchCount, printCount) ->
                matchCountTable.addRow(
                    matchCount + (matchCount == MAX_LISTED_MATCH_COUNT ? " or more" : ""),
                    formatCount(printCount)));
    TextTable closestTable =
        new TextTable("Closest to a real print", "Print", "Score", "Nearest", "Matches");
    findClosestEntries()
        .forEach(
            e ->
                closestTable.addRow(
                    e.name(),
                    formatNumber(e.score(), 4),
                    formatNearest(e),
                    formatCount(e.matches())));
    TextTable notComparedTable = new TextTable("Not compared", "Print", "Cause");
    audit.entries(Status.NOT_COMPARED).stream()
        .limit(MAX_LISTED_PRINT_COUNT)
        .forEach(entry -> notComparedTable.addRow(entry.name(), entry.doubt()));
    return List.of(
        bandTable,
        matchCountTable,
        createChanceTable(),
        createControlTable(),
        closestTable,
        notComparedTable);
  }

  /**
   * Counts the prints per score band. For bozorth3 these are the paper's: under 30, 30 to 39, and
   * 40 or more.
   */
  private Map<String, Long> countByScoreBand() {
    String linkThresholdText = formatNumber(audit.threshold(), 4);
    double matchThreshold = configuration.matchThreshold().orElse(audit.threshold());
    List<AuditEntry> linkable = audit.entries(Status.LINKABLE);
    long matchingCount =
        linkable.stream()
            .filter(e -> configuration.sign() * e.score() >= configuration.sign() * matchThreshold)
            .count();
    String worsePrefix = configuration.sign() > 0 ? "under " : "over ";
    Map<String, Long> bands = new LinkedHashMap<>();
    bands.put(worsePrefix + linkThresholdText, (long) audit.entries(Status.ANONYMOUS).size());
    if (configuration.matchThreshold().isPresent()) {
      bands.put(
          linkThresholdText + " to " + worsePrefix + formatNumber(matchThreshold, 4),
          linkable.size() - matchingCount);
    }
    bands.put(
        formatNumber(matchThreshold, 4) + (configuration.sign() > 0 ? " or more" : " or less"),
        matchingCount);
    bands.put("not compared", (long) audit.entries(Status.NOT_COMPARED).size());
    return bands;
  }

  private Map<Integer, Long> countByMatchCount() {
    return audit.entries().stream()
        .filter(entry -> entry.status() != Status.NOT_COMPARED)
        .collect(
            Collectors.groupingBy(
                entry -> Math.min(MAX_LISTED_MATCH_COUNT, entry.matches()),
                TreeMap::new,
                Collectors.counting()));
  }

  private TextTable createChanceTable() {
    TextTable table = new TextTable("Against chance", "", "Found", "By chance (95% interval)");
    String linkableCountText = formatCount(audit.entries(Status.LINKABLE).size());
    if (!audit.copies().isEmpty()) {
      table.addRow("Copies of a real print", formatCount(audit.copies().size()), "none");
    }
    if (audit.chance().isEmpty()) {
      return table
          .addRow("Linkable prints", linkableCountText, "not known")
          .setNote(
              "To estimate chance takes 200 pairs of different real fingers, and files named"
                  + " <finger>_<impression> with one name for each finger.");
    }
    ChanceMatchEstimate estimate = audit.chance().get();
    return table
        .addRow("Linkable prints", linkableCountText, estimate.linkable().toString())
        .addRow("Matching pairs", formatCount(audit.matches()), estimate.matches().toString())
        .addRow(
            "Copies, and prints that score beyond " + formatNumber(estimate.ceiling(), 3),
            formatCount(audit.beyondChance().size()),
            "none");
  }

  private TextTable createControlTable() {
    TextTable table = new TextTable("Pairs of real prints that match");
    audit.chance().ifPresent(c -> table.addRow("Of different fingers", c.rate().toString()));
    if (audit.matesLinked().trials() > 0) {
      table.addRow("Of one finger", audit.matesLinked().toString());
    }
    int duplicatePairCount = audit.chance().map(ChanceMatchEstimate::twins).orElse(0);
    return duplicatePairCount == 0
        ? table
        : table.setNote(
            "Pairs of fingers left out, as one finger under two names: "
                + formatCount(duplicatePairCount));
  }

  private List<AuditEntry> findClosestEntries() {
    return audit.entries().stream()
        .filter(entry -> !Double.isNaN(entry.score()))
        .collect(
            Comparators.least(
                MAX_LISTED_PRINT_COUNT,
                Comparator.<AuditEntry>comparingDouble(
                        entry -> -configuration.sign() * entry.score())
                    .thenComparing(AuditEntry::name)));
  }

  private static String formatNearest(AuditEntry entry) {
    return entry.nearest() + (entry.mirrored() ? ", mirrored" : "");
  }

  private ReportChart createBestScoreChart() {
    double[] synthetic =
        audit.entries().stream().mapToDouble(AuditEntry::score).filter(Double::isFinite).toArray();
    double[] real =
        audit
            .controlScores()
            .streamScores()
            .filter(similarity -> Math.abs(similarity) < Double.MAX_VALUE)
            .map(similarity -> configuration.sign() * similarity)
            .toArray();
    DoubleSummaryStatistics range =
        DoubleStream.concat(Arrays.stream(synthetic), Arrays.stream(real)).summaryStatistics();
    return new ReportChart(
            "Best score against a real print of another finger", "Score", "Fraction of prints")
        .usePercentageYAxis()
        .addHistogram("synthetic", Arrays.stream(synthetic), range.getMin(), range.getMax(), 60)
        .addHistogram("real", Arrays.stream(real), range.getMin(), range.getMax(), 60);
  }

  private static GreyImage readImage(PrintSet prints, String name) throws IOException {
    PrintHandle print =
        prints.getAll().stream().filter(p -> p.name().equals(name)).findAny().orElseThrow();
    return print.loadStandardImage(new PrintHandle.ImpressionCache());
  }

  /** Adds this matcher's fields to {@code json}, and returns it. */
  ReportJson putFields(ReportJson json) {
    List<ReportJson> bands = new ArrayList<>();
    countByScoreBand()
        .forEach((band, n) -> bands.add(new ReportJson().put("band", band).put("prints", n)));
    return json.put("matcher", configuration.matcher())
        .put("higherIsBetter", configuration.sign() > 0)
        .put("threshold", audit.threshold())
        .put("verdict", EnumLabels.of(audit.verdict()))
        .put("syntheticPrints", configuration.synthetic().size())
        .put("realPrints", configuration.real().size())
        .put("anonymous", audit.entries(Status.ANONYMOUS).size())
        .put("linkable", audit.entries(Status.LINKABLE).size())
        .put("notCompared", audit.entries(Status.NOT_COMPARED).size())
        .put("matches", audit.matches())
        .put("beyondChance", audit.beyondChance().size())
        .put("bands", ReportJson.serializeArray(bands, band -> band))
        .put("chance", audit.chance().map(AuditSection::toJson))
        .put("matesLinked", ReportJson.serializeRate(audit.matesLinked()));
  }

  private static ReportJson toJson(ChanceMatchEstimate estimate) {
    return new ReportJson()
        .put("rate", ReportJson.serializeRate(estimate.rate()))
        .put("linkable", toJson(estimate.linkable()))
        .put("matches", toJson(estimate.matches()))
        .put("ceiling", estimate.ceiling())
        .put("twins", estimate.twins());
  }

  private static ReportJson toJson(MatchCountPrediction prediction) {
    return new ReportJson()
        .put("expected", prediction.expected())
        .put("low", prediction.low())
        .put("high", prediction.high());
  }
}
