package org.synfp.eval.person;

import java.io.IOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.synfp.encoding.support.Csv;

/**
 * Finds subjects by the names in a user's CSV file, as other programs and spreadsheets write them.
 */
final class SubjectNameIndex {
  private static final int AMBIGUOUS = -1;

  /** Matches the directories and the extension of a path; "1.234" has no extension. */
  private static final Pattern PATH_AFFIXES =
      Pattern.compile("^.*[/\\\\]|\\.\\p{Alpha}\\p{Alnum}*$");

  private static final Pattern FIRST_ENROLMENT_SUFFIX = Pattern.compile("_1$");

  /** An integer may have leading zeros, thousands separators or a fraction of zero. */
  private static final Pattern INTEGER =
      Pattern.compile("\\+?(\\d+|[1-9]\\d{0,2}([, ]\\d{3})+)([.,]00?)?");

  private static final Pattern INTEGER_DECORATION = Pattern.compile("^\\+?0*(?=\\d)|[.,]00?$|[, ]");

  private final List<String> names;
  private final Map<String, Integer> indexByName = new HashMap<>();

  /** Holds only the names that differ from their canonical form. */
  private final Map<String, Integer> indexByCanonicalName = new HashMap<>();

  SubjectNameIndex(List<String> names) {
    this.names = names;
    for (int index = 0; index < names.size(); index++) {
      String name = names.get(index);
      String canonicalName = canonicalize(name);
      indexByName.put(name, index);
      if (!canonicalName.equals(name)) {
        indexByCanonicalName.merge(canonicalName, index, (first, second) -> AMBIGUOUS);
      }
    }
  }

  String getName(int index) {
    return names.get(index);
  }

  /** Returns the index of the subject that {@code column} names. */
  int findIndex(Csv.Row row, String column) throws IOException {
    String text = row.getText(column);
    Integer exactIndex = indexByName.get(text);
    if (exactIndex != null) {
      return exactIndex;
    }
    // A leading apostrophe escapes a spreadsheet formula.
    String unescaped = text.startsWith("'") ? text.substring(1) : text;
    String baseName = PATH_AFFIXES.matcher(unescaped).replaceAll("");
    for (String name :
        List.of(unescaped, baseName, FIRST_ENROLMENT_SUFFIX.matcher(baseName).replaceFirst(""))) {
      String canonicalName = canonicalize(name);
      Integer index = indexByName.getOrDefault(name, indexByCanonicalName.get(canonicalName));
      index = index == null ? indexByName.get(canonicalName) : index;
      if (index != null && index != AMBIGUOUS) {
        return index;
      }
    }
    throw row.createException(
        "%s '%s' does not identify a subject; the subjects are named from '%s' to '%s'"
            .formatted(column, text, names.get(0), names.get(names.size() - 1)));
  }

  private static String canonicalize(String name) {
    String normalized = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return INTEGER.matcher(normalized).matches()
        ? INTEGER_DECORATION.matcher(normalized).replaceAll("")
        : normalized;
  }
}
