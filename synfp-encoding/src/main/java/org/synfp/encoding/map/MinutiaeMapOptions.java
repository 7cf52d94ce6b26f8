package org.synfp.encoding.map;

import java.util.List;
import org.synfp.api.Encoder;
import org.synfp.api.Options;

/**
 * The options that all encoders share: {@code sizes}, as in the {@code paper} or in the code that
 * trained the {@code published} models, and {@code direction}, {@code iso} or its {@code opposite}.
 * Sizes are in pixels at 500 ppi.
 */
record MinutiaeMapOptions(
    int lineLength,
    int lineWidth,
    int pointingSquareSize,
    int greySquareSize,
    double directionOffset) {
  static final MinutiaeMapOptions PAPER = createPaperOptions(0);

  static MinutiaeMapOptions of(Encoder encoder, Options options) {
    options.allowOnly(encoder, "sizes", "direction");
    double directionOffset =
        isAlternativeSelected(options, "direction", "iso", "opposite") ? Math.PI : 0;
    return isAlternativeSelected(options, "sizes", "paper", "published")
        ? new MinutiaeMapOptions(14, 3, 6, 12, directionOffset)
        : createPaperOptions(directionOffset);
  }

  /**
   * Returns the paper's sizes. It does not specify the grey square's, which here is the published
   * size plus 1, like the others.
   */
  private static MinutiaeMapOptions createPaperOptions(double directionOffset) {
    return new MinutiaeMapOptions(15, 4, 7, 13, directionOffset);
  }

  private static boolean isAlternativeSelected(
      Options options, String name, String defaultValue, String alternativeValue) {
    String value = options.text(name).orElse(defaultValue);
    if (!List.of(defaultValue, alternativeValue).contains(value)) {
      throw new IllegalArgumentException(
          "option '%s' must be %s or %s, not '%s'"
              .formatted(name, defaultValue, alternativeValue, value));
    }
    return value.equals(alternativeValue);
  }
}
