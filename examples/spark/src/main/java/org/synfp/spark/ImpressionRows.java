package org.synfp.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Finger;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.GroundTruth;
import org.synfp.core.Impression;
import org.synfp.core.Slap;
import org.synfp.core.SlapSegment;
import org.synfp.core.Subject;
import org.synfp.core.dataset.FileNamingScheme;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.Output;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.Templates;
import org.synfp.encoding.record.Compression;

/**
 * Converts impressions and slaps to Spark rows, with the manifest's labels and the bytes of the
 * dataset's files.
 */
final class ImpressionRows {
  static final StructType SCHEMA =
      StructType.fromDDL(
          """
          subject INT, position INT, impression INT, profile STRING, class STRING,
          rotation DOUBLE, shift_x DOUBLE, shift_y DOUBLE,
          grade STRING, development STRING, surface STRING, overlaid BOOLEAN,
          image BINARY, template BINARY, mask BINARY, overlay BINARY, photo BINARY,
          orientations BINARY, ridges BINARY, skeleton BINARY, period BINARY, skin BINARY,
          quality BINARY,
          sex STRING, age INT, manual_work BOOLEAN, twin_of INT, elapsed_years DOUBLE,
          duplicate_of INT, missing ARRAY<STRUCT<position: INT, condition: STRING>>,
          segments ARRAY<STRUCT<position: INT, class: STRING,
            x1: INT, y1: INT, x2: INT, y2: INT, x3: INT, y3: INT, x4: INT, y4: INT>>\
          """);

  private ImpressionRows() {}

  /** Rejects an {@code output} that requests files for which the schema has no column. */
  static void validateOutput(Output output) {
    if (!List.of(Format.PNG, Format.ISO_2005).contains(output.format())
        || !Output.STANDARD.truth().containsAll(output.truth())
        || output.naming() != FileNamingScheme.SYNFP) {
      throw new IllegalArgumentException(
          "rows support only PNG images, ISO templates and labels; remove other outputs from the"
              + " recipe");
    }
  }

  static Row createRow(Subject subject, Impression impression, Output output) {
    Finger finger = impression.finger();
    Map<String, Object> cells =
        createCells(subject, finger.position().code(), impression.number(), impression.profile());
    cells.put("class", finger.pattern().label());
    cells.put("rotation", Math.toDegrees(impression.pose().rotation()));
    cells.put("shift_x", impression.pose().shiftX());
    cells.put("shift_y", impression.pose().shiftY());
    impression
        .mark()
        .ifPresent(
            mark -> {
              cells.put("grade", toLabel(mark.grade()));
              cells.put("development", toLabel(mark.development()));
              cells.put("surface", toLabel(mark.surface()));
              cells.put("overlaid", mark.overlaid());
            });
    if (output.hasImages()) {
      cells.put("image", Images.png(impression.image()));
      impression.photo().ifPresent(photo -> cells.put("photo", photo.toPng()));
    }
    if (impression.hasGroundTruth()) {
      GroundTruth truth = impression.truth();
      FingerRepresentation view = createView(truth, finger.position().code(), impression.profile());
      putTruth(cells, truthMap -> truthMap.encodeFile(truth), List.of(view), output);
    }
    return toRow(cells);
  }

  static Row createRow(Subject subject, Slap slap, Output output) {
    Map<String, Object> cells =
        createCells(subject, slap.position().code(), slap.number(), slap.profile());
    List<SlapSegment> segments =
        slap.segments().stream().sorted(Comparator.comparing(SlapSegment::position)).toList();
    cells.put("segments", segments.stream().map(ImpressionRows::toRow).toArray(Row[]::new));
    if (output.hasImages()) {
      cells.put("image", Images.png(slap.image()));
    }
    List<FingerRepresentation> views =
        segments.stream()
            .map(SlapSegment::position)
            .map(finger -> createView(slap.truth(finger), finger.code(), slap.profile()))
            .toList();
    // A record needs a view even if every finger is off the platen.
    FingerRepresentation wholeSlap =
        createView(slap.truth(), slap.position().code(), slap.profile());
    putTruth(
        cells,
        truthMap -> truthMap.encodeFile(slap),
        views.isEmpty() ? List.of(wholeSlap) : views,
        output);
    return toRow(cells);
  }

  /** Returns the cells that impressions and slaps share, by column name. */
  private static Map<String, Object> createCells(
      Subject subject, int position, int number, CaptureProfile profile) {
    Map<String, Object> cells = new HashMap<>();
    cells.put("subject", subject.number());
    cells.put("position", position);
    cells.put("impression", number);
    cells.put("profile", profile.name());
    cells.put("elapsed_years", profile.elapsedYears());
    subject.duplicateOf().ifPresent(original -> cells.put("duplicate_of", original));
    subject
        .traits()
        .ifPresent(
            traits -> {
              cells.put("sex", traits.sex().label());
              cells.put("age", traits.age());
              cells.put("manual_work", traits.manualWork());
              traits.twinOf().ifPresent(twin -> cells.put("twin_of", twin));
            });
    cells.put(
        "missing",
        Stream.of(FingerPosition.values())
            .filter(finger -> subject.condition(finger) != FingerCondition.PRESENT)
            .map(finger -> RowFactory.create(finger.code(), subject.condition(finger).label()))
            .toArray(Row[]::new));
    return cells;
  }

  private static FingerRepresentation createView(
      GroundTruth truth, int position, CaptureProfile profile) {
    return FingerRepresentation.of(Templates.truncateForRecord(truth.template()))
        .withPosition(position)
        .withImpressionType(profile.impressionType());
  }

  private static void putTruth(
      Map<String, Object> cells,
      Function<GroundTruthMap, byte[]> labelEncoder,
      List<FingerRepresentation> views,
      Output output) {
    cells.put("template", Format.ISO_2005.encode(views, Compression.DEFAULT));
    output.extras().forEach(label -> cells.put(getColumnName(label), labelEncoder.apply(label)));
  }

  private static String getColumnName(GroundTruthMap label) {
    return switch (label) {
      case MASKS -> "mask";
      case OVERLAYS -> "overlay";
      default -> label.getLabel();
    };
  }

  private static Row toRow(SlapSegment segment) {
    List<Object> cells =
        new ArrayList<>(List.of(segment.position().code(), segment.finger().pattern().label()));
    segment.corners().forEach(corner -> cells.addAll(List.of((int) corner.x(), (int) corner.y())));
    return RowFactory.create(cells.toArray());
  }

  /** A column that {@code cells} lacks is null. */
  private static Row toRow(Map<String, Object> cells) {
    return RowFactory.create(Stream.of(SCHEMA.fieldNames()).map(cells::get).toArray());
  }

  private static String toLabel(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
