package org.synfp.encoding.standard;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.synfp.api.Minutia;
import org.synfp.encoding.image.InputLimits;

/** Parses the numbers of an {@code .xyt} file, as programs and spreadsheets write them. */
final class XytParser {
  /** One minutia in the file's own units; {@code line} counts from 1. */
  record Row(int line, double x, double y, double theta, double quality) {}

  private static final Pattern SEPARATOR = Pattern.compile("[\\h,;\"]++");

  /** As {@link #SEPARATOR}, but not a single comma between two digits. */
  private static final Pattern DECIMAL_COMMA_SEPARATOR =
      Pattern.compile("(?!(?<=\\d),\\d)" + SEPARATOR);

  private static final Pattern QUOTED_DECIMAL_COMMA = Pattern.compile("\"(-?\\d++),(\\d++)\"");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?\\d{1,6}(?:[.,]\\d++)?(?:[eE][-+]?\\d{1,2})?");

  /** A blank line, or the header that a spreadsheet's user adds. */
  private static final Pattern IGNORED_LINE =
      Pattern.compile(
          "(?i)(?:\\W*+x\\W++y\\W++(?:t|theta|angle)(?:\\W++q(?:uality)?)?)?[\\h,;\"]*+");

  /** Either "x,y theta quality", or "x y theta" with a decimal comma in x. */
  private static final Pattern AMBIGUOUS_LINE =
      Pattern.compile("\\h*+\\d++,\\d++\\h++-?\\d++\\h++\\d++\\h*+");

  private static final Pattern FRACTION = Pattern.compile(".*[.,]\\d*[1-9]\\d*+");
  private static final Pattern GROUPED_THOUSANDS = Pattern.compile("[1-9][.,]\\d{3}");

  private XytParser() {}

  /** Returns the rows in file order. A missing quality column gives the maximum quality. */
  static List<Row> parseRows(String text) {
    List<Row> rows = new ArrayList<>();
    List<String> fractionalCoordinates = new ArrayList<>();
    boolean allAmbiguous = true;
    int columnCount = 0;
    int lineNumber = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      lineNumber++;
      if (IGNORED_LINE.matcher(line).matches()) {
        continue;
      }
      List<String> fields =
          splitFields(QUOTED_DECIMAL_COMMA.matcher(line).replaceAll("\"$1.$2\""), lineNumber);
      if (!rows.isEmpty() && fields.size() != columnCount) {
        throw new IllegalArgumentException(
            "line " + lineNumber + " has a different number of columns than the preceding lines");
      }
      columnCount = fields.size();
      allAmbiguous &= AMBIGUOUS_LINE.matcher(line).matches();
      fields.stream()
          .limit(2)
          .filter(FRACTION.asMatchPredicate())
          .forEach(fractionalCoordinates::add);
      rows.add(parseRow(fields, lineNumber));
      InputLimits.checkMinutiaCount(rows.size());
    }
    if (allAmbiguous && !rows.isEmpty()) {
      throw new IllegalArgumentException(
          "the comma on line %d may separate x from y or be a decimal comma; use one separator"
              .formatted(rows.get(0).line()));
    }
    checkNoGroupedThousands(fractionalCoordinates);
    return rows;
  }

  /** A comma between digits is a decimal comma if the other separators give at least 3 fields. */
  private static List<String> splitFields(String line, int lineNumber) {
    List<String> fields = splitAt(DECIMAL_COMMA_SEPARATOR, line);
    if (fields.size() < 3) {
      fields = splitAt(SEPARATOR, line);
    }
    if (fields.size() < 3
        || fields.size() > 4
        || !fields.stream().allMatch(NUMBER.asMatchPredicate())) {
      throw new IllegalArgumentException("line " + lineNumber + " is not 'x y theta [quality]'");
    }
    return fields;
  }

  private static List<String> splitAt(Pattern separator, String line) {
    return separator.splitAsStream(line).filter(field -> !field.isEmpty()).limit(5).toList();
  }

  private static Row parseRow(List<String> fields, int lineNumber) {
    double[] values =
        DoubleStream.concat(
                fields.stream().mapToDouble(field -> Double.parseDouble(field.replace(',', '.'))),
                DoubleStream.of(Minutia.MAX_QUALITY))
            .toArray();
    return new Row(lineNumber, values[0], values[1], values[2], values[3]);
  }

  private static void checkNoGroupedThousands(List<String> fractionalCoordinates) {
    if (!fractionalCoordinates.isEmpty()
        && fractionalCoordinates.stream().allMatch(GROUPED_THOUSANDS.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "the coordinate %s may be a fraction or have a thousands separator; remove the separator"
              .formatted(fractionalCoordinates.get(0)));
    }
  }
}
