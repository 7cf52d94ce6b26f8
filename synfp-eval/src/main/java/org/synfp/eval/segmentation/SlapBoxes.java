package org.synfp.eval.segmentation;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.Point;
import org.synfp.core.FingerPosition;
import org.synfp.core.SegmentBox;
import org.synfp.core.SlapPosition;
import org.synfp.eval.segmentation.FingerScore.Outcome;

/** The true and the reported boxes of one slap, in the pixels of its image at {@code ppi}. */
public record SlapBoxes(
    String name,
    int subject,
    SlapPosition position,
    int ppi,
    Map<FingerPosition, SegmentBox> truth,
    Map<FingerPosition, SegmentBox> reported) {
  /**
   * Whether all sides of {@code boxes} are parallel to the image's, in any order of the corners.
   */
  static boolean areAxisAligned(Collection<SegmentBox> boxes) {
    return boxes.stream()
        .map(SegmentBox::corners)
        .allMatch(
            corners ->
                corners.stream().mapToDouble(Point::x).map(Math::rint).distinct().count() <= 2
                    && corners.stream().mapToDouble(Point::y).map(Math::rint).distinct().count()
                        <= 2);
  }

  SlapBoxes withTruth(Map<FingerPosition, SegmentBox> boxes) {
    return new SlapBoxes(name, subject, position, ppi, boxes, reported);
  }

  /** Scores each finger that has a true or a reported box, in ISO order. */
  public List<FingerScore> scoreFingers() {
    return Sets.union(truth.keySet(), reported.keySet()).stream()
        .sorted()
        .map(this::scoreFinger)
        .toList();
  }

  private FingerScore scoreFinger(FingerPosition finger) {
    SegmentBox trueBox = truth.get(finger);
    SegmentBox reportedBox = reported.get(finger);
    if (trueBox == null || reportedBox == null) {
      return new FingerScore(
          this, finger, trueBox == null ? Outcome.EXTRA : Outcome.MISSED, Optional.empty());
    }
    BoxComparison comparison = BoxComparison.of(trueBox, reportedBox, ppi);
    Outcome outcome = Outcome.CORRECT;
    if (!comparison.isCorrect()) {
      outcome =
          truth.values().stream()
                  .anyMatch(other -> BoxComparison.of(other, reportedBox, ppi).isCorrect())
              ? Outcome.SEQUENCE_ERROR
              : Outcome.OUT_OF_TOLERANCE;
    }
    return new FingerScore(this, finger, outcome, Optional.of(comparison));
  }
}
