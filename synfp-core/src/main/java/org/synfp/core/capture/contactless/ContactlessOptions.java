package org.synfp.core.capture.contactless;

import java.util.OptionalDouble;
import org.synfp.api.Options;

/**
 * The options of the {@code contactless} capture.
 *
 * @param roll the standard deviation of the finger's rotation about its axis, in degrees
 * @param pitch that of its tip's rotation towards the camera
 * @param rotation that of its rotation in the image
 * @param distance the median distance from the lens to the skin, in millimetres
 * @param lightAngle the typical angle between the light and the line of sight, in degrees
 * @param defocus the typical blur from a focus error, in pixels at 500 ppi
 * @param skinTone from 0 for the lightest skin to 1 for the darkest; if empty, each person's own
 */
record ContactlessOptions(
    double roll,
    double pitch,
    double rotation,
    double distance,
    double lightAngle,
    double defocus,
    OptionalDouble skinTone) {
  static ContactlessOptions of(Options options) {
    options.allowOnly(
        () -> "contactless",
        "roll",
        "pitch",
        "rotation",
        "distance",
        "light-angle",
        "defocus",
        "skin-tone");
    return new ContactlessOptions(
        options.number("roll", 12, 0, 45),
        options.number("pitch", 7, 0, 20),
        options.number("rotation", 4, 0, 180),
        options.number("distance", 100, 60, 200),
        options.number("light-angle", 22, 0, 70),
        options.number("defocus", 0.9, 0, 5),
        options.text("skin-tone").isPresent()
            ? OptionalDouble.of(options.number("skin-tone", 0, 0, 1))
            : OptionalDouble.empty());
  }
}
