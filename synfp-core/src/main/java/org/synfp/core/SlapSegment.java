package org.synfp.core;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.capture.slap.FingerBoxes;

/** The distal phalanx of one finger in a {@link Slap}: its box, and its upright crop. */
public final class SlapSegment {
  private final Slap slap;
  private final Finger finger;
  private final FingerBoxes boxes;

  SlapSegment(Slap slap, Finger finger, FingerBoxes boxes) {
    this.slap = slap;
    this.finger = finger;
    this.boxes = boxes;
  }

  /** The source finger. Its segments and its {@linkplain Impression impressions} are mated. */
  public Finger finger() {
    return finger;
  }

  /** The finger's position. */
  public FingerPosition position() {
    return finger.position();
  }

  /**
   * The box around the finger's visible contact from the tip to the distal joint, at whole pixels.
   * It is rotated with the finger, unless the capture's option {@code boxes} is {@code
   * axis-aligned}.
   */
  public SegmentBox box() {
    return SegmentBox.of(boxes.segment());
  }

  /** The {@linkplain SegmentBox#corners corners} of the {@link #box}. */
  public List<Point> corners() {
    return boxes.segment();
  }

  /** The axis-aligned box around the same contact, which is always inside the image. */
  public SegmentBox bounds() {
    return SegmentBox.of(boxes.axisAligned());
  }

  /** The {@link #box}, cropped from the slap's image and rotated upright. */
  public GreyImage image() {
    return box().crop(slap.image());
  }

  /** The ground truth of this finger, in the pixels of {@link #image}. */
  public GroundTruth truth() {
    return new GroundTruth(box().createCrop().cropTruth(slap.getTruthSource(position())));
  }

  @Override
  public String toString() {
    return slap + " finger " + position().code();
  }
}
