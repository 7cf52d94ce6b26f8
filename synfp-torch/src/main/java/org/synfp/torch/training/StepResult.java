package org.synfp.torch.training;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * The result of one training step.
 *
 * @param phase the position in the schedule, such as {@code epoch 3}; may be empty
 * @param losses the losses by name, in display order
 */
public record StepResult(String phase, ImmutableMap<String, Double> losses) {
  /** Formats the result for a progress report. */
  String formatDetail() {
    StringJoiner detail = new StringJoiner(", ");
    if (!phase.isEmpty()) {
      detail.add(phase);
    }
    losses.forEach((name, loss) -> detail.add(String.format(Locale.ROOT, "%s %.3f", name, loss)));
    return detail.toString();
  }
}
