package org.synfp.encoding.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.synfp.api.GreyImage;

/**
 * Writes 8-bit grey and RGB PNG. ImageIO's writer takes seven times as long, and its bytes depend
 * on the zlib that the JDK was built with.
 */
public final class PngEncoder {
  private static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final int FRAMING_BYTES = 8 + 4 * 12 + 13 + 9;
  private static final byte COLOUR_TYPE_GREY = 0;
  private static final byte COLOUR_TYPE_RGB = 2;
  private static final byte FILTER_UP = 2;
  private static final byte UNIT_METRE = 1;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private PngEncoder() {}

  /** Returns {@code image} as the bytes of a PNG file, tagged with its resolution. */
  public static byte[] encode(GreyImage image) {
    return encodeSamples(image, image.pixels(), COLOUR_TYPE_GREY);
  }

  /** As {@link #encode}, for the red, green and blue {@code planes} of one image. */
  public static byte[] encodePlanes(List<GreyImage> planes) {
    byte[] samples = new byte[3 * planes.get(0).width() * planes.get(0).height()];
    for (int channel = 0; channel < 3; channel++) {
      byte[] pixels = planes.get(channel).pixels();
      for (int i = 0; i < pixels.length; i++) {
        samples[3 * i + channel] = pixels[i];
      }
    }
    return encodeSamples(planes.get(0), samples, COLOUR_TYPE_RGB);
  }

  /** Encodes {@code samples}, with the size and the resolution of {@code image}. */
  private static byte[] encodeSamples(GreyImage image, byte[] samples, byte colourType) {
    ByteBuffer data = DeflateEncoder.compress(applyUpFilter(samples, image.height()));
    int pixelsPerMetre = (int) Math.round(image.ppi() / 0.0254);
    ByteBuffer header = ByteBuffer.allocate(13).putInt(image.width()).putInt(image.height());
    header.put((byte) 8).put(colourType); // 8 bits; the zeros after them select no interlacing.
    ByteBuffer resolution =
        ByteBuffer.allocate(9).putInt(pixelsPerMetre).putInt(pixelsPerMetre).put(UNIT_METRE);

    ByteBuffer file = ByteBuffer.allocate(FRAMING_BYTES + data.remaining()).putLong(SIGNATURE);
    writeChunk(file, "IHDR", header.rewind());
    writeChunk(file, "pHYs", resolution.rewind());
    writeChunk(file, "IDAT", data);
    writeChunk(file, "IEND", ByteBuffer.allocate(0));
    return file.array();
  }

  /** Replaces each pixel by its difference from the pixel above, eight pixels at a time. */
  private static byte[] applyUpFilter(byte[] pixels, int height) {
    int width = pixels.length / height;
    byte[] rows = new byte[(width + 1) * height];
    System.arraycopy(pixels, 0, rows, 1, width);
    for (int y = 1; y < height; y++) {
      int sourceIndex = y * width;
      int rowEnd = sourceIndex + width;
      int targetIndex = sourceIndex + y;
      rows[targetIndex++] = FILTER_UP;
      for (; sourceIndex + 8 <= rowEnd; sourceIndex += 8, targetIndex += 8) {
        long current = LittleEndianLongs.get(pixels, sourceIndex);
        long above = LittleEndianLongs.get(pixels, sourceIndex - width);
        long lowBitsDifference =
            (current | HIGH_BITS) - (above & ~HIGH_BITS); // Prevents borrows between bytes.
        LittleEndianLongs.set(
            rows, targetIndex, lowBitsDifference ^ ((current ^ ~above) & HIGH_BITS));
      }
      for (; sourceIndex < rowEnd; sourceIndex++, targetIndex++) {
        rows[targetIndex] = (byte) (pixels[sourceIndex] - pixels[sourceIndex - width]);
      }
    }
    return rows;
  }

  private static void writeChunk(ByteBuffer file, String type, ByteBuffer data) {
    int start = file.putInt(data.remaining()).position();
    file.put(type.getBytes(US_ASCII)).put(data);
    CRC32 crc = new CRC32();
    crc.update(file.slice(start, file.position() - start));
    file.putInt((int) crc.getValue());
  }
}
