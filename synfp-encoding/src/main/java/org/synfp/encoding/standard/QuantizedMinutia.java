package org.synfp.encoding.standard;

import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;

/**
 * A minutia in the API's convention, with integer pixel coordinates and an angle in integer steps
 * of a full circle.
 */
public record QuantizedMinutia(int x, int y, int angle, Minutia.Type type, int quality) {
  public static final int ISO_ANGLE_STEPS = 256;
  public static final int ANSI_ANGLE_STEPS = 180;
  public static final int DEGREE_ANGLE_STEPS = 360;

  private static final double TIE_TOLERANCE = 1e-9;

  public QuantizedMinutia {
    // The standards' codes above 100 mean that no quality was measured.
    quality = clampQuality(quality);
  }

  static int clampQuality(long quality) {
    return (int) Math.max(0, Math.min(Minutia.MAX_QUALITY, quality));
  }

  public static List<QuantizedMinutia> of(FingerView view, int angleStepCount) {
    Template template = view.requireTemplate();
    ImageGeometry geometry = new ImageGeometry(template.width(), template.height(), template.ppi());
    return template.minutiae().stream()
        .map(minutia -> of(minutia, geometry, angleStepCount))
        .toList();
  }

  private static QuantizedMinutia of(Minutia minutia, ImageGeometry geometry, int angleStepCount) {
    geometry.checkContains(minutia);
    return new QuantizedMinutia(
        quantizeCoordinate(minutia.x(), geometry.width()),
        quantizeCoordinate(minutia.y(), geometry.height()),
        quantizeAngle(minutia.direction(), angleStepCount),
        minutia.type(),
        minutia.quality());
  }

  /** Rounds a tie down, as mindtct does with its multiples of 22.5 degrees. */
  private static int quantizeAngle(double direction, int angleStepCount) {
    return (int) Math.round(direction / (2 * Math.PI) * angleStepCount - TIE_TOLERANCE)
        % angleStepCount;
  }

  private static int quantizeCoordinate(double coordinate, int imageLength) {
    return (int) Math.max(0, Math.min(imageLength - 1, Math.round(coordinate)));
  }

  static FingerView toView(
      List<QuantizedMinutia> quantizedMinutiae, int angleStepCount, ImageGeometry geometry) {
    List<Minutia> minutiae =
        quantizedMinutiae.stream()
            .map(
                m ->
                    Minutia.of(m.x, m.y, m.angle * (2 * Math.PI / angleStepCount), m.type)
                        .withQuality(m.quality))
            .toList();
    return FingerView.of(geometry.createEnclosingTemplate(minutiae));
  }

  /** Returns the minutia type for a {@code code} of the ISO and ANSI standards. */
  static Minutia.Type decodeType(int code) {
    return switch (code) {
      case 1 -> Minutia.Type.ENDING;
      case 2 -> Minutia.Type.BIFURCATION;
      default -> Minutia.Type.OTHER;
    };
  }

  int getTypeCode() {
    return switch (type) {
      case OTHER -> 0;
      case ENDING -> 1;
      case BIFURCATION -> 2;
    };
  }
}
