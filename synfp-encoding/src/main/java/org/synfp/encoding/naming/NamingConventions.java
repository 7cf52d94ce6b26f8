package org.synfp.encoding.naming;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The default {@link FingerResolver}: the file names of public datasets, one directory for each
 * finger, or {@code <finger>_<impression>}, which includes FVC and CASIA-FingerprintV5.
 */
public final class NamingConventions implements FingerResolver {
  /**
   * Subject, capture type and ANSI/NIST finger position. SD302 has a device and an optional
   * resolution before the capture type; SD300 has a resolution after it; SD301 has an encounter and
   * a device before it and a resolution after it.
   */
  private static final Pattern NIST_EXEMPLAR =
      Pattern.compile(
          "(\\d{8})_(?:(?:\\d{1,2}_)?[a-z][a-z0-9-]*_)?(?:\\d{3,4}_)?"
              + "(?:roll|plain|slap|palm)(?:-segmented)?_(?:\\d{3,4}_)?(\\d\\d)",
          Pattern.CASE_INSENSITIVE);

  /** SD302's latents and its photographs of several fingers, whose names identify no finger. */
  private static final Pattern NIST_WITHOUT_POSITION =
      Pattern.compile("\\d{8}_(?:.*_\\d+PPI_\\d+BPC_\\dCH.*|[A-Z]_\\d\\d(?:\\+\\d\\d)+_.*)");

  /**
   * The first (f) or second (s) rolled impression, the number of the pair, and the finger position.
   */
  private static final Pattern NIST_SD4 =
      Pattern.compile("[fs](\\d{4})_(0[1-9]|10)", Pattern.CASE_INSENSITIVE);

  private static final Pattern SOCOFING =
      Pattern.compile(
          "(\\d+)__[MF]_((?:Left|Right)_(?:thumb|index|middle|ring|little))_finger(_CR|_Obl|_Zcut)?",
          Pattern.CASE_INSENSITIVE);

  /** Positions 11 and 12 are the plain impressions of the thumbs, positions 1 and 6. */
  private static final Map<String, String> PLAIN_THUMBS = Map.of("11", "01", "12", "06");

  @Override
  public List<String> resolveFingers(List<PrintName> prints, Path source) {
    boolean isSd4 = isSd4(prints);
    List<Optional<String>> fingers =
        prints.stream().map(print -> parseDatasetName(print.name(), isSd4)).toList();
    if (fingers.stream().allMatch(Optional::isEmpty) && FingerDirectories.isLayoutOf(prints)) {
      return FingerDirectories.resolveFingers(prints);
    }
    return IntStream.range(0, prints.size())
        .mapToObj(i -> fingers.get(i).orElseGet(() -> removeImpression(prints.get(i).name())))
        .toList();
  }

  /** SOCOFing has an altered print of one name for each of its three levels of difficulty. */
  @Override
  public boolean allowsRepeatedName(PrintName print) {
    Matcher socofing = SOCOFING.matcher(print.name());
    return socofing.matches() && socofing.group(3) != null;
  }

  /** Returns the finger of {@code <finger>_<impression>}, or {@link #UNKNOWN} for another form. */
  public static String removeImpression(String name) {
    int separator = name.lastIndexOf('_');
    return separator > 0 && separator < name.length() - 1 ? name.substring(0, separator) : UNKNOWN;
  }

  private static Optional<String> parseDatasetName(String name, boolean isSd4) {
    Matcher matcher = NIST_EXEMPLAR.matcher(name);
    if (matcher.matches()) {
      String position = matcher.group(2);
      return Optional.of(matcher.group(1) + "_" + PLAIN_THUMBS.getOrDefault(position, position));
    }
    if (matcher.usePattern(SOCOFING).matches()) {
      return Optional.of(matcher.group(1) + "_" + matcher.group(2).replace('_', '-'));
    }
    if (isSd4 && matcher.usePattern(NIST_SD4).matches()) {
      return Optional.of(matcher.group(1) + "_" + matcher.group(2));
    }
    return matcher.usePattern(NIST_WITHOUT_POSITION).matches()
        ? Optional.of(UNKNOWN)
        : Optional.empty();
  }

  /** In SD4 a number has one position; f0001_01 and f0001_02 are impressions of finger f0001. */
  private static boolean isSd4(List<PrintName> prints) {
    Map<String, String> positions = new HashMap<>();
    for (PrintName print : prints) {
      Matcher matcher = NIST_SD4.matcher(print.name());
      if (matcher.matches()
          && !positions
              .computeIfAbsent(matcher.group(1), number -> matcher.group(2))
              .equals(matcher.group(2))) {
        return false;
      }
    }
    return true;
  }
}
