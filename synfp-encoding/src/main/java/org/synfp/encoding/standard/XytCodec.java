package org.synfp.encoding.standard;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.standard.XytParser.Row;

/** Encodes and decodes the {@code .xyt} text of NBIS, in each of its coordinate conventions. */
public enum XytCodec {
  /** y from the bottom, and degrees opposite to the ISO direction. */
  DEFAULT(QuantizedMinutia.DEGREE_ANGLE_STEPS),
  /** y from the top, and the ISO direction in steps of 2 degrees. */
  M1(QuantizedMinutia.ANSI_ANGLE_STEPS);

  /** With this many minutiae, a real print has directions in both halves of the circle. */
  private static final int MIN_MINUTIAE_TO_DETECT_M1 = 20;

  /** In pixels. A print extends several ridges beyond its outermost minutiae. */
  private static final int MARGIN = 64;

  private final int angleStepCount;

  XytCodec(int angleStepCount) {
    this.angleStepCount = angleStepCount;
  }

  /**
   * Returns a geometry that encloses the print of the minutiae in {@code text}, for either
   * direction of the y axis.
   */
  public static ImageGeometry inferGeometry(String text) {
    List<Row> rows = XytParser.parseRows(text);
    int width = MARGIN + findMaxCoordinate(rows, Row::x);
    int height = MARGIN + findMaxCoordinate(rows, Row::y);
    InputLimits.checkImageSize(width, height);
    return new ImageGeometry(width, height, GreyImage.STANDARD_PPI);
  }

  private static int findMaxCoordinate(List<Row> rows, ToDoubleFunction<Row> coordinate) {
    return (int)
        Math.min(
            InputLimits.MAX_PIXELS,
            rows.stream().mapToDouble(coordinate).reduce(MARGIN, Math::max));
  }

  public String encode(FingerView view) {
    boolean isM1 = this == M1;
    int height = view.requireTemplate().height();
    StringBuilder text = new StringBuilder();
    for (QuantizedMinutia minutia : QuantizedMinutia.of(view, angleStepCount)) {
      text.append(minutia.x())
          .append(' ')
          .append(isM1 ? minutia.y() : height - minutia.y())
          .append(' ')
          .append(isM1 ? minutia.angle() : (minutia.angle() + 180) % 360)
          .append(' ')
          .append(minutia.quality())
          .append('\n');
    }
    return text.toString();
  }

  public FingerView decode(String text, ImageGeometry geometry) {
    List<Row> rows = XytParser.parseRows(text);
    double degreesPerUnit = detectDegreesPerUnit(rows);
    double qualityScale = detectQualityScale(rows);
    List<Minutia> minutiae =
        rows.stream()
            .map(
                row ->
                    toMinutia(row, geometry, degreesPerUnit)
                        .withQuality(
                            QuantizedMinutia.clampQuality(
                                Math.round(row.quality() * qualityScale))))
            .toList();
    return FingerView.of(
        Template.of(geometry.width(), geometry.height(), geometry.ppi(), minutiae));
  }

  private double detectDegreesPerUnit(List<Row> rows) {
    List<Double> angles = rows.stream().map(Row::theta).toList();
    if (AngleUnits.isRadians(angles)) {
      return Math.toDegrees(1);
    }
    if (AngleUnits.mayBeRadians(angles)) {
      throw new IllegalArgumentException(
          "theta %s on line %d may be radians or degrees; write it in integer degrees"
              .formatted(rows.get(0).theta(), rows.get(0).line()));
    }
    return this == M1 ? 2 : 1;
  }

  /** Qualities may be fractions from 0 to 1, like the reliabilities of a {@code .min} file. */
  private static double detectQualityScale(List<Row> rows) {
    boolean hasFractionalQualities =
        rows.stream().allMatch(row -> row.quality() <= 1)
            && rows.stream().anyMatch(row -> row.quality() > 0 && row.quality() < 1);
    return hasFractionalQualities ? Minutia.MAX_QUALITY : 1;
  }

  /** Whether minutiae that were read in the default convention had no theta above 179. */
  public static boolean isLikelyM1(Template template) {
    return template.minutiae().size() >= MIN_MINUTIAE_TO_DETECT_M1
        && template.minutiae().stream().allMatch(minutia -> minutia.direction() >= Math.PI);
  }

  private Minutia toMinutia(Row row, ImageGeometry geometry, double degreesPerUnit) {
    boolean isM1 = this == M1;
    double y = isM1 ? row.y() : geometry.height() - row.y();
    if (row.x() < 0 || y < 0 || !geometry.contains(row.x(), y)) {
      throw new IllegalArgumentException(
          "the minutia on line " + row.line() + " lies outside an image of " + geometry);
    }
    if (Math.abs(row.theta()) > angleStepCount) {
      throw new IllegalArgumentException(
          "line "
              + row.line()
              + " has a theta that exceeds "
              + (isM1 ? "the 179 of mindtct -m1" : "360 degrees"));
    }
    double degrees = row.theta() * degreesPerUnit + (isM1 ? 0 : 180);
    return Minutia.of(row.x(), y, Math.toRadians(degrees), Minutia.Type.OTHER);
  }
}
