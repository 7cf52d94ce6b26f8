package org.synfp.encoding.naming;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the finger from the capturing groups of a regular expression. */
public final class NamePattern implements FingerResolver {
  private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");
  private static final List<String> FINGER_GROUPS = List.of("subject", "hand", "finger");

  private final Pattern pattern;
  private final List<String> groupNames;

  /** Also accepts Python's syntax for a named group. */
  public NamePattern(String regex) {
    try {
      pattern = Pattern.compile(regex.replace("(?P<", "(?<"));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the name pattern '" + regex + "' is not a regular expression: " + e.getDescription(), e);
    }
    List<String> names =
        GROUP_NAME.matcher(pattern.pattern()).results().map(name -> name.group(1)).toList();
    groupNames = names.stream().filter(name -> !name.equals("impression")).toList();
    if (pattern.matcher("").groupCount() == 0
        || !FINGER_GROUPS.containsAll(groupNames)
        || (groupNames.isEmpty() && !names.isEmpty())) {
      throw new IllegalArgumentException(
          "the name pattern '"
              + regex
              + "' must capture the finger, in unnamed groups or in groups named subject, hand or"
              + " finger; the only other group name is impression");
    }
  }

  /** All files are matched in one form: the first of {@code forms} that every file matches. */
  @Override
  public List<String> resolveFingers(List<PrintName> prints, Path source) throws IOException {
    Function<PrintName, String> path = print -> print.getRelativeName(source);
    List<Function<PrintName, String>> forms =
        List.of(
            PrintName::name,
            print -> print.name() + getSuffix(print),
            path,
            print -> path.apply(print) + getSuffix(print));
    List<PrintName> primary = FingerResolver.selectPrimaryPrints(prints, PrintName::hasImage);
    List<PrintName> minUnmatched = primary;
    for (Function<PrintName, String> form : forms) {
      List<PrintName> unmatched =
          primary.stream().filter(print -> extractFinger(form.apply(print)).isEmpty()).toList();
      if (unmatched.isEmpty()) {
        return prints.stream().map(form).map(this::extractFinger).toList();
      }
      minUnmatched = unmatched.size() < minUnmatched.size() ? unmatched : minUnmatched;
    }
    throw new IOException(
        "%s: does not match the name pattern '%s' (%s of %s prints do not)"
            .formatted(minUnmatched.get(0), pattern, minUnmatched.size(), primary.size()));
  }

  private String extractFinger(String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches() && !matcher.find(0)) {
      return UNKNOWN;
    }
    Stream<String> groups =
        groupNames.isEmpty()
            ? IntStream.rangeClosed(1, matcher.groupCount()).mapToObj(matcher::group)
            : groupNames.stream().map(matcher::group);
    return groups.filter(Objects::nonNull).collect(joining("_"));
  }

  private static String getSuffix(PrintName print) {
    return String.valueOf(print.file().getFileName())
        .substring(FileNames.getBaseName(print.file()).length());
  }
}
