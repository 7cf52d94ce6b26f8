package org.synfp.encoding.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

class PngEncoderTest {
  @Property(tries = 150, seed = "1")
  void imageIoDecodesEveryPixelUnchanged(
      @ForAll @IntRange(min = 1, max = 300) int width,
      @ForAll @IntRange(min = 1, max = 20) int height,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    byte[] pixels = new byte[width * height];
    random.nextBytes(pixels);
    for (int remainingBlankRuns = random.nextInt(4); remainingBlankRuns > 0; remainingBlankRuns--) {
      int from = random.nextInt(pixels.length);
      Arrays.fill(pixels, from, from + random.nextInt(pixels.length - from + 1), (byte) -1);
    }

    byte[] png = Images.png(GreyImage.of(width, height, pixels));

    BufferedImage decoded = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(decoded.getType()).isEqualTo(BufferedImage.TYPE_BYTE_GRAY);
    assertThat(decoded.getRaster().getDataElements(0, 0, width, height, null)).isEqualTo(pixels);
  }

  @Test
  void zeroRunOfEveryLengthRoundTrips() throws IOException {
    for (int length = 1; length < 600; length++) {
      assertRoundTrips(new byte[length]);
    }
  }

  @Test
  void dataThatNeedsCodeLengthLimitingRoundTrips() throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    int count = 1;
    int nextCount = 2;
    for (int symbol = 1; symbol <= 23; symbol++) {
      for (int i = 0; i < count; i++) {
        data.write(symbol);
      }
      nextCount += count;
      count = nextCount - count;
    }
    assertRoundTrips(data.toByteArray());
  }

  @Test
  void chunksContainValidChecksumsAndResolution() {
    ByteBuffer png = ByteBuffer.wrap(Images.png(GreyImage.of(3, 2, new byte[6]))).position(8);
    List<String> types = new ArrayList<>();
    while (png.hasRemaining()) {
      byte[] chunk = new byte[4 + png.getInt()];
      png.get(chunk);
      CRC32 crc = new CRC32();
      crc.update(chunk);
      assertThat(png.getInt()).isEqualTo((int) crc.getValue());
      types.add(new String(chunk, 0, 4, UTF_8));
      if (types.size() == 2) { // 19,685 pixels per metre on both axes.
        assertThat(HexFormat.of().formatHex(chunk, 4, 13)).isEqualTo("00004ce500004ce501");
      }
    }
    assertThat(types).containsExactly("IHDR", "pHYs", "IDAT", "IEND");
  }

  @Test
  void blankImageCompressesToSmallFile() {
    byte[] white = new byte[400 * 500];
    Arrays.fill(white, (byte) -1);
    assertThat(Images.png(GreyImage.of(400, 500, white))).hasSizeLessThan(4000);
  }

  private static void assertRoundTrips(byte[] data) throws IOException {
    ByteBuffer stream = DeflateEncoder.compress(data);
    try (var in =
        new InflaterInputStream(new ByteArrayInputStream(stream.array(), 0, stream.limit()))) {
      assertThat(in.readAllBytes()).isEqualTo(data);
    }
  }
}
