package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;
import static org.synfp.eval.format.NumberFormats.formatNumber;
import static org.synfp.eval.format.NumberFormats.formatPercent;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.person.CandidateList.Candidate;
import org.synfp.eval.person.PersonProtocol;
import org.synfp.eval.person.PersonScores;
import org.synfp.eval.person.PersonScores.Search;

/** The tables of a search of persons, for both the terminal summary and the HTML page. */
record PersonSearchTables(PersonScores scores, List<PersonSearchMetrics> metrics) {
  private static final int WORST_SEARCH_COUNT = 10;
  private static final int SIGNIFICANT_DIGITS = 4;
  private static final String LISTS_TOO_SHORT = "lists too short";

  PersonSearchMetrics getOverall() {
    return metrics.get(metrics.size() - 1);
  }

  List<PersonSearchMetrics> selectByFingers() {
    return metrics.stream().filter(m -> m.gallery() == getOverall().gallery()).toList();
  }

  List<PersonSearchMetrics> selectByGallerySize(int fingerCount) {
    return metrics.stream().filter(m -> m.fingers() == fingerCount).toList();
  }

  /** Returns the target FPIRs that the searches resolve, in descending order. */
  List<Double> listSupportedFpirs() {
    return List.copyOf(getOverall().atFpir().keySet());
  }

  long countEmptySearches() {
    return scores.searches().stream().filter(s -> s.getFullList().getLength() == 0).count();
  }

  static String formatFingers(int fingerCount) {
    return fingerCount == PersonScores.UNKNOWN_FINGER_COUNT
        ? "the system's fingers"
        : fingerCount + (fingerCount == 1 ? " finger" : " fingers");
  }

  TextTable createCountTable() {
    boolean isDeduplication = scores.setup().protocol() == PersonProtocol.DEDUPLICATION;
    TextTable table =
        new TextTable("")
            .addRow(
                isDeduplication ? "Mated searches (re-enrolments)" : "Mated searches",
                formatCount(getOverall().matedSearches()))
            .addRow(
                "Non-mated searches",
                formatCount(getOverall().nonMatedSearches())
                    + (scores.setup().reusesMatedSearches() ? ", with any mates left out" : ""))
            .addRow("Searches that returned nothing", formatCount(countEmptySearches()))
            .addRow("Mate first", formatRate(getOverall().rankOne()));
    if (scores.scorer().isImported()) {
      return table;
    }
    PersonScores.Tally tally = scores.computeTotalTally();
    table.addRow(
        "Failures to enrol",
        formatCount(tally.failedEnrolmentCount())
            + " of "
            + formatCount(tally.printCount())
            + " prints");
    if (tally.failedComparisonCount() > 0) {
      table.addRow("Failed comparisons", formatCount(tally.failedComparisonCount()));
    }
    if (scores.setup().positions().size() > 1) {
      double median = scores.scorer().nonMatedMedian();
      table
          .addRow("Order of positions", String.join(", ", scores.setup().positions()))
          .addRow(
              "Fused score of n fingers",
              Double.isNaN(median)
                  ? "their mean, since no non-mated score is known"
                  : "m + sum(score - m) / sqrt(n), with the non-mated median m = "
                      + formatScore(median));
    }
    return table;
  }

  /** Returns the thresholds and both rates at every target, supported or not. */
  static TextTable createOperatingPointTable(PersonSearchMetrics rates) {
    TextTable table =
        new TextTable(
            "Search with " + formatFingers(rates.fingers()), "At", "Threshold", "FNIR", "FPIR");
    ReportTables.addTargetRows(
        table,
        "FPIR",
        IdentificationMetrics.FPIRS,
        rates.atFpir(),
        rates.matedSearches() == 0 ? "non-mated searches, and mated ones" : "non-mated searches");
    rates
        .atThreshold()
        .ifPresent(p -> ReportTables.addOperatingPointRow(table, "Set threshold", p));
    return table;
  }

