package org.synfp.core.dataset.index;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.Pose;
import org.synfp.core.Impression;
import org.synfp.core.Mark;
import org.synfp.core.PatternClass;

/**
 * The manifest's ground truth of a single finger's impression. The pose is fixed-point, in units of
 * 0.0001 degrees and pixels, so that it does not depend on a spreadsheet's number format.
 */
public record FingerLabel(
    PatternClass pattern, long rotation, long shiftX, long shiftY, Optional<Mark> mark) {
  private static final int DECIMAL_PLACES = 4;
  private static final double FIXED_POINT_SCALE = 10_000;

  public static FingerLabel of(Impression impression) {
    Pose pose = impression.pose();
    return of(
        impression.finger().pattern(),
        Math.toDegrees(pose.rotation()),
        pose.shiftX(),
        pose.shiftY(),
        impression.mark());
  }

  static FingerLabel of(
      PatternClass pattern, double degrees, double x, double y, Optional<Mark> mark) {
    return new FingerLabel(
        pattern,
        Math.round(degrees * FIXED_POINT_SCALE),
        Math.round(x * FIXED_POINT_SCALE),
        Math.round(y * FIXED_POINT_SCALE),
        mark);
  }

  public Pose toPose() {
    return new Pose(
        Math.toRadians(rotation / FIXED_POINT_SCALE),
        shiftX / FIXED_POINT_SCALE,
        shiftY / FIXED_POINT_SCALE);
  }

  String toChecksumText() {
    return (pattern.label() + " " + rotation + " " + shiftX + " " + shiftY)
        + mark.map(value -> " " + ManifestFormat.getMarkCells(value)).orElse("");
  }

  /** Returns the class and the pose, by their keys in a sample's JSON member. */
  public Map<String, Object> getAttributes() {
    return ImmutableMap.of(
        "pattern", pattern.label(),
        "rotation", BigDecimal.valueOf(rotation, DECIMAL_PLACES),
        "shift_x", BigDecimal.valueOf(shiftX, DECIMAL_PLACES),
        "shift_y", BigDecimal.valueOf(shiftY, DECIMAL_PLACES));
  }

  /** Returns the cells of the class and the pose. */
  List<Object> getCells() {
    return List.of(pattern.label(), toDecimal(rotation), toDecimal(shiftX), toDecimal(shiftY));
  }

  private static BigDecimal toDecimal(long fixedPointValue) {
    return BigDecimal.valueOf(fixedPointValue, DECIMAL_PLACES).stripTrailingZeros();
  }
}
