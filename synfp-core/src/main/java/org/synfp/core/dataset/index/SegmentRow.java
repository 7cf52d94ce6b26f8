package org.synfp.core.dataset.index;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Point;
import org.synfp.core.FingerPosition;
import org.synfp.core.PatternClass;
import org.synfp.core.Slap;
import org.synfp.encoding.support.Csv;

/**
 * One finger of a slap, as a row of that slap's own file under {@code segments/}. The dataset's
 * {@code segments.csv} is derived from those files.
 *
 * @param corners the four corners, in whole pixels of the slap
 */
public record SegmentRow(FingerPosition position, PatternClass pattern, List<Point> corners) {
  public static final String TABLE_FILE = "segments.csv";

  private static final int CORNER_COUNT = 4;
  private static final ImmutableList<String> TABLE_COLUMNS =
      ImmutableList.of("file", "position", "x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4");
  private static final ImmutableList<String> SLAP_FILE_COLUMNS =
      ImmutableList.<String>builder().addAll(TABLE_COLUMNS).add("class").build();

  /** Returns the fingers of {@code slap} in order of position, as ISO and ANSI views are. */
  public static List<SegmentRow> listSegments(Slap slap) {
    return slap.segments().stream()
        .map(
            segment ->
                new SegmentRow(segment.position(), segment.finger().pattern(), segment.corners()))
        .sorted(Comparator.comparing(SegmentRow::position))
        .toList();
  }

  /** Returns {@code segments.csv}, whose {@code rowSource} uses {@link #getTableCells}. */
  public static DerivedTable createTable(DerivedTable.RowSource rowSource) {
    return new DerivedTable(TABLE_FILE, TABLE_COLUMNS, ImmutableSet.of("file"), rowSource);
  }

  /** Returns the content of the segment file of the slap at the relative {@code imagePath}. */
  public static byte[] encodeFile(String imagePath, List<SegmentRow> rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Csv.Writer writer = Csv.createWriter(out, SLAP_FILE_COLUMNS);
    for (SegmentRow row : rows) {
      List<Object> cells = row.getTableCells(imagePath);
      cells.add(row.pattern.label());
      writer.writeRow(cells.toArray());
    }
    writer.flush();
    return out.toByteArray();
  }

  /** Reads the segment file of one slap. */
  public static List<SegmentRow> readFile(Path file) throws IOException {
    List<SegmentRow> rows = new ArrayList<>();
    try (Csv.Reader reader = Csv.openReader(file, SLAP_FILE_COLUMNS)) {
      for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        rows.add(parseRow(row.get()));
      }
    }
    return rows;
  }

  private static SegmentRow parseRow(Csv.Row cells) throws IOException {
    List<Point> corners = new ArrayList<>();
    for (int number = 1; number <= CORNER_COUNT; number++) {
      corners.add(new Point(cells.getInt("x" + number), cells.getInt("y" + number)));
    }
    try {
      return new SegmentRow(
          FingerPosition.of(cells.getInt("position")),
          PatternClass.of(cells.getText("class")),
          List.copyOf(corners));
    } catch (IllegalArgumentException e) {
      throw cells.createException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns this finger's cells in {@code segments.csv}, as a new list. */
  public List<Object> getTableCells(String imagePath) {
    List<Object> cells = new ArrayList<>(List.of(imagePath, position.code()));
    for (Point corner : corners) {
      cells.add((int) Math.round(corner.x()));
      cells.add((int) Math.round(corner.y()));
    }
    return cells;
  }
}
