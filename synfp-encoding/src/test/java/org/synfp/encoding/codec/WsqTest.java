package org.synfp.encoding.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.SharedTestFiles;
import org.synfp.encoding.image.ImageDecoder;
import org.synfp.encoding.record.Compression;

/** Tests the WSQ encoder against the JNBIS decoder. */
class WsqTest {
  @ParameterizedTest
  @CsvSource({"01, 75", "01, 225", "10, 75", "10, 225"})
  void sizeAndPsnrMatchNistReference(String sample, int bitRateHundredths) throws IOException {
    String pathPrefix = "formats/wsq/sample_" + sample + "-";
    GreyImage original = Images.read(SharedTestFiles.requireFile(pathPrefix + "original.png"));
    GreyImage decoded =
        Images.read(SharedTestFiles.requireFile(pathPrefix + bitRateHundredths + "-decoded.png"));
    Path reference = SharedTestFiles.requireFile(pathPrefix + bitRateHundredths + ".wsq");

    byte[] encoded = encode(original, bitRateHundredths / 100.0);

    assertThat(Images.read(reference)).isEqualTo(decoded);
    assertThat((long) encoded.length).isCloseTo(Files.size(reference), withinPercentage(1));
    assertThat(PrintFixtures.computePsnr(decode(encoded), original))
        .isCloseTo(PrintFixtures.computePsnr(decoded, original), within(0.05));
  }

  /**
   * The concentric ridges have no energy in the subbands that WSQ discards, so a boundary error
   * would lower the PSNR.
   */
  @Property(tries = 60, seed = "9")
  void everySizeRoundTripsNearLosslesslyAtHighBitRate(
      @ForAll @IntRange(min = 81, max = 150) int width,
      @ForAll @IntRange(min = 81, max = 150) int height) {
    GreyImage image = PrintFixtures.createRidgeImage(width, height, 500);
    assertThat(PrintFixtures.computePsnr(decode(encode(image, 8)), image)).isGreaterThan(45);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.75, 8})
  void encodesBlankSparseAndNoisyImages(double bitRate) {
    byte[] pixels = new byte[600 * 600];
    Arrays.fill(pixels, (byte) 255);
    GreyImage blank = GreyImage.of(600, 600, pixels);
    assertThat(decode(encode(blank, bitRate))).isEqualTo(blank);

    Arrays.fill(pixels, 300 * 600 + 200, 300 * 600 + 400, (byte) 0);
    assertThat(decode(encode(GreyImage.of(600, 600, pixels), bitRate)).get(300, 300))
        .isLessThan(100);

    new Random(1).nextBytes(pixels);
    assertThat(encode(GreyImage.of(600, 600, pixels), bitRate).length * 8.0 / pixels.length)
        .isLessThan(1.3 * bitRate + 0.1);
  }

  @Test
  void rejectsImageTooSmallForDecoders() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> encode(PrintFixtures.createRidgeImage(80, 200, 500), 1))
        .withMessageContaining("from 81");
  }

  private static byte[] encode(GreyImage image, double bitRate) {
    return Format.WSQ.encode(
        List.of(FingerRepresentation.of(image)), Compression.DEFAULT.withBitRate(bitRate));
  }

  private static GreyImage decode(byte[] bytes) {
    return ImageDecoder.decode(bytes).pixels();
  }
}
