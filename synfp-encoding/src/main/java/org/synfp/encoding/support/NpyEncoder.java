package org.synfp.encoding.support;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import org.synfp.api.ScalarField;

/** Writes arrays in NumPy's {@code .npy} format 1.0, little-endian and in row-major order. */
public final class NpyEncoder {
  private static final byte[] MAGIC_AND_VERSION = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};

  /** The size of the prefix and the padded header; the format requires a multiple of 64. */
  private static final int DATA_OFFSET = 128;

  private static final short FLOAT16_NAN = 0x7e00;
  private static final float MIN_NORMAL_FLOAT16 = 0x1p-14f;
  private static final float MAX_FLOAT16 = 65_504;

  private NpyEncoder() {}

  /** Encodes {@code channels}, all of one size, as float32 with shape (height, width, channels). */
  public static byte[] encodeFloat32(List<ScalarField> channels) {
    int width = channels.get(0).width();
    int height = channels.get(0).height();
    int channelCount = channels.size();
    float[] row = new float[width];
    float[] interleavedRow = new float[width * channelCount];
    byte[] file =
        allocateFile(
            Float.BYTES,
            height + ", " + width + ", " + channelCount,
            height * interleavedRow.length);
    FloatBuffer data = wrapData(file).asFloatBuffer();
    for (int y = 0; y < height; y++) {
      for (int channel = 0; channel < channelCount; channel++) {
        channels.get(channel).row(y, row);
        for (int x = 0; x < width; x++) {
          interleavedRow[x * channelCount + channel] = row[x];
        }
      }
      data.put(interleavedRow);
    }
    return file;
  }

  /**
   * Encodes {@code field} as float16 with shape (height, width). Values other than NaN are clamped
   * to the positive normal range of that type.
   */
  public static byte[] encodePositiveFloat16(ScalarField field) {
    float[] row = new float[field.width()];
    short[] encodedRow = new short[row.length];
    byte[] file =
        allocateFile(Short.BYTES, field.height() + ", " + row.length, field.height() * row.length);
    ShortBuffer data = wrapData(file).asShortBuffer();
    for (int y = 0; y < field.height(); y++) {
      field.row(y, row);
      for (int x = 0; x < row.length; x++) {
        encodedRow[x] = Float.isNaN(row[x]) ? FLOAT16_NAN : toPositiveFloat16(row[x]);
      }
      data.put(encodedRow);
    }
    return file;
  }

  /** Rounds the significand to 10 bits, and changes the exponent's bias from 127 to 15. */
  private static short toPositiveFloat16(float value) {
    float clamped =
        value < MIN_NORMAL_FLOAT16 ? MIN_NORMAL_FLOAT16 : value > MAX_FLOAT16 ? MAX_FLOAT16 : value;
    return (short) (((Float.floatToRawIntBits(clamped) + (1 << 12)) >> 13) - ((127 - 15) << 10));
  }

  private static ByteBuffer wrapData(byte[] file) {
    return ByteBuffer.wrap(file).position(DATA_OFFSET).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the bytes of a file with its header, and with zeros as values. */
  private static byte[] allocateFile(int valueBytes, String shape, int valueCount) {
    String header =
        "{'descr': '<f" + valueBytes + "', 'fortran_order': False, 'shape': (" + shape + "), }";
    int headerLength = DATA_OFFSET - MAGIC_AND_VERSION.length - Short.BYTES;
    byte[] file = new byte[DATA_OFFSET + valueBytes * valueCount];
    ByteBuffer.wrap(file)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC_AND_VERSION)
        .putShort((short) headerLength)
        .put((header + " ".repeat(headerLength - header.length() - 1) + "\n").getBytes(US_ASCII));
    return file;
  }
}
