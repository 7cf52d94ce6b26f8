package org.synfp.eval;

import java.util.Map;
import org.synfp.eval.AnonymityFilter.Outcome;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.format.TextTable;

/**
 * The outcome counts of the samples that were generated for a {@link SharedFolder}, over all runs.
 *
 * @param counts the number of samples of each outcome; an absent outcome has 0
 */
public record Yield(Map<Outcome, Long> counts) {
  /** Copies the counts. */
  public Yield {
    counts = Map.copyOf(counts);
  }

  /** The number of samples with {@code outcome}. */
  public long count(Outcome outcome) {
    return counts.getOrDefault(outcome, 0L);
  }

  /** The number of samples that passed the filter and may be published. */
  public long passed() {
    return count(Outcome.PASSED);
  }

  /** The total number of samples. */
  public long tried() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The counts as a table of plain text. */
  public String summary() {
    TextTable table = new TextTable("Yield of " + NumberFormats.formatCount(tried()) + " samples");
    for (Outcome outcome : Outcome.values()) {
      table.addRow(
          outcome.label(),
          NumberFormats.formatCount(count(outcome)),
          NumberFormats.formatPercent((double) count(outcome) / Math.max(1, tried())));
    }
    return table.formatText();
  }
}
