package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.Compression.Codec;
import org.synfp.encoding.record.ImpressionType;

class FirDecoderTest {
  private static final GreyImage IMAGE = PrintFixtures.createRidgeImage(91, 100, 500);

  // Byte offsets in a version 2011 record whose first view has no quality block.
  private static final int RECORD_LENGTH_OFFSET = 8;
  private static final int VIEW_COUNT_OFFSET = 12;
  private static final int CERTIFICATION_FLAG_OFFSET = 14;
  private static final int VIEW_LENGTH_OFFSET = 16;
  private static final int COMPRESSION_OFFSET = 47;
  private static final int WIDTH_OFFSET = 49;
  private static final int IMAGE_LENGTH_OFFSET = 53;

  @ParameterizedTest
  @CsvSource({"RAW, 0, 0", "JP2, 4, 0", "PNG, 5, 0", "RAW, 0, 4"})
  void decodesEveryViewOfVersion2005Record(Format format, int compression, int productIdLength) {
    List<LazyPrintRecord> records =
        FirDecoder.decode(encode2005(format.encode(IMAGE), 8, compression, productIdLength));

    assertThat(records)
        .map(printRecord -> printRecord.decodeImage().pixels())
        .containsExactly(IMAGE, IMAGE);
    assertThat(records.get(1).position()).isEqualTo(7);
    assertThat(records.get(1).decodeImage().ppiX()).isEqualTo(1000);
    assertThat(records.get(1).metadata().impressionType()).isEqualTo(ImpressionType.INKED_ROLLED);
    assertThat(records.get(1).metadata().fingerQuality()).hasValue(37);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "4, 4", "4, 8", "6, 6", "12, 12", "12, 16", "16, 16"})
  void scalesOtherBitDepthsToEightBits(int bitDepth, int bitsPerSample) {
    byte[] levels = IMAGE.pixels();
    byte[] data = new byte[(levels.length * bitsPerSample + 7) / 8];
    for (int bit = 0; bit < levels.length * bitsPerSample; bit++) {
      int sample =
          (int) Math.round((levels[bit / bitsPerSample] & 0xff) * ((1 << bitDepth) - 1) / 255.0);
      int value = (sample >> (bitsPerSample - 1 - bit % bitsPerSample)) & 1;
      data[bit / 8] |= (byte) (value << (7 - bit % 8));
    }

    GreyImage decoded = decodeImages(encode2005(data, bitDepth, 1, 0)).get(0);

    for (int i = 0; i < levels.length; i++) {
      int error = Math.abs(decoded.get(i % 91, i / 91) - (levels[i] & 0xff));
      assertThat(error).isLessThanOrEqualTo(Math.round(127.5f / ((1 << bitDepth) - 1)));
    }
  }

  @Test
  void impressionTypeAndQualityAreWritten() {
    FingerRepresentation view =
        FingerRepresentation.of(IMAGE)
            .withImpressionType(ImpressionType.INKED_ROLLED)
            .withFingerQuality(37);

    List<LazyPrintRecord> records =
        FirDecoder.decode(
            Format.FIR.encode(List.of(view, FingerRepresentation.of(IMAGE)), Compression.DEFAULT));

    assertThat(records.get(0).metadata().impressionType()).isEqualTo(ImpressionType.INKED_ROLLED);
    assertThat(records.get(0).metadata().fingerQuality()).hasValue(37);
    assertThat(records.get(1).metadata().fingerQuality()).isEmpty();
    assertThat(records.get(1).decodeImage().pixels()).isEqualTo(IMAGE);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "JP2"})
  void decodesAllViewsDespiteOneInvalidField(Codec codec) {
    byte[] valid = encode2011(codec);
    for (int fieldOffset :
        new int[] {RECORD_LENGTH_OFFSET, VIEW_LENGTH_OFFSET, IMAGE_LENGTH_OFFSET}) {
      int length = ByteBuffer.wrap(valid).getInt(fieldOffset);
      for (int invalidLength : new int[] {0, length - 41, length + 4, -1}) {
        assertBothViews(ByteBuffer.wrap(valid.clone()).putInt(fieldOffset, invalidLength));
      }
    }
    for (int value : new int[] {0, 1, 3}) {
      assertBothViews(ByteBuffer.wrap(valid.clone()).putChar(VIEW_COUNT_OFFSET, (char) value));
      assertBothViews(ByteBuffer.wrap(valid.clone()).put(COMPRESSION_OFFSET, (byte) value));
    }
    assertBothViews(ByteBuffer.wrap(valid.clone()).put(CERTIFICATION_FLAG_OFFSET, (byte) 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 60, 500})
  void trailingBytesAreIgnored(int byteCount) {
    byte[] valid = encode2011(Codec.NONE);
    byte[] trailer = new byte[byteCount];
    new Random(byteCount).nextBytes(trailer);

    assertBothViews(ByteBuffer.allocate(valid.length + byteCount).put(valid).put(trailer));
    assertBothViews(ByteBuffer.wrap(Arrays.copyOf(valid, valid.length + byteCount)));
  }

  @Test
  void rejectsIncorrectWidthOnlyForUncompressedPixels() {
    assertBothViews(ByteBuffer.wrap(encode2011(Codec.JP2)).putChar(WIDTH_OFFSET, (char) 0));

    byte[] raw = ByteBuffer.wrap(encode2011(Codec.NONE)).putChar(WIDTH_OFFSET, (char) 90).array();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decodeImages(raw))
        .withMessageContaining("9100 bytes are not an 8-bit image of 90x100");
  }

  @Test
  void rejectsRecordWithMissingView() {
    byte[] valid = encode2011(Codec.NONE);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> decodeImages(Arrays.copyOf(valid, valid.length / 2 + 8)))
        .withMessageContaining("only 1 of its 2 views");
  }

  private static void assertBothViews(ByteBuffer record) {
    assertThat(decodeImages(record.array())).containsExactly(IMAGE, IMAGE);
  }

  private static List<GreyImage> decodeImages(byte[] record) {
    return FirDecoder.decode(record).stream()
        .map(printRecord -> printRecord.decodeImage().pixels())
        .toList();
  }

  private static byte[] encode2011(Codec codec) {
    FingerRepresentation view = FingerRepresentation.of(IMAGE).withPosition(2);
    return Format.FIR.encode(List.of(view, view), Compression.of(codec));
  }

  /**
   * Encodes two views of one left index finger. {@code productIdLength} is 4 for ANSI INCITS 381.
   */
  private static byte[] encode2005(
      byte[] data, int bitDepth, int compression, int productIdLength) {
    ByteBuffer out = ByteBuffer.allocate(32 + productIdLength + 2 * (14 + data.length));
    out.put("FIR\000010\000".getBytes(US_ASCII)).putChar((char) 0).putInt(out.limit());
    out.put(new byte[productIdLength + 2]).putChar((char) 41).put((byte) 1).put((byte) 1);
    for (int i = 0; i < 4; i++) {
      out.putChar((char) 1000);
    }
    out.put((byte) bitDepth).put((byte) compression).putChar((char) 0);
    for (byte viewNumber = 1; viewNumber <= 2; viewNumber++) {
      out.putInt(14 + data.length).put(new byte[] {7, 2, viewNumber, 37, 3});
      out.putChar((char) IMAGE.width()).putChar((char) IMAGE.height()).put((byte) 0).put(data);
    }
    return out.array();
  }
}
