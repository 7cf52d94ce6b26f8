package org.synfp.encoding.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.api.GreyImage;

/**
 * An encoder and a header parser for the FBI's wavelet scalar quantization (IAFIS-IC-0110). The
 * parser is needed because JNBIS decodes without validating the size or reading the resolution.
 */
public final class WsqCodec {
  /**
   * The minimum width and height in pixels. Below it, the deepest subbands are too short for common
   * decoders.
   */
  public static final int MIN_SIDE_LENGTH = 81;

  private static final int START_OF_IMAGE = 0xffa0;
  private static final int END_OF_IMAGE = 0xffa1;
  private static final int START_OF_FRAME = 0xffa2;
  private static final int START_OF_BLOCK = 0xffa3;
  private static final int TRANSFORM_TABLE = 0xffa4;
  private static final int QUANTIZATION_TABLE = 0xffa5;
  private static final int HUFFMAN_TABLE = 0xffa6;
  private static final int COMMENT = 0xffa8;
  private static final int SUBBAND_COUNT = 64;
  private static final int ENCODER_NUMBER = 2;

  /** The position within its bin at which a decoder reconstructs a coefficient. */
  private static final double BIN_CENTRE = 0.44;

  private static final Pattern PPI_PATTERN = Pattern.compile("(?m)^PPI +(\\d{1,5})\\s*$");

  /**
   * The metadata that precedes the image data.
   *
   * @param width in pixels
   * @param height in pixels
   * @param ppi the resolution in NIST's comment, or 0
   */
  public record Header(int width, int height, int ppi) {}

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private WsqCodec() {}

  /** Returns whether {@code bytes} begins with WSQ's start-of-image marker. */
  public static boolean hasSignature(byte[] bytes) {
    return bytes.length >= 2 && ByteBuffer.wrap(bytes).getChar() == START_OF_IMAGE;
  }