  TextTable createFingerTable() {
    return tabulateRates(
        "By number of fingers", "Fingers", selectByFingers(), m -> formatCount(m.fingers()));
  }

  TextTable createGallerySizeTable(int fingerCount) {
    String prefix = scores.setup().protocol() == PersonProtocol.DEDUPLICATION ? "up to " : "";
    return tabulateRates(
        "By gallery size, with " + formatFingers(fingerCount),
        "Entries",
        selectByGallerySize(fingerCount),
        m -> prefix + formatCount(m.gallery()));
  }

  /** Returns FNIR and its threshold at each supported FPIR; a single row is no comparison. */
  private TextTable tabulateRates(
      String title,
      String rowHeader,
      List<PersonSearchMetrics> rows,
      Function<PersonSearchMetrics, String> getLabel) {
    List<Double> fpirs = listSupportedFpirs();
    List<String> headers = new ArrayList<>(List.of(rowHeader));
    fpirs.forEach(f -> headers.addAll(List.of("FNIR at FPIR " + formatPercent(f), "Threshold")));
    if (fpirs.isEmpty()) {
      headers.addAll(List.of("FNIR at FPIR", "Mate first"));
    }
    TextTable table = new TextTable(title, headers.toArray(String[]::new));
    for (PersonSearchMetrics row : rows.size() > 1 ? rows : List.<PersonSearchMetrics>of()) {
      List<String> cells = new ArrayList<>(List.of(getLabel.apply(row)));
      for (double fpir : fpirs) {
        Optional<OperatingPoint> point = Optional.ofNullable(row.atFpir().get(fpir));
        cells.add(formatRate(point.map(OperatingPoint::fnmr)));
        cells.add(point.map(p -> formatNumber(p.threshold(), SIGNIFICANT_DIGITS)).orElse(""));
      }
      if (fpirs.isEmpty()) {
        cells.addAll(List.of("too few searches", formatRate(row.rankOne())));
      }
      table.addRow(cells.toArray(String[]::new));
    }
    return table;
  }

  /** Returns the mated searches with the worst scores of their mates. */
  TextTable createWeakestMateTable() {
    TextTable table = new TextTable("The worst scores of mates", "Probe", "Score");
    // Negated, NaN sorts last, and so a mate that was not returned is the worst.
    Comparator<Search> worstLast =
        Comparator.comparingDouble(search -> -search.getFullList().getMateSimilarity());
    scores.searches().stream()
        .filter(Search::mated)
        .sorted(worstLast.reversed())
        .limit(WORST_SEARCH_COUNT)
        .forEach(
            search -> {
              double similarity = search.getFullList().getMateSimilarity();
              table.addRow(
                  search.name(),
                  Double.isNaN(similarity) ? "not returned" : formatScore(similarity));
            });
    return table;
  }

  /** Returns the best scores of different persons, one for each search. */
  TextTable createFalseCandidateTable() {
    TextTable table =
        new TextTable("The best scores of other persons", "Probe", "Candidate", "Score");
    scores.searches().stream()
        .flatMap(
            search ->
                search.getFullList().findBestNonMated().stream()
                    .map(candidate -> Map.entry(search.name(), candidate)))
        .collect(
            Comparators.greatest(
                WORST_SEARCH_COUNT,
                Map.Entry.comparingByValue(Comparator.comparingDouble(Candidate::similarity))))
        .forEach(
            pair ->
                table.addRow(
                    pair.getKey(),
                    pair.getValue().name(),
                    formatScore(pair.getValue().similarity())));
    return table;
  }

  private String formatScore(double similarity) {
    return formatNumber(scores.scorer().applyPolarity(similarity), SIGNIFICANT_DIGITS);
  }

  private static String formatRate(Optional<Rate> rate) {
    return rate.map(Rate::toString).orElse(LISTS_TOO_SHORT);
  }
}
