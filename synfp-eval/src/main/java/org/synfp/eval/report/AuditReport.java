package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatCount;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.privacy.AuditEntry;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.privacy.AuditResult;
import org.synfp.eval.privacy.CombinedAudit;
import org.synfp.eval.sample.ProvenanceResolver;

/** Formats an audit as text, tables and report files. */
public final class AuditReport {
  static final String CSV_FILE_NAME = "audit.csv";

  private final CombinedAudit audit;
  private final AuditResult.Configuration configuration;
  private final List<AuditSection> sections;

  public AuditReport(CombinedAudit audit) {
    this.audit = audit;
    configuration = audit.getPrimary().configuration();
    sections = audit.results().stream().map(AuditSection::new).toList();
  }

  public String formatSummary() {
    StringBuilder summary =
        new StringBuilder(ReportTables.formatBlock(formatHeading(), createOverviewTables()));
    for (AuditSection section : sections) {
      summary.append(
          ReportTables.formatBlock("Matcher " + section.formatHeading(), section.createTables()));
    }
    return summary + formatVerdict() + "\n";
  }

  public void write(Path outputDirectory, boolean includesRealImages) throws IOException {
    ReportDirectory reportDirectory =
        ReportDirectory.clear(outputDirectory, ReportKind.AUDIT, List.of());
    writeEntries(outputDirectory.resolve(CSV_FILE_NAME));
    reportDirectory.writeJson(toJson());
    HtmlPage page = new HtmlPage("Anonymity audit", formatHeading() + ". " + formatVerdict());
    page.addSection("Results").addTables(createOverviewTables());
    for (AuditSection section : sections) {
      section.addToPage(page, includesRealImages);
    }
    reportDirectory.writePage(
        page.addNote(
            includesRealImages ? ReportPage.REAL_IMAGES_WARNING : ReportPage.IMAGES_OMITTED_NOTE));
  }

  private String formatHeading() {
    return "%s on %s prints of %s against %s of %s, also mirrored"
        .formatted(
            audit.results().stream()
                .map(result -> result.configuration().matcher())
                .collect(Collectors.joining(" and ")),
            formatCount(configuration.synthetic().size()),
            configuration.synthetic(),
            formatCount(configuration.real().size()),
            configuration.real());
  }

  private String formatVerdict() {
    long linkableCount = audit.countEntries(Status.LINKABLE);
    String counts =
        "%s linkable and %s not compared"
            .formatted(
                formatCount(linkableCount), formatCount(audit.countEntries(Status.NOT_COMPARED)));
    boolean isChanceKnown =
        audit.results().stream()
            .allMatch(result -> result.matches() == 0 || result.chance().isPresent());
    return switch (audit.computeVerdict()) {
      case PASSED -> "Passed: no print is linkable.";
      case ABOVE_CHANCE -> "Above chance: " + counts + ". Assume that real prints have leaked.";
      case NOT_PASSED ->
          "Not passed: "
              + counts
              + (linkableCount > 0 && isChanceKnown
                  ? ". The matches are no more than chance gives."
                  : ".");
    };
  }

  private List<TextTable> createOverviewTables() {
    TextTable matcherTable = new TextTable("By matcher", "", "Linkable", "Not compared", "Verdict");
    for (AuditResult result : audit.results()) {
      matcherTable.addRow(
          result.configuration().matcher(),
          formatCount(result.entries(Status.LINKABLE).size()),
          formatCount(result.entries(Status.NOT_COMPARED).size()),
          EnumLabels.of(result.verdict()));
    }
    return List.of(ReportTables.createProvenanceTable(findProvenance()), matcherTable);
  }

  private List<Provenance> findProvenance() {
    try {
      return ProvenanceResolver.findAll(configuration.synthetic());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeEntries(Path file) throws IOException {
    AtomicFile.write(
        file,
        out -> {
          Csv.Writer csv =
              Csv.createWriter(
                  out,
                  List.of(
                      "print",
                      "status",
                      "matches",
                      "score",
                      "nearest",
                      "mirrored",
                      "doubt",
                      "matcher"));
          for (AuditEntry entry : audit.listEntries()) {
            csv.writeRow(
                entry.name(),
                EnumLabels.of(entry.status()),
                entry.matches(),
                Double.isNaN(entry.score()) ? null : entry.score(),
                entry.nearest(),
                entry.mirrored() ? 1 : 0,
                entry.doubt(),
                entry.matcher());
          }
          csv.flush();
        });
  }

  /** The top level has the first matcher's fields, except for the verdict and the print counts. */
  private JsonObject toJson() {
    return sections
        .get(0)
        .putFields(ReportJson.createHeader("audit").putProvenance(findProvenance()))
        .put("verdict", EnumLabels.of(audit.computeVerdict()))
        .put("anonymous", audit.countEntries(Status.ANONYMOUS))
        .put("linkable", audit.countEntries(Status.LINKABLE))
        .put("notCompared", audit.countEntries(Status.NOT_COMPARED))
        .put("beyondChance", audit.listBeyondChance().size())
        .put(
            "byMatcher",
            ReportJson.serializeArray(sections, section -> section.putFields(new ReportJson())))
        .toJsonObject();
  }
}
