package org.synfp.eval.person;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.synfp.core.FingerPosition;
import org.synfp.eval.sample.PrintHandle;

/**
 * The subject and the finger position of a print.
 *
 * @param position an ISO code or any other lower-case label; empty if the name has no position
 */
record SubjectFinger(String subject, String position) {
  /** The position is the last part of a finger's name, together with a hand that precedes it. */
  private static final Pattern FINGER_NAME =
      Pattern.compile(
          "(.+?)[_/]+((?:(?:l|r|left|right)[_/])?[^_/]+(?:_finger)?)/?", Pattern.CASE_INSENSITIVE);

  private static final List<String> DIGIT_ORDER =
      List.of("index", "middle", "ring", "little", "thumb");

  /** Orders positions as a recipe selects its fingers; unrecognized labels follow. */
  static final Comparator<String> POSITION_ORDER =
      Comparator.comparingInt(SubjectFinger::rankPosition).thenComparing(Comparator.naturalOrder());

  static SubjectFinger of(PrintHandle print) {
    return print
        .source()
        .findFinger()
        .map(f -> new SubjectFinger(Integer.toString(f.subject()), formatPosition(f.position())))
        .orElseGet(() -> parseFingerName(print.finger()));
  }

  static SubjectFinger parseFingerName(String finger) {
    Matcher matcher = FINGER_NAME.matcher(finger);
    return matcher.matches()
        ? new SubjectFinger(matcher.group(1), normalizePosition(matcher.group(2)))
        : new SubjectFinger(finger.replaceFirst("/$", ""), "");
  }

  static String formatPosition(FingerPosition position) {
    return Integer.toString(position.code());
  }

  static String normalizePosition(String position) {
    return position.strip().toLowerCase(Locale.ROOT).replaceFirst("^0+(?=\\d+$)", "");
  }

  private static int rankPosition(String position) {
    String name =
        position.matches("[1-9]|10")
            ? FingerPosition.of(Integer.parseInt(position)).name().toLowerCase(Locale.ROOT)
            : position;
    int digitRank =
        IntStream.range(0, DIGIT_ORDER.size())
            .filter(i -> name.contains(DIGIT_ORDER.get(i)))
            .findFirst()
            .orElse(DIGIT_ORDER.size());
    return 2 * digitRank + (name.matches("(left|l[^a-z]).*") ? 1 : 0);
  }
}
