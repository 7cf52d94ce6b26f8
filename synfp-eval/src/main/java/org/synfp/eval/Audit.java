package org.synfp.eval;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.privacy.AuditEntry;
import org.synfp.eval.privacy.AuditResult;
import org.synfp.eval.privacy.CombinedAudit;
import org.synfp.eval.report.AuditReport;

/**
 * Whether synthetic prints can be linked to real ones; see {@link Evaluation#audit}. Immutable.
 *
 * <pre>{@code
 * Audit audit = Evaluation.ofDefaultMatchers().audit(Prints.images(made), Prints.images(training));
 * List<Audit.Entry> safe = audit.entries(Audit.Status.ANONYMOUS);
 * }</pre>
 *
 * <p>With several matchers, the entries, {@link #beyondChance} and the verdict cover all of them.
 * The other statistics are the first matcher's; see {@link #byMatcher}.
 */
public final class Audit implements ReportableResult {
  /** The audit result for one synthetic print. */
  public enum Status {
    /** The print was compared with every real print, and matches none. */
    ANONYMOUS,
    /** The print matches a real print. */
    LINKABLE,
    /**
     * The print could not be read, a comparison failed, or its quality is too low for any match.
     */
    NOT_COMPARED
  }

  /** The audit result for the whole set. */
  public enum Verdict {
    /** Every print is anonymous. */
    PASSED,
    /**
     * Some prints are linkable or were not compared, but the matches are consistent with chance.
     */
    NOT_PASSED,
    /** There are copies, or more or higher-scoring matches than expected of non-mated pairs. */
    ABOVE_CHANCE
  }

  /**
   * The result for one synthetic print.
   *
   * @param name its name among the synthetic prints
   * @param status whether it may be published
   * @param matches the number of real prints that it matches, mirrored or not
   * @param score its best score; NaN if it has none
   * @param nearest the name of the real print with that score; empty if there is none
   * @param mirrored whether that real print was mirrored
   * @param doubt the reason why its scores may be too low; empty if the comparison was complete
   * @param matcher the matcher of this result: the first that links the print, else the first that
   *     could not compare it, else the first
   */
  public record Entry(
      String name,
      Status status,
      int matches,
      double score,
      String nearest,
      boolean mirrored,
      String doubt,
      String matcher) {}

  private final CombinedAudit combined;
  private final AuditResult result;
  private final List<Entry> entries;
  private final boolean includesRealImages;

  Audit(CombinedAudit combined, boolean includesRealImages) {
    this.combined = combined;
    result = combined.getPrimary();
    this.includesRealImages = includesRealImages;
    entries = combined.listEntries().stream().map(Audit::convertEntry).toList();
  }

  static Entry convertEntry(AuditEntry entry) {
    return new Entry(
        entry.name(),
        Status.valueOf(entry.status().name()),
        entry.matches(),
        entry.score(),
        entry.nearest(),
        entry.mirrored(),
        entry.doubt(),
        entry.matcher());
  }

  /** The audit by each matcher alone, by the matcher's name and in the order that they ran. */
  public Map<String, Audit> byMatcher() {
    return combined.results().stream()
        .collect(
            ImmutableMap.toImmutableMap(
                part -> part.configuration().matcher(),
                part -> new Audit(new CombinedAudit(List.of(part)), includesRealImages)));
  }

  /** The worst score that is linkable. */
  public double threshold() {
    return result.threshold();
  }

  /** All synthetic prints, in input order. */
  public List<Entry> entries() {
    return entries;
  }

  /** The synthetic prints of one status. */
  public List<Entry> entries(Status status) {
    return entries.stream().filter(entry -> entry.status() == status).toList();
  }

  /** The number of pairs of a synthetic and a real print that match. */
  public long matches() {
    return result.matches();
  }

  /**
   * The estimate of chance matches; empty if the real prints are too few, or have no finger labels.
   */
  public Optional<ChanceMatchEstimate> chance() {
    return result.chance();
  }

  /**
   * The linkable prints that are copies of real ones, or that score beyond the {@linkplain
   * ChanceMatchEstimate#ceiling limit for chance matches}.
   */
  public List<Entry> beyondChance() {
    return combined.listBeyondChance().stream().map(Audit::convertEntry).toList();
  }

  /**
   * The fraction of mated real pairs that the threshold links: the audit's sensitivity to a leak.
   */
  public Rate matesLinked() {
    return result.matesLinked();
  }

  /** The result for the whole set. */
  public Verdict verdict() {
    return Verdict.valueOf(combined.computeVerdict().name());
  }

  /**
   * Returns a copy whose report includes images of the closest pairs, and so real people's prints.
   */
  public Audit withRealImages() {
    return new Audit(combined, true);
  }

  @Override
  public String summary() {
    return new AuditReport(combined).formatSummary();
  }

  /**
   * Also writes the entries as {@code audit.csv}. Without {@link #withRealImages}, no image is
   * included, since a linkable print may be a copy of a real one.
   */
  @Override
  public void write(Path outputDirectory) throws IOException {
    new AuditReport(combined).write(outputDirectory, includesRealImages);
  }

  @Override
  public String toString() {
    return summary();
  }
}
