package org.synfp.core.math;

import java.util.Arrays;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;

/**
 * A mask as the runs of foreground in each row. Operations with it process only those runs, which
 * cover about half of a frame. Immutable.
 */
public final class RunLengthMask {
  private final GreyImage image;

  /** For each row, the start and the exclusive end of each run, in turn. */
  private final int[][] boundsByRow;

  /** Creates the mask of {@code image}, whose pixels are 0 or 255. */
  public RunLengthMask(GreyImage image) {
    this.image = image;
    int width = image.width();
    byte[] pixels = image.pixels();
    byte[][] uniformRows = new byte[2][width];
    Arrays.fill(uniformRows[1], (byte) 255);
    int[] bounds = new int[width + 1];
    boundsByRow = new int[image.height()][];
    for (int y = 0; y < boundsByRow.length; y++) {
      int count = 0;
      for (int x = 0; x < width; ) {
        int length =
            Arrays.mismatch(
                pixels, y * width + x, (y + 1) * width, uniformRows[count % 2], x, width);
        x = length < 0 ? width : x + length;
        bounds[count++] = x;
      }
      boundsByRow[y] = Arrays.copyOf(bounds, count & ~1);
    }
  }

  /** Returns an image that is 255 where {@code field} is positive, and 0 elsewhere. */
  public static GreyImage thresholdField(ScalarField field, int ppi) {
    byte[] pixels = new byte[field.width() * field.height()];
    float[] row = new float[field.width()];
    for (int y = 0, start = 0; y < field.height(); y++, start += row.length) {
      field.row(y, row);
      for (int x = 0; x < row.length; x++) {
        // The sign bit replaces a branch that ridges would make unpredictable.
        pixels[start + x] = (byte) (Float.floatToRawIntBits(0 - row[x]) >> 31);
      }
    }
    return GreyImage.of(field.width(), field.height(), ppi, pixels);
  }

  /** Returns the mask as an image. */
  public GreyImage getImage() {
    return image;
  }

  /** Returns {@code source} with 0 on the background. */
  public GreyImage maskImage(GreyImage source) {
    byte[] pixels = source.pixels();
    byte[] maskPixels = image.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] &= maskPixels[i];
    }
    return createImage(pixels);
  }

  /** Returns {@code field} with NaN on the background. */
  public ScalarField maskField(ScalarField field) {
    return new LazyScalarField(
        image.width(),
        image.height(),
        (y, output) -> {
          int[] bounds = boundsByRow[y];
          if (bounds.length > 0) {
            field.row(y, output);
          }
          for (int i = 0; i <= bounds.length; i += 2) {
            int gapEnd = i < bounds.length ? bounds[i] : image.width();
            Arrays.fill(output, i == 0 ? 0 : bounds[i - 1], gapEnd, Float.NaN);
          }
        });
  }

  /**
   * Returns {@code scale} times {@code field}, rounded, with {@code backgroundLevel} on the
   * background. A product that rounds to {@code modulus} gives 0, and none may be larger.
   */
  public GreyImage quantizeField(ScalarField field, float scale, int modulus, int backgroundLevel) {
    byte[] pixels = new byte[image.width() * image.height()];
    Arrays.fill(pixels, (byte) backgroundLevel);
    float[] row = new float[image.width()];
    for (int y = 0, start = 0; y < boundsByRow.length; y++, start += row.length) {
      int[] bounds = boundsByRow[y];
      if (bounds.length > 0) {
        field.row(y, row);
      }
      for (int i = 0; i < bounds.length; i += 2) {
        for (int x = bounds[i], end = bounds[i + 1]; x < end; x++) {
          byte level = FloatGrid.toByte(scale * row[x]);
          pixels[start + x] = level == (byte) modulus ? 0 : level;
        }
      }
    }
    return createImage(pixels);
  }

  private GreyImage createImage(byte[] pixels) {
    return GreyImage.of(image.width(), image.height(), image.ppi(), pixels);
  }
}
