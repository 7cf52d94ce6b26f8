package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.Compression.Codec;

class Jpeg2000Test {
  private static final GreyImage IMAGE = PrintFixtures.createRidgeImage(200, 240, 1000);
  private static final List<FingerRepresentation> VIEWS = List.of(FingerRepresentation.of(IMAGE));
  private static final int FIR_COMPRESSION_OFFSET = 47;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"1,1", "1,70", "3,2", "33,65", "130,64"})
  void noiseOfAnySizeIsLossless(int width, int height) throws IOException {
    byte[] pixels = new byte[width * height];
    new Random(width).nextBytes(pixels);
    GreyImage noise = GreyImage.of(width, height, 569, pixels);

    assertThat(decode(Format.JP2.encode(noise))).isEqualTo(noise);
  }

  @ParameterizedTest
  @EnumSource(names = {"JP2", "J2K"})
  void bitRateBoundsTheFileSize(Format format) throws IOException {
    byte[] bytes = format.encode(VIEWS, Compression.DEFAULT.withBitRate(0.5));

    assertThat(bytes).hasSizeBetween(2700, 3000 + 120);
    assertThat(PrintFixtures.computePsnr(decode(bytes), IMAGE)).isBetween(30.0, 60.0);
  }

  @Test
  void fingerImageRecordStatesWhetherItIsLossy() throws IOException {
    byte[] lossless = Format.FIR.encode(VIEWS, Compression.of(Codec.JP2));
    byte[] lossy = Format.FIR.encode(VIEWS, Compression.of(Codec.JP2).withBitRate(1));

    assertThat(lossless[FIR_COMPRESSION_OFFSET]).isEqualTo((byte) 5);
    assertThat(lossy[FIR_COMPRESSION_OFFSET]).isEqualTo((byte) 4);
    assertThat(decode(lossless)).isEqualTo(IMAGE);
    assertThat(PrintFixtures.computePsnr(decode(lossy), IMAGE)).isBetween(30.0, 70.0);
  }

  @Test
  void concurrentEncodersProduceIdenticalBytes() {
    Compression lossy = Compression.DEFAULT.withBitRate(1);

    assertThat(
            IntStream.range(0, 6)
                .parallel()
                .mapToObj(index -> ByteBuffer.wrap(Format.JP2.encode(VIEWS, lossy)))
                .distinct())
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"500, 19685, 0", "1000, 39370, 0", "4001, 15752, 1"})
  void resolutionIsAnIntegerTimesAPowerOfTen(int ppi, int expectedNumerator, int expectedExponent) {
    byte[] bytes = Format.JP2.encode(GreyImage.of(1, 1, ppi, new byte[1]));

    ByteBuffer box = Jp2Boxes.parse(bytes).find("resc").orElseThrow();
    assertThat(List.of((int) box.getChar(0), (int) box.getChar(2), (int) box.get(8)))
        .containsExactly(expectedNumerator, 1, expectedExponent);
  }

  @Test
  void trailingBytesAreIgnored() throws IOException {
    byte[] bytes = Format.JP2.encode(IMAGE);

    assertThat(decode(Arrays.copyOf(bytes, bytes.length + 37))).isEqualTo(IMAGE);
  }

  @Test
  void rejectsTruncatedAndOversizedCodestreams() {
    byte[] bytes = Format.JP2.encode(IMAGE);
    assertThatIOException()
        .isThrownBy(() -> decode(Arrays.copyOf(bytes, bytes.length - 100)))
        .withMessageContaining("truncated");

    int codestreamOffset = new String(bytes, ISO_8859_1).indexOf("jp2c") + 4;
    ByteBuffer.wrap(bytes)
        .putInt(codestreamOffset + 8, 60_000)
        .putInt(codestreamOffset + 12, 60_000);
    assertThatIOException()
        .isThrownBy(() -> decode(bytes))
        .withMessageContaining("60000x60000 is over the limit");
  }

  @Test
  void rejectsInapplicableCompressionSettings() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Format.PNG.encode(VIEWS, Compression.of(Codec.JP2)))
        .withMessage("a compression is for fir and an2, not png");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Compression.of(Codec.NONE).withBitRate(1))
        .withMessageContaining("not none");
  }

  private GreyImage decode(byte[] bytes) throws IOException {
    return Images.read(Files.write(directory.resolve("print"), bytes));
  }
}
