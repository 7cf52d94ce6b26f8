package org.synfp.eval.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/**
 * Formats numbers for display, independently of the locale, and never rounds a small number to 0.
 */
public final class NumberFormats {
  private static final int MAX_DIGITS = 6;
  private static final double MAX_FRACTION_BELOW_ONE = 0.999999;

  /** A fraction within this distance of 0 or 1 is floating-point error. */
  private static final double ROUNDING_ERROR = 1e-12;

  private NumberFormats() {}

  /** Formats a count, such as "2,880". */
  public static String formatCount(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Formats a fraction as a percentage, such as "3.21%". */
  public static String formatPercent(double fraction) {
    // Near 100%, three significant digits would hide the small complement.
    if (fraction > MAX_FRACTION_BELOW_ONE && fraction < 1 - ROUNDING_ERROR) {
      return ">" + formatPercent(MAX_FRACTION_BELOW_ONE);
    }
    int significantDigits =
        fraction > 0.99 && fraction < 1
            ? (int) Math.min(MAX_DIGITS, Math.ceil(3 - Math.log10(100 - 100 * fraction)))
            : 3;
    return formatNumber(Math.abs(fraction) < ROUNDING_ERROR ? 0 : 100 * fraction, significantDigits)
        + "%";
  }

  /** Formats a fraction and its interval as percentages, such as "3.21% (1.1% to 8%)". */
  public static String formatInterval(double value, double low, double high) {
    // A lower bound orders of magnitude below the value is displayed as 0, which is also a valid
    // bound.
    double displayedLow = low > 0 && low < value / 1000 ? 0 : low;
    // The same holds for an upper end that is many orders closer to 1 than the value is.
    double shownHigh =
        high < 1 && (1 - high < (1 - value) / 1000 || high > MAX_FRACTION_BELOW_ONE) ? 1 : high;
    return formatPercent(value)
        + " ("
        + formatPercent(displayedLow)
        + " to "
        + formatPercent(shownHigh)
        + ")";
  }

  /** Formats {@code value} to {@code significantDigits} digits, or as "none" if it is NaN. */
  public static String formatNumber(double value, int significantDigits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "none" : Double.toString(value);
    }
    if (Math.abs(value) == Double.MAX_VALUE) { // Scores and thresholds are clamped to this value.
      return Double.toString(value * 2);
    }
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(significantDigits)).stripTrailingZeros();
    return Math.abs(rounded.scale()) > 12 ? rounded.toString() : rounded.toPlainString();
  }
}
