package org.synfp.core.capture.rolled;

import org.synfp.api.Options;

/**
 * The options of the {@code rolled} capture.
 *
 * @param extent the mean fraction of the distance from nail to nail that is rolled
 * @param rotation the standard deviation of the finger's rotation, in degrees
 * @param shift the standard deviation of the print's position in the frame, in pixels
 * @param stretch a scale factor for the distortion of a roll that does not slip
 * @param slip the probability that the finger slips during the roll
 * @param smear a scale factor for the smear where it slips, and where the roll ends
 * @param pressure the standard deviation of the log pressure
 */
record RollOptions(
    double extent,
    double rotation,
    double shift,
    double stretch,
    double slip,
    double smear,
    double pressure) {
  static RollOptions of(Options options) {
    options.allowOnly(
        () -> "rolled", "extent", "rotation", "shift", "stretch", "slip", "smear", "pressure");
    return new RollOptions(
        options.number("extent", 0.9, 0.4, 1),
        options.number("rotation", 5, 0, 180),
        options.number("shift", 25, 0, 200),
        options.number("stretch", 1, 0, 2),
        options.number("slip", 0.5, 0, 1),
        options.number("smear", 1, 0, 3),
        options.number("pressure", 0.15, 0, 1));
  }
}
