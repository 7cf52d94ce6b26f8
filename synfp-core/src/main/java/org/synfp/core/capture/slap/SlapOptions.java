package org.synfp.core.capture.slap;

import static com.google.common.base.Preconditions.checkArgument;

import org.synfp.api.Options;

/**
 * The options of the {@code slap} capture.
 *
 * @param rotationSigma the standard deviation of the hand's rotation, in radians
 * @param shiftSigma the standard deviation of the hand's position, in pixels at 500 ppi
 * @param meanGap the mean gap between neighbouring fingers, in pixels at 500 ppi
 * @param phalanxContact scales the contact of the second phalanges; 0 lifts them all
 * @param hasRotatedBoxes whether segment boxes are rotated with their fingers
 */
record SlapOptions(
    double rotationSigma,
    double shiftSigma,
    double meanGap,
    double phalanxContact,
    boolean hasRotatedBoxes) {
  static SlapOptions parseOptions(Options options) {
    options.allowOnly(() -> "slap", "rotation", "shift", "gap", "phalanges", "boxes");
    String boxes = options.text("boxes").orElse("rotated");
    checkArgument(
        boxes.equals("rotated") || boxes.equals("axis-aligned"),
        "option 'boxes' must be 'rotated' or 'axis-aligned', not '%s'",
        boxes);
    return new SlapOptions(
        Math.toRadians(options.number("rotation", 7, 0, 30)),
        options.number("shift", 100, 0, 400),
        options.number("gap", 55, 0, 200),
        options.number("phalanges", 1, 0, 2),
        boxes.equals("rotated"));
  }
}
