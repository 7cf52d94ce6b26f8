package org.synfp.eval.privacy;

import java.util.List;
import java.util.stream.IntStream;

/** The audit result for one synthetic print; the components are those of the public entry. */
public record AuditEntry(
    String name,
    Status status,
    int matches,
    double score,
    String nearest,
    boolean mirrored,
    String doubt,
    String matcher) {
  /** Whether the print may be published. */
  public enum Status {
    ANONYMOUS,
    LINKABLE,
    NOT_COMPARED
  }

  /**
   * Returns, for each print, the entry that decides its status: the first that is linkable, else
   * the first that was not compared, else the first. Each list has the same prints in the same
   * order.
   */
  public static List<AuditEntry> selectDecisive(List<List<AuditEntry>> entriesByMatcher) {
    return IntStream.range(0, entriesByMatcher.get(0).size())
        .mapToObj(
            index ->
                entriesByMatcher.stream()
                    .map(entries -> entries.get(index))
                    .reduce(AuditEntry::selectStricter)
                    .orElseThrow())
        .toList();
  }

  private AuditEntry selectStricter(AuditEntry other) {
    return status != Status.LINKABLE && other.status != Status.ANONYMOUS && other.status != status
        ? other
        : this;
  }
}
