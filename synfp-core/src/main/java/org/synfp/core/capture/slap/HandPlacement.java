package org.synfp.core.capture.slap;

import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;

/** Samples the rotation and the position of a hand on the platen. */
final class HandPlacement {
  /**
   * An operator repeats a capture unless each pad centre is this many pixels inside the frame. The
   * rest of a pad can be outside.
   */
  private static final double MIN_CENTRE_MARGIN = 70;

  /** The mean row of the middle of the distal phalanges, relative to the frame's height. */
  private static final double FINGERS_ROW = 0.56;

  private static final double THUMBS_ROW = 0.64;

  private HandPlacement() {}

  /** Returns {@code layout} in the coordinates of {@code frame} at 500 ppi. */
  static HandLayout placeHand(
      HandKind kind,
      HandLayout layout,
      SlapOptions options,
      ImageFrame frame,
      ScoreSampler scores) {
    double side = kind == HandKind.LEFT_FINGERS ? -1 : 1;
    double rotationSigma = options.rotationSigma() * (kind == HandKind.THUMBS ? 0.5 : 1);
    double rotation = side * rotationSigma * scores.sampleScore(0.35);
    HandLayout rotated = layout.applyTransform(new RigidTransform(new Point(0, 0), rotation));
    BoundingBox centres = computeCentreBounds(rotated.fingers());
    double x = frame.standardWidth() / 2.0 + side * options.shiftSigma() * scores.sampleScore(0.2);
    double y =
        frame.standardHeight() * (kind == HandKind.THUMBS ? THUMBS_ROW : FINGERS_ROW)
            + 1.3 * options.shiftSigma() * scores.sampleScore(0.3);
    Point translation =
        new Point(
            computeTranslation(centres.left, centres.right, x, frame.standardWidth()),
            computeTranslation(centres.top, centres.bottom, y, frame.standardHeight()));
    return rotated.applyTransform(new RigidTransform(translation, 0));
  }

  private static BoundingBox computeCentreBounds(List<RigidTransform> fingers) {
    BoundingBox bounds = new BoundingBox();
    fingers.forEach(finger -> bounds.addMappedPoint(finger, 0, 0));
    return bounds;
  }

  /**
   * Returns the translation that centres the range from {@code min} to {@code max} as near to
   * {@code target} as the margin allows. A range that is too long is centred in the frame.
   */
  private static double computeTranslation(double min, double max, double target, int frameSide) {
    double middle = frameSide / 2.0;
    double maxOffset = Math.max(0, middle - MIN_CENTRE_MARGIN - (max - min) / 2);
    return FloatGrid.clamp(target, middle - maxOffset, middle + maxOffset) - (min + max) / 2;
  }
}
