package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;

class ImagesTest {
  private static final GreyImage RAMP = createRamp();

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "png, grey", "png, deep", "png, palette", "png, rgb", "png, rgba",
    "tif, grey", "tif, deep", "tif, palette", "tif, rgb", "tif, rgba",
    "bmp, grey", "bmp, palette", "bmp, rgb"
  })
  void everyPixelTypeDecodesToSameGreyLevels(String format, String pixelType) throws IOException {
    assertThat(Images.read(writeRamp(pixelType, format))).isEqualTo(RAMP);
  }

  @ParameterizedTest
  @ValueSource(strings = {"grey", "rgb"})
  void jpegHasNoGammaShift(String pixelType) throws IOException {
    assertThat(Images.read(writeRamp(pixelType, "jpg")).get(128, 4)).isCloseTo(128, within(2));
  }

  @Test
  void transparentPixelDecodesAsWhite() throws IOException {
    Path file = directory.resolve("clear.png");
    ImageIO.write(new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB), "png", file.toFile());
    assertThat(Images.read(file).get(0, 0)).isEqualTo(255);
  }

  @ParameterizedTest
  @CsvSource({"500, 500", "1000, 1000", "569, 569", "250, 250", "72, 500", "96, 500"})
  void usesTaggedPpiUnlessItIsScreenResolution(int taggedPpi, int expectedPpi) throws IOException {
    Path file = directory.resolve("a.PNG");
    Images.write(GreyImage.of(1, 1, taggedPpi, new byte[1]), file);
    assertThat(Images.read(file).ppi()).isEqualTo(expectedPpi);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "tif", "bmp", "jpg"})
  void truncatedFileIsRejectedWithFileName(String format) throws IOException {
    Path file = writeRamp("rgb", format);
    byte[] completeBytes = Files.readAllBytes(file);
    for (int length : new int[] {0, 3, 20, completeBytes.length / 2, completeBytes.length - 40}) {
      Files.write(file, Arrays.copyOf(completeBytes, length));
      assertThatIOException()
          .as("%s bytes", length)
          .isThrownBy(() -> Images.read(file))
          .withMessageStartingWith(file + ": ");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 10, 12, 16})
  void scalesLowerBitDepthsStoredInSixteenBits(int bitDepth) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setSample(0, 0, 0, 200 << (bitDepth - 8));
    ImageIO.write(image, "png", directory.resolve("a.png").toFile());
    assertThat(Images.read(directory.resolve("a.png")).get(0, 0)).isEqualTo(200);
  }

  @Test
  void decodesLzwTiffAndRejectsTruncatedOne() throws IOException {
    GreyImage image = PrintFixtures.createRidgeImage(200, 200, 500);
    BufferedImage copy = new BufferedImage(200, 200, BufferedImage.TYPE_BYTE_GRAY);
    copy.getRaster().setDataElements(0, 0, 200, 200, image.pixels());
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    ImageWriteParam lzw = writer.getDefaultWriteParam();
    lzw.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    lzw.setCompressionType("LZW");
    Path file = directory.resolve("a.tif");
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(copy, null, null), lzw);
    }
    assertThat(Images.read(file)).isEqualTo(image);

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 200));
    assertThatIOException().isThrownBy(() -> Images.read(file));
  }

  @Test
  void jpegTakesItsResolutionFromExifIfJfifHasNone() throws IOException {
    byte[] jpeg = Files.readAllBytes(writeRamp("grey", "jpg"));
    byte[] tiff = Format.TIFF.encode(GreyImage.of(1, 1, 1000, new byte[1]));
    int jfifEndOffset = 20;
    ByteBuffer tagged =
        ByteBuffer.allocate(jpeg.length + tiff.length + 10).put(jpeg, 0, jfifEndOffset);
    tagged.putChar((char) 0xffe1).putChar((char) (tiff.length + 8));
    tagged.put(new byte[] {'E', 'x', 'i', 'f', 0, 0}).put(tiff);
    tagged.put(jpeg, jfifEndOffset, jpeg.length - jfifEndOffset);
    assertThat(Images.read(Files.write(directory.resolve("a.jpg"), tagged.array())).ppi())
        .isEqualTo(1000);
  }

  @Test
  void rejectsHeaderWithOversizedDimensions() throws IOException {
    byte[] png = ByteBuffer.wrap(Images.png(RAMP)).putInt(16, 40_000).putInt(20, 40_000).array();
    Path file = Files.write(directory.resolve("huge.png"), png);
    assertThatIOException()
        .isThrownBy(() -> Images.read(file))
        .withMessageContaining("40000x40000 is over the limit");
  }

  @Test
  void writeRejectsNonImageExtension() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Images.write(RAMP, directory.resolve("a.iso")));
  }

  @ParameterizedTest
  @CsvSource({
    "rgba-102_1.png, fvc2002-db1b/102_1.png",
    "rgb.bmp, fvc2002-db1b/102_1.png",
    "untagged-101_1.tif, fvc2002-db1b/101_1.png",
    "palette-lzw-012_3_1.tif, crossmatch/012_3_1.png"
  })
  void thirdPartyFilesDecodeToOriginalImage(String sample, String original) throws IOException {
    assertThat(Images.read(SharedTestFiles.requireFile("formats/images/" + sample)))
        .isEqualTo(Images.read(SharedTestFiles.requireFile("prints/" + original)));
  }

  private static GreyImage createRamp() {
    byte[] pixels = new byte[256 * 8];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) i;
    }
    return GreyImage.of(256, 8, pixels);
  }

  private Path writeRamp(String pixelType, String format) throws IOException {
    byte[] invertedLevels = new byte[256];
    for (int i = 0; i < 256; i++) {
      invertedLevels[i] = (byte) (255 - i);
    }
    IndexColorModel palette =
        new IndexColorModel(8, 256, invertedLevels, invertedLevels, invertedLevels);
    BufferedImage image =
        switch (pixelType) {
          case "grey" -> new BufferedImage(256, 8, BufferedImage.TYPE_BYTE_GRAY);
          case "deep" -> new BufferedImage(256, 8, BufferedImage.TYPE_USHORT_GRAY);
          case "palette" -> new BufferedImage(256, 8, BufferedImage.TYPE_BYTE_INDEXED, palette);
          case "rgb" -> new BufferedImage(256, 8, BufferedImage.TYPE_3BYTE_BGR);
          default -> new BufferedImage(256, 8, BufferedImage.TYPE_4BYTE_ABGR);
        };
    for (int i = 0; i < 256 * 8; i++) {
      int level = i % 256;
      int sample =
          pixelType.equals("deep")
              ? level * 257
              : pixelType.equals("palette") ? 255 - level : level;
      image.getRaster().setPixel(level, i / 256, new int[] {sample, sample, sample, 255});
    }
    Path file = directory.resolve(pixelType + "." + format);
    assertThat(ImageIO.write(image, format, file.toFile())).isTrue();
    return file;
  }
}
