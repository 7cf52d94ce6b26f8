package org.synfp.api;

import java.util.Objects;

record MinutiaValue(double x, double y, double direction, Minutia.Type type, int quality)
    implements Minutia {
  private static final double TWO_PI = 2 * Math.PI;

  MinutiaValue {
    if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(direction)) {
      throw new IllegalArgumentException(
          "x, y and direction must be finite, not (" + x + ", " + y + ", " + direction + ")");
    }
    Objects.requireNonNull(type, "type");
    if (quality < 0 || quality > MAX_QUALITY) {
      throw new IllegalArgumentException("quality must be from 0 to 100, not " + quality);
    }
    direction -= TWO_PI * Math.floor(direction / TWO_PI);
    if (!(direction > 0 && direction < TWO_PI)) {
      direction = 0; // Rounding can produce 2π or negative zero.
    }
  }

  @Override
  public String toString() {
    String suffix = quality == MAX_QUALITY ? "" : ", quality " + quality;
    return type + "(" + x + ", " + y + ", " + direction + suffix + ")";
  }
}
