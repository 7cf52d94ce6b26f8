package org.synfp.encoding.support;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Converts enum constants to and from their labels in files and commands, such as {@code
 * tented-arch}.
 */
public final class EnumLabels {
  private EnumLabels() {}

  /** Returns the label of {@code constant}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Returns the constant that has {@code label}, ignoring case.
   *
   * @param kind the name of {@code type} in the error message
   * @throws IllegalArgumentException listing the valid labels, if {@code label} is unknown
   */
  public static <E extends Enum<E>> E parseLabel(String kind, Class<E> type, String label) {
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (of(constant).equalsIgnoreCase(label.strip())) {
        return constant;
      }
    }
    String knownLabels =
        Arrays.stream(constants).map(EnumLabels::of).collect(Collectors.joining(", "));
    throw new IllegalArgumentException(
        "unknown " + kind + " '" + label.strip() + "'; known: " + knownLabels);
  }
}
