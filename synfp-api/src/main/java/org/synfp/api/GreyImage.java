package org.synfp.api;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An 8-bit grey image, 0 for black and 255 for white. Immutable, and equal by value. */
public final class GreyImage {
  /** The resolution that fingerprint systems assume, in pixels per inch. */
  public static final int STANDARD_PPI = 500;

  private final int width;
  private final int height;
  private final int ppi;
  private final byte[] pixels;

  private GreyImage(int width, int height, int ppi, byte[] pixels) {
    this.width = width;
    this.height = height;
    this.ppi = ppi;
    this.pixels = pixels;
  }

  /** Returns a 500 ppi image with a copy of {@code pixels}, in row-major order from the top. */
  public static GreyImage of(int width, int height, byte[] pixels) {
    return of(width, height, STANDARD_PPI, pixels);
  }

  /**
   * Returns an image with a copy of {@code pixels}, in row-major order from the top.
   *
   * @throws IllegalArgumentException if the length of {@code pixels} is not {@code width * height}
   */
  public static GreyImage of(int width, int height, int ppi, byte[] pixels) {
    validateFrame(width, height, ppi);
    if ((long) width * height != pixels.length) {
      throw new IllegalArgumentException(
          "pixels has length " + pixels.length + ", which does not match " + width + "x" + height);
    }
    return new GreyImage(width, height, ppi, pixels.clone());
  }

  static void validateFrame(int width, int height, int ppi) {
    if (width < 1 || height < 1 || ppi < 1) {
      throw new IllegalArgumentException(
          "width, height and ppi must be positive, not " + width + "x" + height + " at " + ppi);
    }
  }

  /** The width in pixels. */
  public int width() {
    return width;
  }

  /** The height in pixels. */
  public int height() {
    return height;
  }

  /** Pixels per inch. */
  public int ppi() {
    return ppi;
  }

  /** The grey level of one pixel, from 0 to 255. */
  public int get(int x, int y) {
    return pixels[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)] & 0xff;
  }

  /** A copy of the pixels as unsigned bytes, in row-major order from the top. */
  public byte[] pixels() {
    return pixels.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GreyImage image
        && width == image.width
        && ppi == image.ppi
        && Arrays.equals(pixels, image.pixels);
  }

  @Override
  public int hashCode() {
    return Objects.hash(width, ppi, Arrays.hashCode(pixels));
  }

  @Override
  public String toString() {
    return "GreyImage(" + width + "x" + height + ", " + ppi + " ppi)";
  }
}
