package org.synfp.encoding.standard;

import static org.synfp.encoding.standard.TaggedRecord.ITEM_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.SUBFIELD_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.padWithZeros;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/**
 * Encodes the standard fields of an ANSI/NIST-ITL Type-9 record. Coordinates are in units of 0.01
 * mm from the bottom left, and angles in degrees opposite to the ISO direction.
 *
 * @see Type9Block
 */
final class Type9Codec {
  static final int POSITION = 6;
  static final int COUNT = 10;
  static final int MINUTIAE = 12;
  static final double UNITS_PER_INCH = 2540;

  private static final int MAX_COORDINATE = 9999;

  /** Quality codes range from 2 (best) to this value; 0 and 1 mean that none was measured. */
  private static final int WORST_QUALITY_CODE = 63;

  private static final double QUALITY_STEP = Minutia.MAX_QUALITY / (WORST_QUALITY_CODE - 2.0);

  private Type9Codec() {}

  static SortedMap<Integer, String> encodeFields(FingerView view) {
    Template template = view.requireTemplate();
    double unitsPerPixel = UNITS_PER_INCH / template.ppi();
    List<String> minutiae = new ArrayList<>();
    for (QuantizedMinutia quantized :
        QuantizedMinutia.of(view, QuantizedMinutia.DEGREE_ANGLE_STEPS)) {
      long x = Math.round(quantized.x() * unitsPerPixel);
      long y =
          computeTopRowY(template.height(), unitsPerPixel)
              - Math.round(quantized.y() * unitsPerPixel);
      if (Math.max(x, y) > MAX_COORDINATE) {
        throw new IllegalArgumentException(
            "Type-9 cannot store a minutia coordinate of 100 mm or more");
      }
      minutiae.add(
          String.join(
              ITEM_SEPARATOR,
              padWithZeros(minutiae.size() + 1L, 3),
              padWithZeros(x, 4)
                  + padWithZeros(y, 4)
                  + padWithZeros((quantized.angle() + 180) % 360, 3),
              padWithZeros(WORST_QUALITY_CODE - Math.round(quantized.quality() / QUALITY_STEP), 2),
              String.valueOf("DAB".charAt(quantized.getTypeCode()))));
    }
    SortedMap<Integer, String> fields =
        new TreeMap<>(
            Map.of(
                4,
                "S", // The standard fields follow.
                5,
                "synfp" + ITEM_SEPARATOR + "A", // Encoded automatically, with no manual editing.
                7,
                "T" + ITEM_SEPARATOR + "UN", // No pattern classification.
                11,
                "0")); // No ridge counts.
    fields.put(POSITION, padWithZeros(view.position(), 2));
    fields.put(COUNT, Integer.toString(minutiae.size()));
    if (!minutiae.isEmpty()) {
      fields.put(MINUTIAE, String.join(SUBFIELD_SEPARATOR, minutiae));
    }
    return fields;
  }

  /** Converts a stored quality code to the API's scale. */
  static int decodeQuality(int code) {
    return (int) Math.round((WORST_QUALITY_CODE - code) * QUALITY_STEP);
  }

  /** Returns the y coordinate of the top row, as NBIS computes it. */
  static long computeTopRowY(int height, double unitsPerPixel) {
    return Math.round(height * unitsPerPixel) - 1;
  }
}
