package org.synfp.torch.pix2pix;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/**
 * One of the paper's 18 augmentations of a print, on a square canvas: an optional horizontal flip,
 * then a rotation about a point that becomes the canvas centre.
 *
 * @param mirrorSign -1 to flip, otherwise 1
 * @param rotation counter-clockwise, in radians
 */
record GeometricAugmentation(
    int canvasSize, double centreX, double centreY, int mirrorSign, double rotation) {
  static final int AUGMENTATION_COUNT = 18;

  /** The marker of a minutia up to this many pixels outside the canvas can overlap it. */
  private static final int MARKER_RADIUS = 20;

  /**
   * An image that is larger than the canvas is cropped at a random position. The canvas may also
   * move by up to {@code margin} pixels beyond the image.
   */
  static GeometricAugmentation of(
      GreyImage image, int augmentationIndex, int canvasSize, int margin, Chance random) {
    return new GeometricAugmentation(
        canvasSize,
        sampleCentre(image.width(), canvasSize, margin, random),
        sampleCentre(image.height(), canvasSize, margin, random),
        augmentationIndex % 2 == 0 ? 1 : -1,
        Math.toRadians(5 * (augmentationIndex / 2 - 4)));
  }

  private static double sampleCentre(int imageSize, int canvasSize, int margin, Chance random) {
    int excess = imageSize - canvasSize;
    int minStart = Math.min(0, excess / 2) - margin;
    int maxStart = Math.max(excess, excess / 2) + margin;
    int start = minStart == maxStart ? minStart : random.integer(minStart, maxStart);
    return start + (canvasSize - 1) / 2.0;
  }

  Template apply(Template template) {
    double canvasCentre = (canvasSize - 1) / 2.0;
    List<Minutia> transformed = new ArrayList<>();
    for (Minutia minutia : template.minutiae()) {
      double dx = mirrorSign * (minutia.x() - centreX);
      double dy = minutia.y() - centreY;
      double x = dx * Math.cos(rotation) + dy * Math.sin(rotation);
      double y = dy * Math.cos(rotation) - dx * Math.sin(rotation);
      double direction = mirrorSign > 0 ? minutia.direction() : Math.PI - minutia.direction();
      if (Math.max(Math.abs(x), Math.abs(y)) < canvasCentre + MARKER_RADIUS) {
        transformed.add(
            Minutia.of(canvasCentre + x, canvasCentre + y, direction + rotation, minutia.type()));
      }
    }
    return Template.of(canvasSize, canvasSize, transformed);
  }

  /** Pixels outside {@code image} are white. */
  GreyImage apply(GreyImage image) {
    double canvasCentre = (canvasSize - 1) / 2.0;
    double cos = Math.cos(rotation);
    double sin = Math.sin(rotation);
    byte[] pixels = new byte[canvasSize * canvasSize];
    for (int row = 0; row < canvasSize; row++) {
      for (int column = 0; column < canvasSize; column++) {
        double x =
            centreX + mirrorSign * ((column - canvasCentre) * cos - (row - canvasCentre) * sin);
        double y = centreY + (column - canvasCentre) * sin + (row - canvasCentre) * cos;
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        double upper =
            interpolate(
                getPixelOrWhite(image, left, top), getPixelOrWhite(image, left + 1, top), x - left);
        double lower =
            interpolate(
                getPixelOrWhite(image, left, top + 1),
                getPixelOrWhite(image, left + 1, top + 1),
                x - left);
        pixels[row * canvasSize + column] = (byte) Math.round(interpolate(upper, lower, y - top));
      }
    }
    return GreyImage.of(canvasSize, canvasSize, pixels);
  }

  private static int getPixelOrWhite(GreyImage image, int x, int y) {
    return x < 0 || y < 0 || x >= image.width() || y >= image.height() ? 255 : image.get(x, y);
  }

  private static double interpolate(double from, double to, double weight) {
    return from + weight * (to - from);
  }
}
