package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.sample.DistractorOverlapCheck;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProbeSetCheck;

/**
 * The prints of a run, distractors included, and the pairs that a protocol selects from them.
 *
 * @param touchCount the number of prints of a finger that are enrolled together; 1 unless the
 *     protocol is multi-touch
 */
public record ComparisonPlan(
    PrintSet prints, ComparisonPairs pairs, PairGenerator protocol, int touchCount) {
  public static final String DISTRACTOR_PREFIX = "distractor/";

  /**
   * Validates the sets and selects the pairs.
   *
   * @param probes the prints to compare with {@code references}; if null, those are compared with
   *     each other
   * @param requestedTouchCount the number of enrolled touches; null selects the default
   */
  public static ComparisonPlan of(
      PrintSet references,
      @Nullable PrintSet probes,
      PairGenerator protocol,
      @Nullable PrintSet distractors,
      @Nullable Integer requestedTouchCount) {
    PrintSet inputPrints = probes == null ? references : references.withProbes(probes);
    checkArgument(
        distractors == null || protocol.isIdentification(),
        "distractors need the protocol closed-set or open-set");
    checkArgument(
        requestedTouchCount == null || protocol == PairGenerator.MULTI_TOUCH,
        "enrolled touches need the protocol multi-touch, not %s",
        protocol.getLabel());
    for (PrintSet set : inputPrints.listInputSets()) {
      checkArgument(
          set.hasFingerIds(), "%s needs two fingers or more, named <finger>_<impression>", set);
    }
    if (probes != null) {
      ProbeSetCheck.validateProbes(references, probes);
    }
    List<PrintHandle> distractorPrints =
        distractors == null ? List.of() : selectDistractors(inputPrints, distractors);
    PrintSet prints =
        distractorPrints.isEmpty() ? inputPrints : inputPrints.concat(distractorPrints);
    int touchCount =
        protocol == PairGenerator.MULTI_TOUCH
            ? Objects.requireNonNullElse(
                requestedTouchCount, MultiTouchPairs.computeDefaultTouchCount(prints))
            : 1;
    ComparisonPairs pairs = protocol.createPairs(prints, distractorPrints.size(), touchCount);
    long matedCount =
        pairs.streamIndices().filter(pairIndex -> isMated(prints, pairs, pairIndex)).count();
    checkArgument(
        matedCount > 0,
        "%s gives no mated pairs: it needs fingers with two impressions, named"
            + " <finger>_<impression> or identified by --name-pattern or --mates",
        protocol.getLabel());
    checkArgument(
        matedCount < pairs.size(),
        "%s gives no impostor pairs: it needs more fingers%s",
        protocol.getLabel(),
        protocol == PairGenerator.PAPER ? " of one class" : "");
    return new ComparisonPlan(prints, pairs, protocol, touchCount);
  }

  /**
   * Returns the pairs of {@code comparisons}, the scores of this plan, on which rates are based.
   */
  public RawScores selectAttempts(RawScores comparisons) {
    return selectAttempts(comparisons, touchCount);
  }

  /** As {@link #selectAttempts(RawScores)}, if only {@code enrolledCount} touches were enrolled. */
  public RawScores selectAttempts(RawScores comparisons, int enrolledCount) {
    return touchCount == 1 ? comparisons : TouchFusion.selectBestPairs(comparisons, enrolledCount);
  }

  public static boolean isMated(PrintSet prints, ComparisonPairs pairs, int pairIndex) {
    return prints.getFingerIndex(pairs.getProbe(pairIndex))
        == prints.getFingerIndex(pairs.getCandidate(pairIndex));
  }

  private static List<PrintHandle> selectDistractors(PrintSet inputPrints, PrintSet distractors) {
    inputPrints
        .listInputSets()
        .forEach(set -> DistractorOverlapCheck.validateDisjoint(set, distractors));
    return distractors.listFirstImpressions().stream()
        .map(printIndex -> distractors.get(printIndex).withPrefix(DISTRACTOR_PREFIX))
        .toList();
  }
}
