package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.SharedTestFiles;

/** Orientation, depth and alpha of image files, and packed raw dumps. */
class ImageDecoderTest {
  private static final int ORIENTATION_TAG = 274;
  private static final int MAX_SAMPLE_VALUE_TAG = 281;

  /** The stored rows are 1 2 3 and 4 5 6. */
  @ParameterizedTest
  @CsvSource({
    "1, 3, 123456", "2, 3, 321654", "3, 3, 654321", "4, 3, 456123",
    "5, 2, 142536", "6, 2, 415263", "7, 2, 635241", "8, 2, 362514"
  })
  void appliesTiffOrientationTag(int orientation, int width, String expected) {
    byte[] tiff = encodeTiff("123456".getBytes(US_ASCII), 8, ORIENTATION_TAG, orientation);

    assertThat(ImageDecoder.decode(tiff).pixels())
        .isEqualTo(GreyImage.of(width, 6 / width, expected.getBytes(US_ASCII)));
    assertThat(ImageDecoder.readHeader(tiff).width()).isEqualTo(width);
  }

  @Test
  void appliesJpegExifOrientation() {
    byte[] jpeg = Format.JPEG.encode(PrintFixtures.createRidgeImage(40, 24, 1000));
    byte[] exif = encodeTiff(new byte[6], 8, ORIENTATION_TAG, 6);
    ByteBuffer tagged = ByteBuffer.allocate(jpeg.length + exif.length + 10).put(jpeg, 0, 2);
    tagged.putChar((char) 0xffe1).putChar((char) (exif.length + 8));
    tagged.put("Exif\0\0".getBytes(US_ASCII)).put(exif).put(jpeg, 2, jpeg.length - 2);

    assertThat(ImageDecoder.decode(tagged.array()).pixels())
        .isEqualTo(ExifOrientation.of(6).apply(ImageDecoder.decode(jpeg).pixels()));
    assertThat(ImageDecoder.readHeader(tagged.array()).ppiX()).isEqualTo(1000);
  }

  @ParameterizedTest
  @CsvSource({"16383, 14, 40", "2047, 11, 200", "65535, 14, 200", "65535, 16, 200"})
  void unscaledSamplesKeepTheirLevel(int maxSampleValue, int bitDepth, int level) {
    ByteBuffer samples = ByteBuffer.allocate(12).putChar((char) (level << (bitDepth - 8)));
    byte[] tiff = encodeTiff(samples.array(), 16, MAX_SAMPLE_VALUE_TAG, maxSampleValue);

    assertThat(ImageDecoder.decode(tiff).pixels().get(0, 0)).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({"15, 3, 51", "100, 20, 51", "1000, 200, 51", "4095, 816, 51"})
  void pgmIsScaledByItsMaximum(int maximum, int sample, int expected) {
    byte[] pgm =
        "P2\n# 7 7\n2 1\n%s\n%s %s\n".formatted(maximum, sample, maximum).getBytes(US_ASCII);

    assertThat(ImageDecoder.decode(pgm).pixels().get(0, 0)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void bmpWithAnUnusedAlphaChannelIsOpaque(int compression) {
    ByteBuffer bmp = ByteBuffer.allocate(130).order(ByteOrder.LITTLE_ENDIAN);
    bmp.put("BM".getBytes(US_ASCII)).putInt(130).putInt(0).putInt(122);
    bmp.putInt(108).putInt(2).putInt(1).putChar((char) 1).putChar((char) 32).putInt(compression);
    bmp.putInt(8).position(54).putInt(0xff0000).putInt(0xff00).putInt(0xff).putInt(0xff000000);
    bmp.put("BGRs".getBytes(US_ASCII)).position(122).putInt(0x515151).putInt(0x707070);

    assertThat(ImageDecoder.decode(bmp.array()).pixels().pixels()).containsExactly(0x51, 0x70);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void packedDumpIsReadInEitherNibbleOrder(int firstShift) {
    GreyImage image = PrintFixtures.createRidgeImage(64, 72, 500);
    byte[] levels = image.pixels();
    byte[] dump = new byte[levels.length / 2];
    for (int i = 0; i < levels.length; i++) {
      int nibble = (levels[i] & 0xff) >> 4;
      dump[i / 2] |= (byte) (nibble << (i % 2 == 0 ? firstShift : 4 - firstShift));
      levels[i] = (byte) (nibble * 17);
    }

    assertThat(RawPixels.decodeHeaderless(dump, 64, 72)).isEqualTo(GreyImage.of(64, 72, levels));
  }

  @Test
  void truncatedEightBitDumpIsNotDecodedAsPacked() {
    byte[] half = Arrays.copyOf(PrintFixtures.createRidgeImage(64, 72, 500).pixels(), 64 * 36);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> RawPixels.decodeHeaderless(half, 64, 72))
        .withMessageContaining("truncated");
  }

  @ParameterizedTest
  @CsvSource({
    "jpeg2000, lossless.fir",
    "jpeg2000, lossless.an2",
    "fir2005, record.fir",
    "bmp-unused-alpha, print.bmp",
    "orientation-and-depth, 14-bit.tif"
  })
  void thirdPartyFilesDecodeToExpectedPixels(String directory, String name) throws IOException {
    assertThat(Images.read(SharedTestFiles.requireFile("cases/" + directory + "/" + name)))
        .isEqualTo(
            Images.read(SharedTestFiles.requireFile("cases/" + directory + "/expected.png")));
  }

  /**
   * Returns a big-endian greyscale TIFF of 3x2 pixels with the additional {@code tag} set to {@code
   * value}.
   */
  private static byte[] encodeTiff(byte[] samples, int bitsPerSample, int tag, int value) {
    Map<Integer, Integer> tags =
        new TreeMap<>(Map.of(256, 3, 257, 2, 258, bitsPerSample, 259, 1, 262, 1, 273, 8, 278, 2));
    tags.putAll(Map.of(279, samples.length, tag, value));
    ByteBuffer out = ByteBuffer.allocate(14 + samples.length + 12 * tags.size());
    out.put("MM\0*".getBytes(US_ASCII)).putInt(8 + samples.length).put(samples);
    out.putChar((char) tags.size());
    tags.forEach((id, number) -> out.putInt((id << 16) | 3).putInt(1).putInt(number << 16));
    return out.array();
  }
}
