package org.synfp.encoding;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageEncoder;
import org.synfp.encoding.support.AtomicFile;

/**
 * Draws minutiae over a print: endings as red circles, bifurcations as blue squares and the others
 * as green circles. A line shows each minutia's direction, which for an ending points back along
 * its ridge.
 */
public final class Overlay {
  private static final int MAX_PIXELS_FOR_ZOOM = 1_000_000;
  private static final double MARKER_RADIUS = 4;
  private static final double DIRECTION_LINE_LENGTH = 15;
  private static final int MIN_GREY_LEVEL = 70;

  private Overlay() {}

  /**
   * Writes a colour PNG, at twice the size unless {@code image} has over a million pixels.
   *
   * @throws IllegalArgumentException if the extension of {@code file} is not {@code .png}
   */
  public static void write(GreyImage image, Template template, Path file) throws IOException {
    if (!Format.of(file).equals(Optional.of(Format.PNG))) {
      throw new IllegalArgumentException(
          file + ": the overlay is a PNG, so the extension must be .png");
    }
    int zoom = image.width() * image.height() > MAX_PIXELS_FOR_ZOOM ? 1 : 2;
    AtomicFile.write(file, encodePng(image, template, zoom, 1.2f));
  }

  /** Returns a colour PNG of the size of {@code image}, with bold lines that suit a thumbnail. */
  public static byte[] encodeThumbnail(GreyImage image, Template template) throws IOException {
    return encodePng(image, template, 1, 2);
  }

  private static byte[] encodePng(GreyImage image, Template template, int zoom, float lineWidth)
      throws IOException {
    GreyImage zoomed = Images.resample(image, zoom * image.ppi());
    BufferedImage overlay =
        new BufferedImage(zoomed.width(), zoomed.height(), BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < zoomed.height(); y++) {
      for (int x = 0; x < zoomed.width(); x++) {
        int level = MIN_GREY_LEVEL + zoomed.get(x, y) * (255 - MIN_GREY_LEVEL) / 255;
        overlay.setRGB(x, y, level * 0x010101);
      }
    }
    Graphics2D graphics = overlay.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setStroke(new BasicStroke(lineWidth));
    graphics.scale(zoom, zoom);
    graphics.translate(0.5, 0.5);
    Templates.resample(template, image.ppi())
        .minutiae()
        .forEach(minutia -> drawMinutia(graphics, minutia));
    graphics.dispose();
    return ImageEncoder.encodeColourPng(overlay);
  }

  private static void drawMinutia(Graphics2D graphics, Minutia minutia) {
    Graphics2D rotated = (Graphics2D) graphics.create();
    rotated.translate(minutia.x(), minutia.y());
    rotated.rotate(-minutia.direction());
    rotated.setColor(
        switch (minutia.type()) {
          case ENDING -> new Color(0xe41a1c);
          case BIFURCATION -> new Color(0x0050ff);
          case OTHER -> new Color(0x00a030);
        });
    rotated.draw(
        minutia.type() == Minutia.Type.BIFURCATION
            ? new Rectangle2D.Double(
                -MARKER_RADIUS, -MARKER_RADIUS, 2 * MARKER_RADIUS, 2 * MARKER_RADIUS)
            : new Ellipse2D.Double(
                -MARKER_RADIUS, -MARKER_RADIUS, 2 * MARKER_RADIUS, 2 * MARKER_RADIUS));
    rotated.draw(new Line2D.Double(MARKER_RADIUS, 0, DIRECTION_LINE_LENGTH, 0));
    rotated.dispose();
  }
}
