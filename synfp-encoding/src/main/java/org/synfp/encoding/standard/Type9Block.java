package org.synfp.encoding.standard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.ResolutionTags;

/**
 * The supported field blocks of an ANSI/NIST-ITL Type-9 record, in order of preference. All except
 * {@link #INCITS} use units of 0.01 mm and degrees.
 */
enum Type9Block {
  /** As in ANSI INCITS 378, with its own image size and resolution. */
  INCITS(134, 136, 137),
  /** From the bottom left, opposite to the ISO direction. */
  STANDARD(Type9Codec.POSITION, Type9Codec.COUNT, Type9Codec.MINUTIAE),
  /** The Extended Feature Set: from the top left of a region of interest, in the ISO direction. */
  EXTENDED(302, 334, 331),
  /** The FBI's fields: from the top left, in the ISO direction. */
  IAFIS(14, 15, 23);

  private static final int INCITS_WIDTH = 128;
  private static final int INCITS_HEIGHT = 129;
  private static final int INCITS_UNIT = 130;
  private static final int INCITS_SCALE_X = 131;
  private static final int INCITS_SCALE_Y = 132;
  private static final int INCITS_QUALITY = 135;
  private static final int REGION_OF_INTEREST = 300;

  private final int positionField;

  /** The minutia count. The Extended Feature Set has only a flag that the count is 0. */
  private final int countField;

  private final int minutiaeField;

  Type9Block(int positionField, int countField, int minutiaeField) {
    this.positionField = positionField;
    this.countField = countField;
    this.minutiaeField = minutiaeField;
  }

  /** Whether a record has minutiae, in any block, or states that there are none. */
  static boolean hasTemplate(TaggedRecord record) {
    return find(record).isPresent() || !getVendorFields(record).isEmpty();
  }

  /** Returns the block to read. An empty block is ignored if the record has a vendor's block. */
  static Optional<Type9Block> find(TaggedRecord record) {
    return Arrays.stream(values())
        .filter(block -> record.hasField(block.minutiaeField))
        .findFirst()
        .or(
            () ->
                Arrays.stream(values())
                    .filter(block -> record.hasField(block.countField))
                    .filter(block -> getVendorFields(record).isEmpty())
                    .findFirst());
  }

  /** Returns a view with the record's position, impression type and finger quality. */
  static FingerView readMetadata(TaggedRecord record) {
    int position =
        Arrays.stream(values())
            .mapToInt(block -> record.getCode(block.positionField, 0))
            .filter(code -> code != 0)
            .findFirst()
            .orElse(0);
    return FingerView.EMPTY
        .withPosition(position)
        .withImpressionType(record.getImpressionType())
        .withQualityCode(record.getInt(INCITS_QUALITY, -1))
        .withAdditionalFields(true);
  }

  /**
   * Decodes the minutiae.
   *
   * @param imageGeometry the geometry of their image; if empty, the smallest size that encloses
   *     them is used
   */
  static FingerView decode(TaggedRecord record, Optional<ImageGeometry> imageGeometry) {
    Type9Block block = find(record).orElseThrow(() -> createVendorBlockError(record));
    return switch (block) {
      case INCITS -> decodeIncits(record);
      case STANDARD, IAFIS ->
          block.convertToPixels(record, block.parsePacked(record), imageGeometry);
      case EXTENDED -> decodeExtended(record, imageGeometry);
    };
  }

  /** The standard assigns these ranges to vendors and to unregistered feature sets. */
  private static SortedMap<Integer, String> getVendorFields(TaggedRecord record) {
    return record.copyFields(
        field ->
            (field > 30 && field < 126)
                || (field > 150 && field < REGION_OF_INTEREST)
                || (field >= 400 && field <= 900)
                || field > 903);
  }

  private static IllegalArgumentException createVendorBlockError(TaggedRecord record) {
    return record.createFieldError(
        getVendorFields(record).firstKey(),
        "begins a vendor's block of Type-9 minutiae, which cannot be read; the standard, INCITS"
            + " 378, Extended Feature Set and IAFIS blocks can");
  }

  private static FingerView decodeIncits(TaggedRecord record) {
    int unit = record.requireInt(INCITS_UNIT);
    ImageGeometry geometry =
        ImageGeometry.fromDeclared(
            record.requireInt(INCITS_WIDTH),
            record.requireInt(INCITS_HEIGHT),
            ResolutionTags.toPpi(record.requireInt(INCITS_SCALE_X), unit),
            ResolutionTags.toPpi(record.requireInt(INCITS_SCALE_Y), unit));
    List<QuantizedMinutia> minutiae = new ArrayList<>();
    for (List<String> items : INCITS.getRows(record, 6)) {
      int[] row =
          items.stream()
              .limit(6)
              .mapToInt(i -> record.requireInt(INCITS.minutiaeField, i))
              .toArray();
      minutiae.add(
          new QuantizedMinutia(
              row[1], row[2], row[3], QuantizedMinutia.decodeType(row[4]), row[5]));
    }
    return QuantizedMinutia.toView(minutiae, QuantizedMinutia.ANSI_ANGLE_STEPS, geometry);
  }

