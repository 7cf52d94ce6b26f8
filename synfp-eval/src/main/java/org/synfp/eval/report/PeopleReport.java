package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.PeopleMetrics;
import org.synfp.eval.metrics.VerificationMetrics;

/** The tables and the JSON of {@link PeopleMetrics}. */
final class PeopleReport {
  private static final String SIMULATION_NOTE =
      "These effects are simulated, and cannot show a matcher's demographic bias on real people.";

  private record Grouping(String jsonKey, String title, Map<String, VerificationMetrics> groups) {}

  private final List<Grouping> traitGroupings;
  private final Grouping kinship;

  PeopleReport(PeopleMetrics metrics) {
    traitGroupings =
        List.of(
            new Grouping("bySex", "By sex", metrics.bySex()),
            new Grouping("byAge", "By age at enrolment", metrics.byAge()),
            new Grouping("byManualWork", "By manual work", metrics.byManualWork()),
            new Grouping("byElapsedYears", "By years between captures", metrics.byElapsedYears()));
    kinship = new Grouping("byKinship", "By kinship of impostors", metrics.byKinship());
  }

  /** Returns the tables that have rows. */
  List<TextTable> createTables() {
    List<TextTable> tables = new ArrayList<>();
    traitGroupings.forEach(
        grouping -> tables.add(ReportTables.tabulateGroups(grouping.title, grouping.groups)));
    tables.add(createKinshipTable());
    tables.removeIf(TextTable::isEmpty);
    if (!tables.isEmpty()) {
      tables.get(tables.size() - 1).setNote(SIMULATION_NOTE);
    }
    return tables;
  }

  void addDetailTables(HtmlPage page) {
    for (Grouping grouping : listGroupings()) {
      grouping.groups.forEach(
          (label, rates) ->
              page.addCollapsibleTables(
                  grouping.title + ": " + label, ReportTables.createDetailTables(rates)));
    }
  }

  ReportJson serializeGroupings() {
    ReportJson json = new ReportJson();
    listGroupings()
        .forEach(
            grouping -> json.put(grouping.jsonKey, ReportJson.serializeGroups(grouping.groups)));
    return json;
  }

  private List<Grouping> listGroupings() {
    List<Grouping> groupings = new ArrayList<>(traitGroupings);
    groupings.add(kinship);
    return groupings;
  }

  private TextTable createKinshipTable() {
    TextTable table = new TextTable(kinship.title, "", "Impostor", "EER", "FMR at set threshold");
    kinship.groups.forEach(
        (label, rates) ->
            table.addRow(
                label,
                formatCount(rates.impostorPairs()),
                ReportTables.formatEer(rates),
                rates.atThreshold().map(point -> point.fmr().toString()).orElse("not supported")));
    return table;
  }
}
