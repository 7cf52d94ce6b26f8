package org.synfp.eval.privacy;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.statistics.ComparisonTrials;

/**
 * The findings of an audit, and the verdict that follows from them.
 *
 * @param copies the entries that are copies of real prints
 * @param controlScores the maximum similarity of each control print to any non-mated real print
 */
public record AuditResult(
    Configuration configuration,
    List<AuditEntry> entries,
    Set<AuditEntry> copies,
    Optional<ChanceMatchEstimate> chance,
    Rate matesLinked,
    ComparisonTrials controlScores) {
  /** The result for the whole set, from the best to the worst. */
  public enum Verdict {
    PASSED,
    NOT_PASSED,
    ABOVE_CHANCE
  }

  /**
   * The inputs and parameters of an audit.
   *
   * @param sign 1 or -1: converts between a score and a similarity, for which higher is more
   *     similar
   * @param linkThreshold the minimum similarity that is linkable
   * @param matchThreshold the matcher's own threshold, if it is stricter than {@code linkThreshold}
   */
  public record Configuration(
      String matcher,
      double sign,
      double linkThreshold,
      OptionalDouble matchThreshold,
      PrintSet synthetic,
      PrintSet real) {}

  /** The worst score that is linkable. */
  public double threshold() {
    return configuration.sign() * configuration.linkThreshold();
  }

  /** The synthetic prints of one status. */
  public List<AuditEntry> entries(Status status) {
    return entries.stream().filter(entry -> entry.status() == status).toList();
  }

  /** The number of pairs of a synthetic and a real print that match. */
  public long matches() {
    return entries.stream().mapToLong(AuditEntry::matches).sum();
  }

  /**
   * The linkable prints that are copies of real ones, or that score beyond the {@linkplain
   * ChanceMatchEstimate#ceiling limit for chance matches}.
   */
  public List<AuditEntry> beyondChance() {
    double sign = configuration.sign();
    return entries(Status.LINKABLE).stream()
        .filter(
            entry ->
                copies.contains(entry)
                    || chance.filter(c -> sign * entry.score() > sign * c.ceiling()).isPresent())
        .toList();
  }

  /** The result for the whole set. */
  public Verdict verdict() {
    int linkableCount = entries(Status.LINKABLE).size();
    boolean exceedsChanceInterval =
        chance
            .filter(c -> linkableCount > c.linkable().high() || matches() > c.matches().high())
            .isPresent();
    if (exceedsChanceInterval || !beyondChance().isEmpty()) {
      return Verdict.ABOVE_CHANCE;
    }
    return entries(Status.ANONYMOUS).size() == entries.size() ? Verdict.PASSED : Verdict.NOT_PASSED;
  }
}
