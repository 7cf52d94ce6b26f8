package org.synfp.eval.segmentation;

import java.util.Optional;
import org.synfp.core.FingerPosition;

/**
 * The result for one finger position of a slap.
 *
 * @param comparison empty if the finger is missed or extra
 */
public record FingerScore(
    SlapBoxes slap, FingerPosition position, Outcome outcome, Optional<BoxComparison> comparison) {
  /** How the reported box relates to the true boxes. */
  public enum Outcome {
    CORRECT,
    OUT_OF_TOLERANCE,
    /** The box would be correct for another finger of the slap. */
    SEQUENCE_ERROR,
    /** The slap shows the finger, but no box is reported. */
    MISSED,
    /** A box is reported, but the slap does not show the finger. */
    EXTRA
  }
}
