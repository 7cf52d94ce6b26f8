package org.synfp.encoding.map;

import java.util.Arrays;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Images;

/**
 * A mid-grey raster on which markers are drawn without anti-aliasing, scaled to the template's
 * resolution.
 */
final class MinutiaeMapRaster {
  private static final int BACKGROUND = 128;

  /** Prevents rounding error from deciding whether a pixel centred exactly on an edge is filled. */
  private static final double EDGE_EPSILON = 1e-9;

  private final Template template;
  private final double scale;
  private final byte[] pixels;

  MinutiaeMapRaster(Template template) {
    if ((long) template.width() * template.height() > Images.MAX_PIXELS) {
      throw new IllegalArgumentException(
          template + " is over the limit of " + Images.MAX_PIXELS + " pixels");
    }
    this.template = template;
    scale = (double) template.ppi() / GreyImage.STANDARD_PPI;
    pixels = new byte[template.width() * template.height()];
    Arrays.fill(pixels, (byte) BACKGROUND);
  }

  /** Returns white for a bifurcation, and black for an ending or a minutia of unknown type. */
  static int getGreyLevel(Minutia minutia) {
    return minutia.type() == Minutia.Type.BIFURCATION ? 255 : 0;
  }

  /** Draws a line with flat ends from the minutia along its direction. */
  void drawLine(Minutia minutia, MinutiaeMapOptions mapOptions) {
    double length = mapOptions.lineLength() * scale;
    double halfWidth = mapOptions.lineWidth() * scale / 2;
    double cos = StrictMath.cos(minutia.direction() + mapOptions.directionOffset());
    double sin = StrictMath.sin(minutia.direction() + mapOptions.directionOffset());
    fillShape(
        minutia,
        length + halfWidth,
        getGreyLevel(minutia),
        (dx, dy) ->
            isInRange(dx * cos - dy * sin, 0, length)
                && isInRange(dx * sin + dy * cos, -halfWidth, halfWidth));
  }

  /**
   * Draws an axis-aligned square around {@code centre}; an even {@code size} extends further up and
   * left.
   */
  void drawSquare(Minutia centre, int size, int greyLevel) {
    double halfSize = size * scale / 2;
    fillShape(
        centre,
        halfSize,
        greyLevel,
        (dx, dy) -> isInRange(dx, -halfSize, halfSize) && isInRange(dy, -halfSize, halfSize));
  }

  GreyImage toImage() {
    return GreyImage.of(template.width(), template.height(), template.ppi(), pixels);
  }

  private interface Shape {
    boolean contains(double dx, double dy);
  }

  private void fillShape(Minutia centre, double radius, int greyLevel, Shape shape) {
    double centreX = Math.floor(centre.x() + 0.5);
    double centreY = Math.floor(centre.y() + 0.5);
    int right = (int) Math.min(template.width() - 1, centreX + radius);
    int bottom = (int) Math.min(template.height() - 1, centreY + radius);
    for (int y = (int) Math.max(0, centreY - radius); y <= bottom; y++) {
      for (int x = (int) Math.max(0, centreX - radius); x <= right; x++) {
        if (shape.contains(x - centreX, y - centreY)) {
          pixels[y * template.width() + x] = (byte) greyLevel;
        }
      }
    }
  }

  private static boolean isInRange(double value, double lowerInclusive, double upperExclusive) {
    return value + EDGE_EPSILON >= lowerInclusive && value + EDGE_EPSILON < upperExclusive;
  }
}
