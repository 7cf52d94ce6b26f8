package org.synfp.encoding.naming;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Parses file names. */
public final class FileNames {
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  private FileNames() {}

  /** Returns the name of {@code file} without its extension. */
  public static String getBaseName(Path file) {
    String name = String.valueOf(file.getFileName());
    int dotIndex = name.lastIndexOf('.');
    return dotIndex < 0 ? name : name.substring(0, dotIndex);
  }

  /** Returns the extension of {@code file} in lower case, or an empty string if it has none. */
  public static String getExtension(Path file) {
    String name = String.valueOf(file.getFileName());
    int dotIndex = name.lastIndexOf('.');
    return dotIndex < 0 ? "" : name.substring(dotIndex + 1).toLowerCase(Locale.ROOT);
  }

  /**
   * Prefixes each number in {@code name} with its length, so that lexicographic order is numeric
   * order.
   */
  public static String toSortKey(String name) {
    return NUMBER.matcher(name).replaceAll(n -> (char) Math.min(31, n.group().length()) + "$0");
  }
}
