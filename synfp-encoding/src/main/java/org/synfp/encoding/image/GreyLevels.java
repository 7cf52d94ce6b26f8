package org.synfp.encoding.image;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;

/**
 * Converts a decoded image to 8-bit grey. Levels are taken from the raster, because {@code getRGB}
 * treats grey as linear light and converts 128 to 188.
 */
final class GreyLevels {
  /** The {@code statedMaxSample} of a file that declares none. */
  static final int UNSPECIFIED = 0;

  private final ColorModel model;

  /** For each band, the sample that means full intensity. */
  private final int[] maxSamples;

  private final boolean usesAlpha;

  private GreyLevels(BufferedImage image, int statedMaxSample) {
    model = image.getColorModel();
    Raster raster = image.getRaster();
    maxSamples = IntStream.of(model.getComponentSize()).map(bits -> (1 << bits) - 1).toArray();
    if (model instanceof IndexColorModel) {
      usesAlpha = true;
      return;
    }
    int colourCount = model.getNumColorComponents();
    int maxObservedSample =
        IntStream.range(0, colourCount).map(band -> findMaximum(raster, band)).max().orElse(0);
    for (int band = 0; band < colourCount; band++) {
      maxSamples[band] = chooseMaxSample(maxSamples[band], statedMaxSample, maxObservedSample);
    }
    // An alpha of 0 everywhere, over an image that is not black, is padding and not transparency.
    usesAlpha =
        model.hasAlpha() && (maxObservedSample == 0 || findMaximum(raster, colourCount) > 0);
  }

  /**
   * Returns the grey levels of {@code image}.
   *
   * @param statedMaxSample the sample value that the file declares as white, or {@link
   *     #UNSPECIFIED}
   */
  static GreyImage convert(BufferedImage image, int statedMaxSample) {
    Raster raster = image.getRaster();
    int width = image.getWidth();
    int height = image.getHeight();
    if (image.getType() == BufferedImage.TYPE_BYTE_GRAY
        && (statedMaxSample == UNSPECIFIED || statedMaxSample >= 255)) {
      return GreyImage.of(
          width, height, (byte[]) raster.getDataElements(0, 0, width, height, null));
    }
    int colourSpaceType = image.getColorModel().getColorSpace().getType();
    if ((colourSpaceType != ColorSpace.TYPE_GRAY && colourSpaceType != ColorSpace.TYPE_RGB)
        || image.getColorModel().getTransferType() >= DataBuffer.TYPE_FLOAT) {
      throw new InvalidInputException(
          "only grey, palette and RGB images with integer samples are supported");
    }
    GreyLevels converter = new GreyLevels(image, statedMaxSample);
    byte[] levels = new byte[width * height];
    int bandCount = raster.getNumBands();
    int[] row = new int[width * bandCount];
    for (int y = 0; y < height; y++) {
      raster.getPixels(0, y, width, 1, row);
      for (int x = 0; x < width; x++) {
        levels[y * width + x] = (byte) converter.computeLevel(row, x * bandCount);
      }
    }
    return GreyImage.of(width, height, levels);
  }

  /**
   * Scales 0..{@code maxSample} to 0..255. If {@code maxSample} is 2^n - 1 with n of at least 8,
   * the low bits are truncated.
   */
  static int scaleToByte(int sample, int maxSample) {
    return maxSample >= 255 && Integer.bitCount(maxSample + 1) == 1
        ? sample >>> (Integer.bitCount(maxSample) - 8)
        : (sample * 255 + maxSample / 2) / maxSample;
  }

  /** Some programs store 8 to 14 bits in 16 unscaled, which would otherwise read as black. */
  private static int chooseMaxSample(int typeMaximum, int statedMaximum, int maxObservedSample) {
    if (statedMaximum != UNSPECIFIED
        && statedMaximum >= maxObservedSample
        && statedMaximum < typeMaximum) {
      return statedMaximum;
    }
    return typeMaximum != 0xffff
        ? typeMaximum
        : IntStream.of(0xff, 0x3ff, 0xfff, 0x3fff)
            .filter(max -> maxObservedSample <= max)
            .min()
            .orElse(0xffff);
  }

  private static int findMaximum(Raster raster, int band) {
    int maximum = 0;
    int[] row = new int[raster.getWidth()];
    for (int y = 0; y < raster.getHeight(); y++) {
      for (int sample : raster.getSamples(0, y, row.length, 1, band, row)) {
        maximum = Integer.compareUnsigned(sample, maximum) > 0 ? sample : maximum;
      }
    }
    return maximum;
  }

  private int computeLevel(int[] samples, int offset) {
    int level;
    int alpha;
    if (model instanceof IndexColorModel palette) {
      int index = samples[offset];
      level = computeLuma(palette.getRed(index), palette.getGreen(index), palette.getBlue(index));
      alpha = palette.getAlpha(index);
    } else {
      int colourCount = model.getNumColorComponents();
      level = scaleBand(samples, offset, 0);
      if (colourCount == 3) {
        level = computeLuma(level, scaleBand(samples, offset, 1), scaleBand(samples, offset, 2));
      }
      alpha = usesAlpha ? scaleBand(samples, offset, colourCount) : 255;
    }
    int premultiplied = model.isAlphaPremultiplied() ? level : (level * alpha + 127) / 255;
    return Math.min(255, premultiplied + 255 - alpha);
  }

  private int scaleBand(int[] samples, int offset, int band) {
    int sample = samples[offset + band];
    return model.getComponentSize(band) == Integer.SIZE
        ? sample >>> 24
        : scaleToByte(sample, maxSamples[band]);
  }

  /** Uses the weights of ITU-R BT.601, which preserve grey values. */
  private static int computeLuma(int red, int green, int blue) {
    return (299 * red + 587 * green + 114 * blue + 500) / 1000;
  }
}
