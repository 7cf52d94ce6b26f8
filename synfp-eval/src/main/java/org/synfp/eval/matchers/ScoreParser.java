package org.synfp.eval.matchers;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalDouble;

/** Parses scores in the formats that other programming languages print. */
public final class ScoreParser {
  private ScoreParser() {}

  /** Returns an infinity, or NaN for the common spellings of a missing value; otherwise empty. */
  public static OptionalDouble parseNonFinite(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "", "nan", "-nan", "na", "n/a", "#n/a", "none", "null" -> OptionalDouble.of(Double.NaN);
      case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
      default -> OptionalDouble.empty();
    };
  }

  static double parseScore(String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      return parseNonFinite(text)
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "'" + text + "' is not a numeric score, such as 12.5", e));
    }
  }
}
