package org.synfp.eval.metrics;

import java.io.Serializable;
import java.util.List;

/**
 * The result of one probe of a gallery search. Non-mated candidates are the gallery entries of
 * other fingers.
 *
 * @param name {@code <subject>_<position>_<impression>}
 * @param mated whether its finger is in the gallery
 * @param mateScore the score of its mate; NaN if there is no mate, or the comparison failed
 * @param scored the number of non-mated candidates with a score
 * @param matches the number of those that reach the threshold
 * @param failed the number of enrolled non-mated candidates whose comparison failed
 * @param best the {@value #MAX_CANDIDATE_COUNT} best non-mated candidates, ordered by score and
 *     then by name
 */
public record ProbeResult(
    String name,
    boolean mated,
    double mateScore,
    long scored,
    long matches,
    long failed,
    List<NonMatedCandidate> best)
    implements Serializable {
  /** The maximum number of non-mated candidates that are retained for a probe. */
  public static final int MAX_CANDIDATE_COUNT = 20;

  /**
   * A gallery entry of a finger other than the probe's.
   *
   * @param name {@code <subject>_<position>_1}
   * @param score the matcher's raw score
   */
  public record NonMatedCandidate(String name, double score) implements Serializable {}

  /** Copies the list. */
  public ProbeResult {
    best = List.copyOf(best);
  }
}
