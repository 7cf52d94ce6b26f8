package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatNumber;
import static org.synfp.eval.format.NumberFormats.formatPercent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.analysis.EvaluationResult;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.ErrorRateDifference;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.sample.PrintSet;

/** The text and tables of a report, used by both the terminal summary and the HTML page. */
public final class ReportTables {
  static final String INTERVALS_NOTE =
      "Intervals are 95%, and allow for pairs that share a finger. \"Below\" gives the upper end"
          + " where no error was seen.";

  private final EvaluationResult report;

  public ReportTables(EvaluationResult report) {
    this.report = report;
  }

  public String formatSummary() {
    List<TextTable> tables = new ArrayList<>(createOverviewTables());
    tables.addAll(tabulateGroups());
    return formatText(formatHeading(), tables);
  }

  static String formatText(String heading, List<TextTable> tables) {
    return formatText(heading, tables, INTERVALS_NOTE);
  }

  static String formatText(String heading, List<TextTable> tables, String footer) {
    return formatBlock(heading, tables) + footer + "\n";
  }

  /** Returns the heading and the tables that have rows, each followed by an empty line. */
  static String formatBlock(String heading, List<TextTable> tables) {
    return Stream.concat(
            Stream.of(TextTable.replaceControlCharacters(heading) + "\n"),
            tables.stream().filter(table -> !table.isEmpty()).map(TextTable::formatText))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  String formatHeading() {
    ScoredRun scored = report.run();
    PrintSet prints = scored.results().prints;
    return "%s on %s: %s prints of %s fingers, as %s; protocol %s%s"
        .formatted(
            report.run().matcher(),
            prints,
            formatCount(prints.size()),
            formatCount(prints.getPrintIndicesByFinger().size()),
            scored.input(),
            report.protocol().getLabel(),
            report
                .findTouchCount()
                .map(count -> ", enrolling " + count + " of each finger")
                .orElse(""));
  }

  List<TextTable> createOverviewTables() {
    List<TextTable> tables = new ArrayList<>(List.of(createProvenanceTable(report.provenance())));
    tables.addAll(createDetailTables(report.overall()));
    report.baseline().map(ReportTables::createBaselineTable).ifPresent(tables::add);
    TextTable failures = createRunFailureTable(report.run());
    report
        .worstCaseEer()
        .ifPresent(
            eer ->
                failures.setNote(
                    "A failed mated pair counts as a false non-match. A failed impostor pair is"
                        + " left out of the FMR; had each been a false match, the EER would be "
                        + formatPercent(eer)
                        + "."));
    tables.add(failures);
    return tables;
  }

  List<TextTable> tabulateGroups() {
    List<TextTable> tables =
        new ArrayList<>(
            List.of(
                tabulateGroups("By number of enrolled touches", report.byTouchCount()),
                tabulateGroups("By profile (reference / probe)", report.byProfiles()),
                tabulateGroups("By grade of the mark", report.byGrade()),
                tabulateGroups("By class", report.byClass()),
                tabulateGroups(
                    "By quality (" + report.scorerName() + ") of the worse print",
                    report.byQuality())));
    tables.addAll(new PeopleReport(report.byPeople()).createTables());
    return tables;
  }

  /** Returns the tables of all metrics of one group. */
  static List<TextTable> createDetailTables(VerificationMetrics rates) {
    List<TextTable> tables =
        new ArrayList<>(List.of(createSummaryTable(rates), createVerificationTable(rates)));
    rates.identification().ifPresent(metrics -> tables.addAll(createIdentificationTables(metrics)));
    return tables;
  }

  static TextTable createRunFailureTable(ScoredRun scored) {
    return createFailureTable("Failures", scored.results().listFailures());
  }

  static TextTable createFailureTable(String title, List<MatcherFailure> failures) {
    TextTable table = new TextTable(title, "Cause", "Count", "Example", "Exception");
    failures.forEach(
        f -> table.addRow(f.cause(), formatCount(f.count()), f.example(), f.exceptionClass()));
    return table;
  }

  /** Adds a section with the stack trace of each failure that has one. */
  static HtmlPage addStackTraces(HtmlPage page, List<MatcherFailure> failures) {
    page.addSection("Stack traces");
    for (MatcherFailure failure : failures) {
      if (!failure.stackTrace().isEmpty()) {
        TextTable lines = new TextTable("");
        failure.stackTrace().lines().forEach(lines::addRow);
        page.addCollapsibleTables(failure.cause(), List.of(lines));
      }
    }
    return page;
  }

  private static TextTable createSummaryTable(VerificationMetrics rates) {
    TextTable table =
        new TextTable("")
            .addRow("Genuine pairs", formatCount(rates.genuinePairs()))
            .addRow("Impostor pairs", formatCount(rates.impostorPairs()))
            .addRow("EER", formatEer(rates))
            .addRow("d'", formatNumber(rates.dPrime(), 3));
    if (rates.failedToEnrol().trials() > 0) {
      table.addRow("Failures to enrol", rates.failedToEnrol().toString());
    }
    if (rates.failedGenuine().count() + rates.failedImpostor().count() > 0) {
      table.addRow("Failed genuine pairs", rates.failedGenuine().toString());
      table.addRow("Failed impostor pairs", rates.failedImpostor().toString());
    }
    if (!Double.isNaN(rates.secondsPerExtraction())) {
      table.addRow("Time per extraction", formatMilliseconds(rates.secondsPerExtraction()));
      table.addRow("Time per comparison", formatMilliseconds(rates.secondsPerComparison()));
    }
    return table;
  }

  private static TextTable createVerificationTable(VerificationMetrics rates) {
    TextTable table = new TextTable("Verification", "At", "Threshold", "FNMR", "FMR");
    rates.eer().ifPresent(eer -> addOperatingPointRow(table, "Nearest the EER", eer.nearest()));
    addTargetRows(table, "FMR", VerificationMetrics.FMRS, rates.atFmr(), "impostor pairs");
    rates.atThreshold().ifPresent(point -> addOperatingPointRow(table, "Set threshold", point));
    return table;
  }

  private static List<TextTable> createIdentificationTables(IdentificationMetrics metrics) {
    TextTable cmc =
        new TextTable(
            "Search of " + formatCount(metrics.gallery()) + " entries", "Rank", "Mates found");
    metrics.cmc().forEach((rank, rate) -> cmc.addRow(formatCount(rank), rate.toString()));
    TextTable openSetTable =
        new TextTable("Search with a threshold", "At", "Threshold", "FNIR", "FPIR");
    if (metrics.nonMatedSearches() > 0) {
      addTargetRows(
          openSetTable,
          "FPIR",
          IdentificationMetrics.FPIRS,
          metrics.atFpir(),
          "non-mated searches");
    }
    metrics
        .atThreshold()
        .ifPresent(point -> addOperatingPointRow(openSetTable, "Set threshold", point));
    return List.of(cmc, openSetTable);
  }

  static void addTargetRows(
      TextTable table,
      String rateName,
      List<Double> targets,
      Map<Double, OperatingPoint> pointsByTarget,
      String unit) {
    for (double target : targets) {
      String label = rateName + " " + formatPercent(target);
      OperatingPoint point = pointsByTarget.get(target);
      if (point == null) {
        table.addRow(
            label,
            "",
            "not supported",
            "needs " + formatCount(OperatingPoint.getRequiredTrialCount(target)) + " " + unit);
      } else {
        addOperatingPointRow(table, label, point);
      }
    }
  }

  static void addOperatingPointRow(TextTable table, String label, OperatingPoint point) {
    table.addRow(
        label, formatNumber(point.threshold(), 6), point.fnmr().toString(), point.fmr().toString());
  }

  static TextTable tabulateGroups(String title, Map<?, VerificationMetrics> groups) {
    boolean isIdentification =
        groups.values().stream().anyMatch(r -> r.identification().isPresent());
    TextTable table =
        new TextTable(
            title,
            "",
            "Genuine",
            "Impostor",
            "EER",
            isIdentification ? "Rank 1" : "FNMR at FMR 1%");
    groups.forEach(
        (label, rates) -> {
          Optional<Rate> lastColumnRate =
              isIdentification
                  ? rates.identification().map(metrics -> metrics.cmc().get(1))
                  : Optional.ofNullable(rates.atFmr().get(0.01)).map(OperatingPoint::fnmr);
          table.addRow(
              label.toString(),
              formatCount(rates.genuinePairs()),
              formatCount(rates.impostorPairs()),
              formatEer(rates),
              lastColumnRate.map(Rate::toString).orElse("not supported"));
        });
    return table;
  }

  private static TextTable createBaselineTable(BaselineComparison comparison) {
    String verdict =
        switch (comparison.verdict()) {
          case BETTER -> "Better than";
          case WORSE -> "Worse than";
          case UNDECIDED -> "Not shown to be better or worse than";
        };
    TextTable table =
        new TextTable(
            verdict + " the baseline, " + comparison.baseline(),
            "",
            "Baseline",
            "Now",
            "Change",
            "");
    for (ErrorRateDifference change : comparison.differences()) {
      table.addRow(
          change.measure(),
          change.before() == 0 ? "none seen" : formatPercent(change.before()),
          change.after() == 0 ? "none seen" : formatPercent(change.after()),
          change.low() == 0 && change.high() == 0
              ? "none seen"
              : NumberFormats.formatInterval(
                  change.after() - change.before(), change.low(), change.high()),
          EnumLabels.of(change.verdict()));
    }
    return table;
  }

  static String formatEer(VerificationMetrics rates) {
    return rates.eer().map(Object::toString).orElse("not supported");
  }

  private static String formatMilliseconds(double seconds) {
    return Double.isNaN(seconds) ? "none" : formatNumber(1000 * seconds, 3) + " ms";
  }

  static TextTable createProvenanceTable(List<Provenance> provenances) {
    TextTable table = new TextTable("Generated prints");
    for (Provenance provenance : provenances) {
      String checksum = provenance.modelChecksum();
      if (!provenance.profile().isEmpty()) {
        table.addRow("Profile", provenance.profile());
      }
      table
          .addRow("Preset", provenance.preset())
          .addRow("Generator", provenance.generator())
          .addRow(
              "Model", provenance.model() + (checksum.isEmpty() ? "" : ", SHA-256 " + checksum));
      provenance.limitations().forEach(text -> table.addRow("Limitation", text));
    }
    return table;
  }
}
