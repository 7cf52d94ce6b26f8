package org.synfp.encoding.image;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/** The size and resolution of the image that minutia coordinates refer to. */
public record ImageGeometry(int width, int height, int ppi) {
  public static final double CM_PER_INCH = 2.54;
  public static final double MM_PER_INCH = 25.4;

  /**
   * Relative tolerance: scanners may deviate by this much, and files round 500 ppi to 196 or 197
   * pixels per centimetre.
   */
  private static final double TOLERANCE = 0.01;

  /** Lower tags are screen resolutions (72, 96, 144, 192), at which ridges cannot be resolved. */
  private static final int MIN_SCANNER_PPI = 200;

  private static final int ROUND_PPI_STEP = 50;

  /**
   * Returns the geometry that a template declares. {@code ppiX} and {@code ppiY} must be nominally
   * equal.
   */
  public static ImageGeometry fromDeclared(int width, int height, double ppiX, double ppiY) {
    if (toNominalPpi(ppiX) != toNominalPpi(ppiY)) {
      throw new IllegalArgumentException(
          "its horizontal and vertical resolutions differ: "
              + toNominalPpi(ppiX)
              + " and "
              + toNominalPpi(ppiY));
    }
    return new ImageGeometry(width, height, toNominalPpi(ppiX));
  }

  /** Returns {@code ppi} as minutiae records store it. Their minimum is 99, so 250 rounds up. */
  public static int toPixelsPerCm(int ppi) {
    return ppi == 250 ? 99 : (int) Math.round(ppi / CM_PER_INCH);
  }

  /** The inverse of {@link #toPixelsPerCm}, which prefers a round value: 600 for 236, not 599. */
  public static double fromPixelsPerCm(int pixelsPerCm) {
    double ppi = pixelsPerCm * CM_PER_INCH;
    int roundPpi = (int) Math.rint(ppi / ROUND_PPI_STEP) * ROUND_PPI_STEP;
    return toPixelsPerCm(roundPpi) == pixelsPerCm ? roundPpi : ppi;
  }

  public static boolean isScannerResolution(double ppi) {
    return ppi >= MIN_SCANNER_PPI && Double.isFinite(ppi);
  }

  /**
   * Rounds {@code ppi}, to a multiple of 500 if within {@link #TOLERANCE}. A screen resolution
   * gives 500.
   */
  public static int toNominalPpi(double ppi) {
    if (!isScannerResolution(ppi)) {
      return GreyImage.STANDARD_PPI;
    }
    double nearestMultiple = Math.rint(ppi / GreyImage.STANDARD_PPI) * GreyImage.STANDARD_PPI;
    return (int)
        (Math.abs(ppi - nearestMultiple) <= TOLERANCE * nearestMultiple
            ? nearestMultiple
            : Math.rint(ppi));
  }

  /**
   * Some programs write a fixed size into every header, so the size is enlarged to enclose {@code
   * minutiae}.
   */
  public Template createEnclosingTemplate(List<Minutia> minutiae) {
    InputLimits.checkMinutiaCount(minutiae.size());
    int enclosingWidth = Math.max(1, width);
    int enclosingHeight = Math.max(1, height);
    for (Minutia minutia : minutiae) {
      enclosingWidth = Math.max(enclosingWidth, (int) minutia.x() + 1);
      enclosingHeight = Math.max(enclosingHeight, (int) minutia.y() + 1);
    }
    InputLimits.checkImageSize(enclosingWidth, enclosingHeight);
    return Template.of(enclosingWidth, enclosingHeight, ppi, minutiae);
  }

  /** Whether ({@code x}, {@code y}) is inside the image or at most one pixel outside it. */
  public boolean contains(double x, double y) {
    return x >= -1 && x <= width && y >= -1 && y <= height;
  }

  /** Throws {@link IllegalArgumentException} unless {@link #contains} holds for {@code minutia}. */
  public void checkContains(Minutia minutia) {
    if (!contains(minutia.x(), minutia.y())) {
      throw new IllegalArgumentException(minutia + " lies outside an image of " + this);
    }
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
