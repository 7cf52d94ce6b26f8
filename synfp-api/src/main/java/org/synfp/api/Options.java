package org.synfp.api;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A plug-in's options, as given in a recipe or on a command line.
 *
 * @param values the text value of each option, sorted by name
 */
public record Options(Map<String, String> values) {
  /** The empty set of options. */
  public static final Options NONE = new Options(Map.of());

  /** Copies the values. */
  public Options {
    values = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(values)));
  }

  /** Returns these options with option {@code name} added or replaced. */
  public Options with(String name, String value) {
    Map<String, String> updated = new TreeMap<>(values);
    updated.put(name, value);
    return new Options(updated);
  }

  /** Returns these options with the numeric option {@code name} added or replaced. */
  public Options with(String name, double value) {
    return with(name, formatNumber(value));
  }

  /** Returns these options with each of {@code overrides} added or replaced. */
  public Options withAll(Options overrides) {
    Map<String, String> merged = new TreeMap<>(values);
    merged.putAll(overrides.values);
    return new Options(merged);
  }

  /** The text value of option {@code name}, if present. */
  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /**
   * Returns the numeric value of option {@code name}, or {@code defaultValue} if it is absent.
   *
   * @throws IllegalArgumentException if the value is not a number from {@code min} to {@code max}
   */
  public double number(String name, double defaultValue, double min, double max) {
    String text = values.get(name);
    if (text == null) {
      return defaultValue;
    }
    double value;
    try {
      value = new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(formatRangeError(name, min, max), e);
    }
    if (value < min || value > max) {
      throw new IllegalArgumentException(formatRangeError(name, min, max));
    }
    return value;
  }

  /**
   * Rejects options that are not in {@code names}, so that a misspelt option is never ignored.
   *
   * @throws IllegalArgumentException naming the option and listing the known ones
   */
  public void allowOnly(Plugin plugin, String... names) {
    List<String> knownNames = List.of(names);
    for (String name : values.keySet()) {
      if (!knownNames.contains(name)) {
        throw new IllegalArgumentException(
            "'%s' has no option '%s'; known: %s"
                .formatted(
                    plugin.name(),
                    name,
                    knownNames.isEmpty() ? "none" : String.join(", ", knownNames)));
      }
    }
  }

  private String formatRangeError(String name, double min, double max) {
    return "option '%s' must be a number from %s to %s, not '%s'"
        .formatted(name, formatNumber(min), formatNumber(max), values.get(name));
  }

  private static String formatNumber(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
