package org.synfp.eval.fidelity;

import org.synfp.encoding.support.EnumLabels;

/**
 * The compared quantities, named as the public measures are. All but the scores are measured once
 * per print.
 */
public enum Feature {
  GENUINE("score"),
  IMPOSTOR("score"),
  KEYPOINTS_GENUINE("score"),
  KEYPOINTS_IMPOSTOR("score"),
  QUALITY("0 to 100"),
  MINUTIAE("in a print"),
  BIFURCATIONS("fraction of minutiae"),
  OPPOSED("fraction of minutiae"),
  AREA("square mm"),
  OFFSET("mm"),
  GREY("grey level"),
  SHADING("grey levels"),
  CONTRAST("grey levels"),
  RIDGE_SHARE("fraction of the print"),
  GRAIN("fraction of the contrast"),
  PERIOD("pixels"),
  COHERENCE("0 to 1"),
  TURNING("degrees per mm"),
  BACKGROUND("grey level", 2),
  BACKGROUND_NOISE("grey levels", 0.25);

  public final String unit;

  /**
   * The largest difference that counts as equal. Without it, two visually identical blank
   * backgrounds would have disjoint distributions.
   */
  final double tolerance;

  Feature(String unit) {
    this(unit, 0);
  }

  Feature(String unit, double tolerance) {
    this.unit = unit;
    this.tolerance = tolerance;
  }

  /** The name in reports, such as {@code ridge-share}. */
  public String getLabel() {
    return EnumLabels.of(this);
  }

  boolean isAppearance() {
    return compareTo(AREA) >= 0;
  }
}
