package org.synfp.eval.segmentation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.synfp.api.Point;
import org.synfp.core.FingerPosition;
import org.synfp.core.SegmentBox;
import org.synfp.encoding.support.Csv;

/**
 * Reads a user's table of finger boxes, which has the columns of a dataset's {@code segments.csv}.
 */
final class SegmentFileReader {
  private static final List<String> COORDINATE_COLUMNS =
      List.of("x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4");

  /** ANSI/NIST positions 11 and 12 are the plain impressions of the thumbs. */
  private static final Map<Integer, Integer> PLAIN_THUMBS = Map.of(11, 1, 12, 6);

  /** Far beyond any image, in pixels. */
  private static final int MAX_COORDINATE = 100_000;

  /** A number from 1,000 to 9,999 with a grouping separator; group 3 is its fraction. */
  private static final Pattern GROUPED_NUMBER =
      Pattern.compile("([1-9])[.,'\u2019 \u202f](\\d{3})(?:[.,](\\d+))?");

  /** How spreadsheets, R and Python write a value that is absent. */
  private static final Pattern ABSENT_VALUE = Pattern.compile("(?i)(#?n/?a|nan|null|none)?");

  private SegmentFileReader() {}

  /**
   * Returns the boxes by slap name. Each exception names the file, and the line if there is one.
   */
  static Map<String, Map<FingerPosition, SegmentBox>> readBoxes(Path csv, Set<String> slapNames)
      throws IOException {
    List<String> columns =
        Stream.concat(Stream.of("file", "position"), COORDINATE_COLUMNS.stream()).toList();
    Map<String, Map<FingerPosition, SegmentBox>> boxesBySlap = new HashMap<>();
    try (Csv.Reader reader = Csv.openReader(csv, columns)) {
      for (Optional<Csv.Row> next = reader.readRow(); next.isPresent(); next = reader.readRow()) {
        Csv.Row row = next.get();
        row.validateCellCount();
        String slapName = parseSlapName(row, slapNames);
        FingerPosition position = parsePosition(row);
        Optional<SegmentBox> box = parseBox(row);
        if (box.isEmpty()) {
          continue;
        }
        SegmentBox previous =
            boxesBySlap
                .computeIfAbsent(slapName, name -> new EnumMap<>(FingerPosition.class))
                .put(position, box.get());
        if (previous != null && !previous.equals(box.get())) {
          throw row.createException(
              "slap %s already has another box for position %s"
                  .formatted(slapName, position.code()));
        }
      }
    }
    if (boxesBySlap.isEmpty()) {
      throw new IOException(csv + ": contains no boxes");
    }
    return boxesBySlap;
  }

  /** The cell may have any directory and any extension, since users convert and move the images. */
  private static String parseSlapName(Csv.Row row, Set<String> slapNames) throws IOException {
    String file = row.getText("file");
    String name = file.replaceAll("^'|.*[/\\\\]|\\.[^./\\\\]*$", "");
    if (!slapNames.contains(name)) {
      throw row.createException(
          "the dataset has no slap '%s'; its slaps have names such as %s"
              .formatted(file, slapNames.iterator().next()));
    }
    return name;
  }

  private static FingerPosition parsePosition(Csv.Row row) throws IOException {
    int code = row.getInt("position");
    if (code < 1 || code > 12) {
      throw row.createException(
          "position must be the ISO code of one finger, from 1 to 10, not " + code);
    }
    return FingerPosition.of(PLAIN_THUMBS.getOrDefault(code, code));
  }

  /** Returns empty for a finger that was not found: no coordinates, or four equal corners. */
  private static Optional<SegmentBox> parseBox(Csv.Row row) throws IOException {
    if (COORDINATE_COLUMNS.stream()
        .allMatch(column -> ABSENT_VALUE.matcher(row.findText(column).orElse("")).matches())) {
      return Optional.empty();
    }
    List<Point> corners = new ArrayList<>();
    for (int corner = 1; corner <= 4; corner++) {
      corners.add(
          new Point(parseCoordinate(row, "x" + corner), parseCoordinate(row, "y" + corner)));
    }
    if (corners.stream().distinct().count() == 1) {
      return Optional.empty();
    }
    if (corners.stream().allMatch(corner -> corner.distance(corners.get(0)) < 2)) {
      throw row.createException(
          "the box is smaller than 2 pixels; coordinates must be pixels, not fractions of the"
              + " image");
    }
    return Optional.of(SegmentBox.of(corners));
  }

  private static double parseCoordinate(Csv.Row row, String column) throws IOException {
    String text = row.getText(column);
    Matcher grouped = GROUPED_NUMBER.matcher(text);
    if (grouped.matches() && !isDecimalFraction(text, row)) {
      String fraction = grouped.group(3) == null ? "" : "." + grouped.group(3);
      return Double.parseDouble(grouped.group(1) + grouped.group(2) + fraction);
    }
    double coordinate = row.getDouble(column);
    if (Math.abs(coordinate) > MAX_COORDINATE) {
      throw row.createException(column + " is " + text + ", which is far outside any image");
    }
    return coordinate;
  }

  /** A cell such as 1.234 is a fraction only if its separator is a decimal one in another cell. */
  private static boolean isDecimalFraction(String text, Csv.Row row) {
    char separator = text.charAt(1);
    return COORDINATE_COLUMNS.stream()
        .flatMap(column -> row.findText(column).stream())
        .anyMatch(
            other -> other.indexOf(separator) >= 0 && !GROUPED_NUMBER.matcher(other).matches());
  }
}
