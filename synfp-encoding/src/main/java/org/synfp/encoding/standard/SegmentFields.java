package org.synfp.encoding.standard;

import static java.util.stream.Collectors.joining;
import static org.synfp.encoding.standard.TaggedRecord.ITEM_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.SUBFIELD_SEPARATOR;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.encoding.record.FingerSegment;

/** Encodes and decodes a slap's segments: boxes in field 14.021, and polygons in field 14.025. */
final class SegmentFields {
  private static final int BOXES = 21;
  private static final int POLYGONS = 25;
  private static final int MIN_VERTEX_COUNT = 3;
  private static final int MAX_VERTEX_COUNT = 99;

  private SegmentFields() {}

  /**
   * Returns the segments of {@code view} as the standard requires them: clipped to the image, with
   * distinct integer vertices. A segment outside the image is omitted.
   */
  static List<FingerSegment> clipSegments(FingerView view) {
    GreyImage image = view.requireImage();
    List<FingerSegment> clipped = new ArrayList<>();
    for (FingerSegment segment : view.segments()) {
      List<Point> polygon = clipPolygon(segment.vertices(), Point::x);
      polygon = clipPolygon(polygon, Point::y);
      polygon = clipPolygon(polygon, point -> image.width() - point.x());
      polygon = clipPolygon(polygon, point -> image.height() - point.y());
      polygon =
          polygon.stream()
              .map(p -> new Point(Math.round(p.x()), Math.round(p.y())))
              .distinct()
              .toList();
      if (polygon.size() >= MIN_VERTEX_COUNT) {
        clipped.add(new FingerSegment(segment.position(), polygon, segment.quality()));
      }
    }
    return clipped;
  }

  /** Sutherland-Hodgman clipping to the half-plane where {@code distance} is not negative. */
  private static List<Point> clipPolygon(List<Point> polygon, ToDoubleFunction<Point> distance) {
    List<Point> clipped = new ArrayList<>();
    for (int i = 0; i < polygon.size(); i++) {
      Point start = polygon.get(i);
      Point end = polygon.get((i + 1) % polygon.size());
      double startDistance = distance.applyAsDouble(start);
      double endDistance = distance.applyAsDouble(end);
      if (startDistance >= 0) {
        clipped.add(start);
      }
      if (startDistance * endDistance < 0) {
        double t = startDistance / (startDistance - endDistance);
        clipped.add(
            new Point(
                start.x() + t * (end.x() - start.x()), start.y() + t * (end.y() - start.y())));
      }
    }
    return clipped;
  }

  /** Returns both fields for the result of {@link #clipSegments}, unless that is empty. */
  static Map<Integer, String> encodeFields(List<FingerSegment> segments) {
    return segments.isEmpty()
        ? Map.of()
        : Map.of(
            BOXES,
            segments.stream().map(SegmentFields::encodeBox).collect(joining(SUBFIELD_SEPARATOR)),
            POLYGONS,
            segments.stream()
                .map(SegmentFields::encodePolygon)
                .collect(joining(SUBFIELD_SEPARATOR)));
  }

  private static String encodeBox(FingerSegment segment) {
    LongSummaryStatistics x = summarizeCoordinates(segment, Point::x);
    LongSummaryStatistics y = summarizeCoordinates(segment, Point::y);
    return joinItems(Stream.of(segment.position(), x.getMin(), x.getMax(), y.getMin(), y.getMax()));
  }

  private static LongSummaryStatistics summarizeCoordinates(
      FingerSegment segment, ToDoubleFunction<Point> axis) {
    return segment.vertices().stream().mapToDouble(axis).mapToLong(Math::round).summaryStatistics();
  }

  private static String encodePolygon(FingerSegment segment) {
    return joinItems(
        Stream.concat(
            Stream.of(segment.position(), segment.vertices().size()),
            segment.vertices().stream().flatMap(p -> Stream.of((int) p.x(), (int) p.y()))));
  }

  private static String joinItems(Stream<? extends Number> items) {
    return items.map(String::valueOf).collect(joining(ITEM_SEPARATOR));
  }

  /** Returns each finger's polygon, or else its box. A malformed subfield is ignored. */
  static SortedMap<Integer, List<Point>> decodePolygons(TaggedRecord record) {
    SortedMap<Integer, List<Point>> polygons = new TreeMap<>();
    for (int[] items : parseSubfields(record, POLYGONS)) {
      int vertexCount = items.length / 2 - 1;
      if (vertexCount >= MIN_VERTEX_COUNT && items[1] == vertexCount) {
        polygons.putIfAbsent(
            items[0],
            IntStream.rangeClosed(1, vertexCount)
                .mapToObj(i -> new Point(items[2 * i], items[2 * i + 1]))
                .toList());
      }
    }
    for (int[] items : parseSubfields(record, BOXES)) {
      if (items.length == 5) {
        polygons.putIfAbsent(
            items[0],
            List.of(
                new Point(items[1], items[3]),
                new Point(items[2], items[3]),
                new Point(items[2], items[4]),
                new Point(items[1], items[4])));
      }
    }
    return polygons;
  }

  /** Returns the subfields that consist of integers, of which the first is a finger position. */
  private static List<int[]> parseSubfields(TaggedRecord record, int field) {
    return record.findSubfields(field, 2 + 2 * MAX_VERTEX_COUNT).stream()
        .filter(items -> items.stream().allMatch(item -> item.strip().matches("-?\\d{1,9}")))
        .map(items -> items.stream().mapToInt(item -> Integer.parseInt(item.strip())).toArray())
        .filter(items -> PositionCodes.isSingleFinger(items[0]))
        .toList();
  }
}
