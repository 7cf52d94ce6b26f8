package org.synfp.encoding.standard;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.api.Minutia;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;

/**
 * Decodes the {@code .min} file of mindtct: y from the top, and 32 directions clockwise from north.
 */
public final class MinDecoder {
  private static final String SEPARATOR = "[\\h,:;\"]++";
  private static final String PADDING = "[\\h,:;\"]*+";
  private static final String INTEGER_GROUP = "(\\d{1,6})";
  private static final Pattern SIZE_LINE =
      compileLinePattern("Image", "\\(w", "h\\)", INTEGER_GROUP, INTEGER_GROUP);
  private static final Pattern COUNT_LINE =
      compileLinePattern(INTEGER_GROUP, "Minutiae", "Detected");
  private static final Pattern MINUTIA_LINE =
      compileLinePattern(
          "\\d++",
          INTEGER_GROUP,
          INTEGER_GROUP,
          INTEGER_GROUP,
          "(\\d(?:\\.\\d++)?)",
          "(RIG|BIF).*");
  private static final int DIRECTION_COUNT = 32;

  private MinDecoder() {}

  public static FingerView decode(String text, int ppi) {
    ImageGeometry geometry = new ImageGeometry(1, 1, ppi); // Older files declare no size.
    int declaredCount = -1;
    List<QuantizedMinutia> minutiae = new ArrayList<>();
    int lineNumber = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      lineNumber++;
      Matcher fields = MINUTIA_LINE.matcher(line);
      if (fields.matches()) {
        minutiae.add(parseMinutia(fields));
        InputLimits.checkMinutiaCount(minutiae.size());
      } else if (fields.usePattern(SIZE_LINE).matches()) {
        geometry = new ImageGeometry(parseIntGroup(fields, 1), parseIntGroup(fields, 2), ppi);
      } else if (fields.usePattern(COUNT_LINE).matches()) {
        declaredCount = parseIntGroup(fields, 1);
      } else if (!line.matches(PADDING)) {
        throw new IllegalArgumentException(
            "line " + lineNumber + " is not a line of mindtct's .min");
      }
    }
    if (declaredCount != minutiae.size()) {
      throw new IllegalArgumentException(
          declaredCount < 0
              ? "it has no line 'N Minutiae Detected'"
              : "it lists " + minutiae.size() + " of its " + declaredCount + " minutiae");
    }
    return QuantizedMinutia.toView(minutiae, DIRECTION_COUNT, geometry).withAdditionalFields(true);
  }

  private static QuantizedMinutia parseMinutia(Matcher fields) {
    return new QuantizedMinutia(
        parseIntGroup(fields, 1),
        parseIntGroup(fields, 2),
        DIRECTION_COUNT / 4 - parseIntGroup(fields, 3),
        fields.group(5).equalsIgnoreCase("RIG") ? Minutia.Type.ENDING : Minutia.Type.BIFURCATION,
        (int) Math.round(Double.parseDouble(fields.group(4)) * Minutia.MAX_QUALITY));
  }

  private static int parseIntGroup(Matcher fields, int group) {
    return Integer.parseInt(fields.group(group));
  }

  private static Pattern compileLinePattern(String... fields) {
    return Pattern.compile(PADDING + String.join(SEPARATOR, fields) + PADDING, CASE_INSENSITIVE);
  }
}
