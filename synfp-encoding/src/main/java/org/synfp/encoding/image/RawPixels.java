package org.synfp.encoding.image;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.synfp.api.GreyImage;

/** Decodes uncompressed grey pixels of 1 to 16 bits, row by row from the top. */
public final class RawPixels {
  public static final int MAX_DEPTH = 16;

  private RawPixels() {}

  /**
   * Returns the possible lengths in bytes of an image: byte-aligned, bit-packed, packed with padded
   * rows, and 8-bit.
   */
  public static LongStream listLengths(long width, long height, int depth) {
    return LongStream.of(
        width * height * countBytes(depth),
        countBytes(width * height * depth),
        countBytes(width * depth) * height,
        width * height);
  }

  /**
   * Decodes the pixels in a container. The length of {@code bytes} determines whether they are
   * bit-packed.
   */
  public static GreyImage decode(byte[] bytes, int width, int height, int depth) {
    InputLimits.checkImageSize(width, height);
    long[] lengths = listLengths(width, height, depth).toArray();
    if (depth != Byte.SIZE && depth >= 1 && depth <= MAX_DEPTH) {
      int bitsPerSample = bytes.length == lengths[0] ? (int) countBytes(depth) * Byte.SIZE : depth;
      if (bytes.length == lengths[0] || bytes.length == lengths[1]) {
        return scaleToGreyImage(
            unpackSamples(bytes, width, height, bitsPerSample, width * bitsPerSample),
            width,
            depth);
      }
      if (bytes.length == lengths[2]) {
        int bitsPerRow = bytes.length / height * Byte.SIZE;
        return scaleToGreyImage(
            unpackSamples(bytes, width, height, depth, bitsPerRow), width, depth);
      }
    }
    if (bytes.length != width * height) {
      throw new IllegalArgumentException(
          "its %s bytes are not %s-bit image of %sx%s: it is truncated, or the size is wrong"
              .formatted(bytes.length, depth == Byte.SIZE ? "an 8" : "a " + depth, width, height));
    }
    return GreyImage.of(width, height, bytes);
  }

  /** Decodes a file with no header: one pixel per byte, or two as serial sensors send them. */
  public static GreyImage decodeHeaderless(byte[] bytes, int width, int height) {
    boolean hasPackedLength =
        bytes.length != (long) width * height
            && listLengths(width, height, 4).anyMatch(length -> length == bytes.length);
    if (!hasPackedLength || !hasPixelsInNibbles(bytes)) {
      return decode(bytes, width, height, Byte.SIZE);
    }
    boolean isLowNibbleFirst = sumDifferences(bytes, 0, 3) < sumDifferences(bytes, 1, 2);
    return decode(isLowNibbleFirst ? swapNibbles(bytes) : bytes, width, height, 4);
  }

  /**
   * Distinguishes 4-bit packed pixels from half of an 8-bit image. Adjacent pixels differ less than
   * those two apart, whereas the low nibble of an 8-bit level is unrelated to the high one, or
   * repeats it.
   */
  private static boolean hasPixelsInNibbles(byte[] bytes) {
    long withinByte = sumDifferences(bytes, 0, 1);
    long betweenBytes = sumDifferences(bytes, 0, 2);
    return withinByte == 0 ? betweenBytes == 0 : withinByte <= 1.2 * betweenBytes;
  }

  /** Sums the differences between two of the four nibbles of each pair of adjacent bytes. */
  private static long sumDifferences(byte[] bytes, int firstNibble, int secondNibble) {
    long sum = 0;
    for (int i = 0; i + 1 < bytes.length; i++) {
      int pair = (bytes[i] << 8) | (bytes[i + 1] & 0xff);
      int first = (pair >> (12 - 4 * firstNibble)) & 0xf;
      sum += Math.abs(first - ((pair >> (12 - 4 * secondNibble)) & 0xf));
    }
    return sum;
  }

  private static byte[] swapNibbles(byte[] bytes) {
    byte[] swapped = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      swapped[i] = (byte) ((bytes[i] << 4) | ((bytes[i] >> 4) & 0xf));
    }
    return swapped;
  }

  /** Reads samples of {@code bitsPerSample} bits, the most significant bit first. */
  private static int[] unpackSamples(
      byte[] bytes, int width, int height, int bitsPerSample, int bitsPerRow) {
    int[] samples = new int[width * height];
    for (int i = 0; i < samples.length; i++) {
      int start = i / width * bitsPerRow + i % width * bitsPerSample;
      for (int bit = start; bit < start + bitsPerSample; bit++) {
        samples[i] = (samples[i] << 1) | ((bytes[bit / 8] >> (7 - bit % 8)) & 1);
      }
    }
    return samples;
  }

  /** Samples above the range of {@code depth} are already scaled to a multiple of 8 bits. */
  private static GreyImage scaleToGreyImage(int[] samples, int width, int depth) {
    boolean isInRange = Arrays.stream(samples).allMatch(sample -> sample < (1 << depth));
    int maxSample = (1 << (isInRange ? depth : (int) countBytes(depth) * Byte.SIZE)) - 1;
    byte[] levels = new byte[samples.length];
    for (int i = 0; i < samples.length; i++) {
      levels[i] = (byte) GreyLevels.scaleToByte(samples[i], maxSample);
    }
    return GreyImage.of(width, samples.length / width, levels);
  }

  private static long countBytes(long bitCount) {
    return (bitCount + Byte.SIZE - 1) / Byte.SIZE;
  }
}
