package org.synfp.eval.privacy;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.privacy.AuditResult.Verdict;

/**
 * The audits of the same prints by one or more matchers. A print is anonymous only if it is so for
 * every matcher.
 */
public record CombinedAudit(List<AuditResult> results) {
  /** Returns the audit by the first matcher. */
  public AuditResult getPrimary() {
    return results.get(0);
  }

  /** Returns the {@linkplain AuditEntry#selectDecisive decisive} entry of each print. */
  public List<AuditEntry> listEntries() {
    return AuditEntry.selectDecisive(results.stream().map(AuditResult::entries).toList());
  }

  public long countEntries(Status status) {
    return listEntries().stream().filter(entry -> entry.status() == status).count();
  }

  /** Returns one entry for each print that is beyond chance, from the first matcher to find it. */
  public List<AuditEntry> listBeyondChance() {
    Map<String, AuditEntry> entryByName = new LinkedHashMap<>();
    for (AuditResult result : results) {
      result.beyondChance().forEach(entry -> entryByName.putIfAbsent(entry.name(), entry));
    }
    return List.copyOf(entryByName.values());
  }

  /** Returns the worst verdict of any matcher. */
  public Verdict computeVerdict() {
    return Collections.max(results.stream().map(AuditResult::verdict).toList());
  }
}
