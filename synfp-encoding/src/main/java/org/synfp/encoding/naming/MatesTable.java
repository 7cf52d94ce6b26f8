package org.synfp.encoding.naming;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.synfp.encoding.support.Csv;

/** Takes the fingers from a CSV file with the columns file, finger and optionally subject. */
public record MatesTable(Path csv) implements FingerResolver {
  @Override
  public List<String> resolveFingers(List<PrintName> prints, Path source) throws IOException {
    List<PrintName> primary = FingerResolver.selectPrimaryPrints(prints, PrintName::hasImage);
    Map<PrintName, String> fingers = readFingers(indexByPathSuffix(primary, source), source);
    List<PrintName> missing = primary.stream().filter(p -> !fingers.containsKey(p)).toList();
    if (!missing.isEmpty()) {
      throw new IOException(
          "%s: has no row for %s of %s prints, such as %s"
              .formatted(csv, missing.size(), primary.size(), missing.get(0).describeIn(source)));
    }
    return prints.stream().map(print -> fingers.getOrDefault(print, UNKNOWN)).toList();
  }

  private Map<PrintName, String> readFingers(Map<String, List<PrintName>> index, Path source)
      throws IOException {
    Map<PrintName, String> fingers = new HashMap<>();
    Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try (Csv.Reader reader = Csv.openReader(csv, List.of("file", "finger"))) {
      for (Optional<Csv.Row> next = reader.readRow(); next.isPresent(); next = reader.readRow()) {
        Csv.Row row = next.get();
        String subject = reader.hasColumn("subject") ? row.getText("subject") + "_" : "";
        String finger =
            spellings.computeIfAbsent(normalize(subject + row.getText("finger")), f -> f);
        String previous = fingers.put(findPrint(row, index, source), finger);
        if (previous != null && !previous.equals(finger)) {
          throw row.createException(
              "file '%s' is repeated, with the fingers '%s' and '%s'"
                  .formatted(row.getText("file"), previous, finger));
        }
      }
    }
    return fingers;
  }

  /** Leading directories that are not below {@code source} are ignored, as is the extension. */
  private static PrintName findPrint(Csv.Row row, Map<String, List<PrintName>> index, Path source)
      throws IOException {
    String file = row.getText("file");
    String path = normalize(file).replace('\\', '/');
    for (String name : List.of(path, path.replaceFirst("\\.[^./]*$", ""))) {
      for (String suffix : listPathSuffixes(name)) {
        List<PrintName> matches = index.getOrDefault(suffix, List.of());
        List<PrintName> exact =
            matches.stream()
                .filter(p -> normalize(p.getRelativeName(source)).equalsIgnoreCase(suffix))
                .toList();
        if (exact.size() == 1) {
          return exact.get(0);
        }
        if (matches.size() > 1) {
          throw row.createException(
              "file '%s' is ambiguous: it matches %s and %s"
                  .formatted(file, matches.get(0), matches.get(1)));
        }
        if (matches.size() == 1 && suffix.equals(name)) {
          return matches.get(0);
        }
      }
    }
    throw row.createException("file '" + file + "' is not a print in " + source);
  }

  private static Map<String, List<PrintName>> indexByPathSuffix(
      List<PrintName> prints, Path source) {
    Map<String, List<PrintName>> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (PrintName print : prints) {
      for (String suffix : listPathSuffixes(normalize(print.getRelativeName(source)))) {
        index.computeIfAbsent(suffix, key -> new ArrayList<>(1)).add(print);
      }
    }
    return index;
  }

  /** Returns a/b/c, b/c and c for a/b/c. */
  private static List<String> listPathSuffixes(String path) {
    List<String> suffixes = new ArrayList<>(List.of(path));
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      suffixes.add(path.substring(slash + 1));
    }
    return suffixes;
  }

  private static String normalize(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }
}
