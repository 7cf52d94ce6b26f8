package org.synfp.encoding.standard;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.record.TemplateAnnotations;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.encoding.support.Json;

/** A template as plain JSON, in the API's convention but with directions in degrees. */
public final class TemplateJson {
  public static final String MINUTIAE_KEY = "minutiae";

  private static final String IMPRESSION_TYPE = "impressionType";
  private static final String FINGER_QUALITY = "fingerQuality";
  private static final int DECIMAL_PLACES = 3;
  private static final double DECIMAL_SCALE = 1000;

  private TemplateJson() {}

  public static String encode(FingerView view) {
    Template template = view.requireTemplate();
    List<Map<String, Object>> minutiae = new ArrayList<>();
    for (Minutia minutia : template.minutiae()) {
      Map<String, Object> members = new LinkedHashMap<>();
      members.put("x", roundToDecimal(minutia.x()));
      members.put("y", roundToDecimal(minutia.y()));
      members.put("direction", roundToDecimal(Math.toDegrees(minutia.direction())));
      members.put("type", EnumLabels.of(minutia.type()));
      members.put("quality", minutia.quality());
      minutiae.add(members);
    }
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("width", template.width());
    members.put("height", template.height());
    members.put("ppi", template.ppi());
    members.put("position", view.position());
    if (!view.impressionType().equals(ImpressionType.UNKNOWN)) {
      members.put(IMPRESSION_TYPE, view.impressionType().code());
    }
    view.fingerQuality().ifPresent(quality -> members.put(FINGER_QUALITY, quality));
    members.put(MINUTIAE_KEY, minutiae);
    view.annotations().ifPresent(annotations -> addAnnotations(annotations, minutiae, members));
    return Json.format(members);
  }

  private static void addAnnotations(
      TemplateAnnotations annotations,
      List<Map<String, Object>> minutiae,
      Map<String, Object> members) {
    if (annotations.minutiaIds().size() != minutiae.size()) {
      throw new IllegalArgumentException(
          "minutiaIds has %s elements, but the template has %s minutiae"
              .formatted(annotations.minutiaIds().size(), minutiae.size()));
    }
    for (int i = 0; i < minutiae.size(); i++) {
      minutiae.get(i).put("id", annotations.minutiaIds().get(i));
      if (!annotations.minutiaPositions().isEmpty()) {
        minutiae.get(i).put("position", annotations.minutiaPositions().get(i));
      }
    }
    members.put("cores", encodePoints(annotations.cores()));
    members.put("deltas", encodePoints(annotations.deltas()));
    members.put("pores", encodePoints(annotations.pores()));
  }

  private static List<List<BigDecimal>> encodePoints(List<Point> points) {
    return points.stream()
        .map(point -> List.of(roundToDecimal(point.x()), roundToDecimal(point.y())))
        .toList();
  }

  public static FingerView decode(Json json) {
    List<Json> elements = json.get(MINUTIAE_KEY).asList();
    InputLimits.checkMinutiaCount(elements.size());
    json.validateKeys(
        List.of(
            "width",
            "height",
            "ppi",
            "position",
            IMPRESSION_TYPE,
            FINGER_QUALITY,
            MINUTIAE_KEY,
            "cores",
            "deltas",
            "pores"));
    ImageGeometry geometry =
        new ImageGeometry(
            (int) json.get("width").asLong(1, InputLimits.MAX_PIXELS),
            (int) json.get("height").asLong(1, InputLimits.MAX_PIXELS),
            getIntOrDefault(json, "ppi", GreyImage.STANDARD_PPI, 1, InputLimits.MAX_PPI));
    InputLimits.checkImageSize(geometry.width(), geometry.height());
    if (AngleUnits.isRadians(elements.stream().map(m -> m.get("direction").asDouble()).toList())) {
      throw new IllegalArgumentException(
          "every direction is within 6.28 of 0, which suggests radians; specify them in degrees");
    }
    List<Minutia> minutiae =
        elements.stream().map(member -> decodeMinutia(member, geometry)).toList();
    return FingerView.of(Template.of(geometry.width(), geometry.height(), geometry.ppi(), minutiae))
        .withPosition(getIntOrDefault(json, "position", 0, 0, 255))
        .withImpressionType(
            new ImpressionType(
                getIntOrDefault(json, IMPRESSION_TYPE, ImpressionType.UNKNOWN.code(), 0, 255)))
        .withQualityCode(getIntOrDefault(json, FINGER_QUALITY, -1, 0, 100))
        .withAdditionalFields(hasAnnotations(json, elements));
  }

  /** Annotations are not decoded, since resampling and merging would invalidate them. */
  private static boolean hasAnnotations(Json json, List<Json> minutiae) {
    return Stream.of("cores", "deltas", "pores").anyMatch(key -> json.find(key).isPresent())
        || minutiae.stream().anyMatch(minutia -> minutia.find("id").isPresent());
  }

  private static Minutia decodeMinutia(Json json, ImageGeometry geometry) {
    json.validateKeys(List.of("x", "y", "direction", "type", "quality", "id", "position"));
    Minutia minutia =
        Minutia.of(
            json.get("x").asDouble(),
            json.get("y").asDouble(),
            Math.toRadians(json.get("direction").asDouble()),
            EnumLabels.parseLabel(
                "type", Minutia.Type.class, json.find("type").map(Json::asText).orElse("other")));
    geometry.checkContains(minutia);
    return minutia.withQuality(
        getIntOrDefault(json, "quality", Minutia.MAX_QUALITY, 0, Minutia.MAX_QUALITY));
  }

  private static int getIntOrDefault(Json json, String key, int defaultValue, int min, int max) {
    return json.find(key).map(value -> (int) value.asLong(min, max)).orElse(defaultValue);
  }

  /** Uses {@link BigDecimal}, because the string form of a double differs between JDKs. */
  private static BigDecimal roundToDecimal(double value) {
    return BigDecimal.valueOf(Math.round(value * DECIMAL_SCALE), DECIMAL_PLACES);
  }
}