  /**
   * Reads the segments up to the frame header. Throws a runtime exception if they are malformed.
   */
  public static Header readHeader(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).position(2);
    int ppi = 0;
    for (int marker = in.getChar(); marker != START_OF_FRAME; marker = in.getChar()) {
      byte[] segment = new byte[in.getChar() - 2];
      in.get(segment);
      Matcher ppiMatcher =
          PPI_PATTERN.matcher(marker == COMMENT ? new String(segment, ISO_8859_1) : "");
      ppi = ppiMatcher.find() ? Integer.parseInt(ppiMatcher.group(1)) : ppi;
    }
    return new Header(in.getChar(in.position() + 6), in.getChar(in.position() + 4), ppi);
  }

  /**
   * Compresses an image whose width and height are from {@link #MIN_SIDE_LENGTH} to 65,535 pixels.
   */
  public static byte[] encode(GreyImage image, double bitRate) {
    byte[] pixels = image.pixels();
    long sum = 0;
    int minGrey = 255;
    int maxGrey = 0;
    for (byte pixel : pixels) {
      sum += pixel & 0xff;
      minGrey = Math.min(minGrey, pixel & 0xff);
      maxGrey = Math.max(maxGrey, pixel & 0xff);
    }
    float mean = (float) ((double) sum / pixels.length);
    float scale = Math.max(1, Math.max(mean - minGrey, maxGrey - mean)) / 128;
    float[] coefficients = new float[pixels.length];
    for (int i = 0; i < coefficients.length; i++) {
      coefficients[i] = ((pixels[i] & 0xff) - mean) / scale;
    }
    List<WsqWaveletTransform.Subband> subbands =
        WsqWaveletTransform.decompose(coefficients, image.width(), image.height());
    WsqQuantizer quantizer = new WsqQuantizer(coefficients, image.width(), subbands, bitRate);

    WsqCodec codec = new WsqCodec();
    codec.writeBigEndian(START_OF_IMAGE, 2);
    codec.writeComment(image, bitRate);
    codec.writeTransformTable();
    codec.writeQuantizationTable(quantizer);
    codec.writeFrameHeader(image, mean, scale);
    codec.writeBlocks(0, List.of(quantizer.quantizeSubbands(0, 19)));
    codec.writeBlocks(
        1, List.of(quantizer.quantizeSubbands(19, 52), quantizer.quantizeSubbands(52, 60)));
    codec.writeBigEndian(END_OF_IMAGE, 2);
    return codec.out.toByteArray();
  }

  /** Writes the comment from which NIST's programs read the resolution; WSQ has no field for it. */
  private void writeComment(GreyImage image, double bitRate) {
    String text =
        String.join(
            "\n",
            "NIST_COM 9",
            "PIX_WIDTH " + image.width(),
            "PIX_HEIGHT " + image.height(),
            "PIX_DEPTH 8",
            "PPI " + image.ppi(),
            "LOSSY 1",
            "COLORSPACE GRAY",
            "COMPRESSION WSQ",
            "WSQ_BITRATE " + BigDecimal.valueOf(bitRate).toPlainString());
    writeSegmentHeader(COMMENT, text.length());
    out.writeBytes(text.getBytes(US_ASCII));
  }

  private void writeTransformTable() {
    List<float[]> filters = List.of(WsqWaveletTransform.LOW_PASS, WsqWaveletTransform.HIGH_PASS);
    writeSegmentHeader(
        TRANSFORM_TABLE,
        2 + 6 * (WsqWaveletTransform.LOW_PASS.length + WsqWaveletTransform.HIGH_PASS.length));
    filters.forEach(taps -> writeBigEndian(2L * taps.length - 1, 1));
    for (float[] taps : filters) {
      for (float tap : taps) {
        writeBigEndian(tap < 0 ? 1 : 0, 1);
        writeDecimal(Math.abs(tap), 4);
      }
    }
  }

  private void writeQuantizationTable(WsqQuantizer quantizer) {
    writeSegmentHeader(QUANTIZATION_TABLE, 3 + 6 * SUBBAND_COUNT);
    writeDecimal(BIN_CENTRE, 2);
    for (int subband = 0; subband < SUBBAND_COUNT; subband++) {
      writeDecimal(quantizer.getBinWidth(subband), 2);
      writeDecimal(quantizer.getBinWidth(subband) * WsqQuantizer.ZERO_BIN_RATIO, 2);
    }
  }

  private void writeFrameHeader(GreyImage image, float mean, float scale) {
    writeSegmentHeader(START_OF_FRAME, 15);
    writeBigEndian(0, 1); // Black level.
    writeBigEndian(255, 1); // White level.
    writeBigEndian(image.height(), 2);
    writeBigEndian(image.width(), 2);
    writeDecimal(mean, 2);
    writeDecimal(scale, 2);
    writeBigEndian(ENCODER_NUMBER, 1);
    writeBigEndian(0, 2); // The implementation number that the FBI assigns to certified software.
  }

  private void writeBlocks(int tableId, List<int[]> blocks) {
    WsqEntropyEncoder entropyEncoder = new WsqEntropyEncoder(blocks);
    byte[] table = entropyEncoder.serializeTable();
    writeSegmentHeader(HUFFMAN_TABLE, 1 + table.length);
    writeBigEndian(tableId, 1);
    out.writeBytes(table);
    for (int[] block : blocks) {
      writeSegmentHeader(START_OF_BLOCK, 1);
      writeBigEndian(tableId, 1);
      out.writeBytes(entropyEncoder.encode(block));
    }
  }

  private void writeSegmentHeader(int marker, int contentLength) {
    writeBigEndian(marker, 2);
    writeBigEndian(contentLength + 2L, 2);
  }

  /**
   * Writes {@code value} as a count of decimal places and a mantissa of as many digits as fit in
   * {@code byteCount} bytes.
   */
  private void writeDecimal(double value, int byteCount) {
    double maxMantissa = (1L << (8 * byteCount)) - 1.0;
    int decimalPlaces = 0;
    for (; value > 0 && value * 10 <= maxMantissa; value *= 10) {
      decimalPlaces++;
    }
    writeBigEndian(decimalPlaces, 1);
    writeBigEndian(Math.round(value), byteCount);
  }

  private void writeBigEndian(long value, int byteCount) {
    for (int shift = 8 * (byteCount - 1); shift >= 0; shift -= 8) {
      out.write((int) (value >>> shift));
    }
  }
}