  private static FingerView decodeExtended(
      TaggedRecord record, Optional<ImageGeometry> imageGeometry) {
    List<String> region = record.getSubfields(REGION_OF_INTEREST).get(0);
    int[] bounds = new int[4]; // Width, height, and the optional horizontal and vertical offsets.
    for (int i = 0; i < Math.min(bounds.length, region.size()); i++) {
      bounds[i] =
          region.get(i).isBlank() ? 0 : record.requireInt(REGION_OF_INTEREST, region.get(i));
    }
    List<QuantizedMinutia> stored = new ArrayList<>();
    int field = EXTENDED.minutiaeField;
    for (List<String> items : EXTENDED.getRows(record, 3)) {
      stored.add(
          new QuantizedMinutia(
              bounds[2] + record.requireInt(field, items.get(0)),
              bounds[3] + record.requireInt(field, items.get(1)),
              record.requireInt(field, items.get(2)),
              parseType(items, "E"),
              Minutia.MAX_QUALITY));
    }
    int width = countPixels(bounds[2] + bounds[0]);
    int height = countPixels(bounds[3] + bounds[1]);
    FingerView view = EXTENDED.convertToPixels(record, stored, imageGeometry);
    ImageGeometry regionGeometry = new ImageGeometry(width, height, GreyImage.STANDARD_PPI);
    return imageGeometry.isPresent()
        ? view
        : FingerView.of(regionGeometry.createEnclosingTemplate(view.requireTemplate().minutiae()));
  }

  /** Parses rows of an index, XXXXYYYYTTT, and an optional quality and type. */
  private List<QuantizedMinutia> parsePacked(TaggedRecord record) {
    List<QuantizedMinutia> stored = new ArrayList<>();
    for (List<String> items : getRows(record, 2)) {
      String digits = items.get(1).strip();
      if (!digits.matches("\\d{11}")) {
        throw record.createFieldError(minutiaeField, "has a minutia that is not 11 digits");
      }
      int quality =
          items.size() < 3 || items.get(2).isEmpty()
              ? 0
              : record.requireInt(minutiaeField, items.get(2));
      stored.add(
          new QuantizedMinutia(
              Integer.parseInt(digits.substring(0, 4)),
              Integer.parseInt(digits.substring(4, 8)),
              Integer.parseInt(digits.substring(8)),
              parseType(items, "A"),
              Type9Codec.decodeQuality(quality)));
    }
    return stored;
  }

  private static Minutia.Type parseType(List<String> items, String endingCode) {
    return QuantizedMinutia.decodeType(
        items.size() < 4 ? 0 : List.of(endingCode, "B").indexOf(items.get(3).strip()) + 1);
  }

  private FingerView convertToPixels(
      TaggedRecord record, List<QuantizedMinutia> stored, Optional<ImageGeometry> imageGeometry) {
    int maxY = stored.stream().mapToInt(QuantizedMinutia::y).max().orElse(0);
    ImageGeometry geometry =
        imageGeometry.orElse(new ImageGeometry(1, countPixels(maxY + 1), GreyImage.STANDARD_PPI));
    double unitsPerPixel = Type9Codec.UNITS_PER_INCH / geometry.ppi();
    List<Minutia> minutiae = new ArrayList<>();
    for (QuantizedMinutia quantized : stored) {
      double x = quantized.x() / unitsPerPixel;
      double y =
          (this == STANDARD
                  ? Type9Codec.computeTopRowY(geometry.height(), unitsPerPixel) - quantized.y()
                  : quantized.y())
              / unitsPerPixel;
      if (imageGeometry.isPresent() && !geometry.contains(x, y)) {
        throw record.createFieldError(
            minutiaeField, "has a minutia outside an image of " + geometry);
      }
      double direction = Math.toRadians(quantized.angle() + (this == STANDARD ? 180 : 0));
      minutiae.add(Minutia.of(x, y, direction, quantized.type()).withQuality(quantized.quality()));
    }
    return FingerView.of(geometry.createEnclosingTemplate(minutiae));
  }

  /** Converts hundredths of a millimetre to pixels at 500 ppi, rounded up. */
  private static int countPixels(int length) {
    return (int) Math.ceil(length / (Type9Codec.UNITS_PER_INCH / GreyImage.STANDARD_PPI));
  }

  private List<List<String>> getRows(TaggedRecord record, int minItemCount) {
    List<List<String>> rows =
        record.hasField(minutiaeField) ? record.getSubfields(minutiaeField) : List.of();
    int count =
        this != EXTENDED && record.hasField(countField)
            ? record.requireInt(countField)
            : rows.size();
    InputLimits.checkMinutiaCount(count);
    if (rows.size() != count || rows.stream().anyMatch(row -> row.size() < minItemCount)) {
      throw record.createFieldError(
          minutiaeField, "does not contain the declared " + count + " minutiae");
    }
    return rows;
  }
}
