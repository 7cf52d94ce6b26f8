package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.synfp.api.Point;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.PositionCodes;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;

/** A dataset's {@code segments.csv} and {@code missing.csv}, which a transaction has fields for. */
final class EnrolmentTables {
  static final EnrolmentTables EMPTY = new EnrolmentTables();

  /** The corners of {@code segments.csv} in their order around the perimeter. */
  private static final List<Integer> CORNER_ORDER = List.of(1, 2, 4, 3);

  private final Map<Path, List<FingerSegment>> segmentsByFile = new HashMap<>();
  private final Map<String, Map<Integer, AmputationCode>> amputationsBySubject = new HashMap<>();

  private EnrolmentTables() {}

  static EnrolmentTables read(Path dataset) throws IOException {
    EnrolmentTables tables = new EnrolmentTables();
    readRows(
        dataset.resolve("segments.csv"),
        row ->
            tables
                .segmentsByFile
                .computeIfAbsent(dataset.resolve(row.getText("file")), file -> new ArrayList<>())
                .add(parseSegment(row)));
    readRows(
        dataset.resolve("missing.csv"),
        row ->
            tables
                .amputationsBySubject
                .computeIfAbsent(row.getText("subject"), subject -> new HashMap<>())
                .put(
                    parsePosition(row),
                    row.getText("condition").equals("missing")
                        ? AmputationCode.XX
                        : AmputationCode.UP));
    return tables;
  }

  private static void readRows(Path file, OrderedExecutor.Sink<Csv.Row> sink) throws IOException {
    if (Files.exists(file)) {
      try (Csv.Reader reader = Csv.openReader(file, List.of("position"))) {
        for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
          sink.accept(row.get());
        }
      }
    }
  }

  private static FingerSegment parseSegment(Csv.Row row) throws IOException {
    List<Point> vertices = new ArrayList<>();
    for (int corner : CORNER_ORDER) {
      vertices.add(new Point(row.getDouble("x" + corner), row.getDouble("y" + corner)));
    }
    return new FingerSegment(parsePosition(row), vertices, OptionalInt.empty());
  }

  private static int parsePosition(Csv.Row row) throws IOException {
    int position = row.getInt("position");
    if (!PositionCodes.isSingleFinger(position)) {
      throw row.createException("position must be from 1 to 10, not " + position);
    }
    return position;
  }

  /** Returns {@code view}, which was read from {@code print}, with its rows of both tables. */
  FingerView addFields(FingerView view, StoredPrint print, String subject) throws IOException {
    // The names of the FVC layout have neither the subject nor the position.
    if (view.image().isEmpty() || ConversionPlan.parsePosition(print.name()) == 0) {
      return view;
    }
    FingerView rows =
        FingerView.EMPTY.withAmputations(amputationsBySubject.getOrDefault(subject, Map.of()));
    List<FingerSegment> segments = segmentsByFile.get(print.file());
    if (segments != null) {
      double scale = (double) view.requireImage().ppi() / print.getLocator().readGeometry().ppi();
      rows = rows.withSegments(segments).scaleSegments(scale, scale);
    }
    return view.withMetadataOf(rows);
  }
}
