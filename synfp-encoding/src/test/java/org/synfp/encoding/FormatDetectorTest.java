package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.encoding.record.Compression;

/** Tests that every candidate print file in a directory is either read or reported as a failure. */
class FormatDetectorTest {
  private static final PrintReader READER = PrintReader.standard().withNotices(notice -> {});
  private static final FingerRepresentation VIEW = PrintFixtures.createFinger(2);
  private static final byte[] TEMPLATE = Format.ISO_2005.encode(VIEW.template().orElseThrow());

  @TempDir Path directory;
  @TempDir Path outputDirectory;

  @ParameterizedTest
  @CsvSource({
    "FIR, 1_1.iso",
    "FIR, 1_1.raw",
    "PNG, 1_1.iso",
    "PNG, 1_1.raw",
    "PNG, 1_1.scan",
    "JP2, 1_1.jpx",
    "J2K, 1_1.j2c",
    "BMP, 1_1.001"
  })
  void detectsImageFormatFromContent(Format format, String name) throws IOException {
    PrintFixtures.writeFile(directory.resolve(name), format, VIEW);

    assertThat(READER.images(directory))
        .map(StoredPrint::image)
        .containsExactly(VIEW.image().orElseThrow());
  }

  @Test
  void gifAndPpmAreRead() throws IOException {
    BufferedImage black = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    ImageIO.write(black, "gif", directory.resolve("1.gif").toFile());
    Files.writeString(directory.resolve("2.ppm"), "P3 1 1 255 9 9 9\n");

    assertThat(READER.images(directory))
        .map(print -> print.image().get(0, 0))
        .containsExactly(0, 9);
  }

  @Test
  void losslessWebpIsRead() throws IOException {
    String twoPixels = "UklGRiIAAABXRUJQVlA4TBYAAAAvAQAAAA9wFNCjgB4FdP4DDxWI6H8A";
    Files.write(directory.resolve("1.webp"), Base64.getDecoder().decode(twoPixels));

    assertThat(READER.images(directory).get(0).image().pixels()).containsExactly(40, 200);
  }

  @Test
  void readsThirdPartyJpeg2000AndWebp() throws IOException {
    assertThat(READER.images(SharedTestFiles.requireFile("cases/image-skipped/prints")))
        .map(StoredPrint::image)
        .hasSize(7);
  }

  @Test
  void readsTemplateFromTextEncodingOrWithImageExtension() throws IOException {
    String base64 = Base64.getEncoder().encodeToString(TEMPLATE);
    Files.writeString(directory.resolve("1.iso"), base64 + "\n");
    Files.write(directory.resolve("2.b64"), Base64.getMimeEncoder().encode(TEMPLATE));
    Files.writeString(directory.resolve("3.txt"), '"' + base64 + '"', UTF_16);
    Files.write(directory.resolve("4"), Base64.getUrlEncoder().withoutPadding().encode(TEMPLATE));
    Files.writeString(directory.resolve("5.ansi"), "\uFEFF" + HexFormat.of().formatHex(TEMPLATE));
    Files.writeString(
        directory.resolve("6.hex"),
        HexFormat.ofDelimiter(", ").withPrefix("0x").withUpperCase().formatHex(TEMPLATE));
    Files.write(directory.resolve("7.raw"), TEMPLATE);
    Files.write(directory.resolve("8.png"), TEMPLATE);

    assertThat(READER.templates(directory))
        .map(StoredPrint::template)
        .hasSize(8)
        .containsOnly(Templates.fromIso(TEMPLATE));
  }

  @Test
  void readsTemplateEmbeddedInJson() throws IOException {
    String base64 = Base64.getMimeEncoder().encodeToString(TEMPLATE);
    String literal = '"' + base64.replace("/", "\\/").replace("\r\n", "\\n") + '"';
    Files.writeString(directory.resolve("1_1.json"), "{\"data\": {\"iso\": " + literal + "}}");
    Files.writeString(directory.resolve("2_1.json"), "{\"sha\": \"" + "ab".repeat(32) + "\"}");
    assertThat(READER.templates(directory))
        .map(StoredPrint::template)
        .containsExactly(Templates.fromIso(TEMPLATE));

    Files.writeString(directory.resolve("all.json"), "[" + literal + "," + literal + "]");
    assertThat(convert(Format.JSON).failures().toString()).contains("all.json", "2 records");
  }

  @Test
  void reportsRawDumpButSkipsOtherBinaryFiles() throws IOException {
    PrintFixtures.writeFile(directory.resolve("1_1.png"), Format.PNG, VIEW);
    byte[] pixels = Images.resample(VIEW.image().orElseThrow(), 1000).pixels();
    for (String name : List.of("2_1.bin", "2_2", "1_1.dat", "weights.bin", "2_3.pdf")) {
      Files.write(directory.resolve(name), pixels);
    }
    Files.writeString(directory.resolve("notes_1"), "Collected in 2020.\n".repeat(300));

    assertThat(convert(Format.PNG).failures())
        .satisfiesExactly(
            failure -> assertThat(failure).asString().contains("2_1.bin", "--size"),
            failure -> assertThat(failure).asString().contains("2_2", "--size"));
  }

  @Test
  void rejectsMultipleTemplatesInOneTextFile() throws IOException {
    String line = HexFormat.of().formatHex(TEMPLATE) + "\n";
    Path file = Files.writeString(directory.resolve("all.txt"), line.repeat(3));

    assertThatIOException()
        .isThrownBy(() -> READER.template(file))
        .withMessageContaining("3 records");
  }

  @ParameterizedTest
  @CsvSource({
    "2_1.heic, ....ftypheic, is HEIC", "2_1.bin, ....ftypavif, is AVIF",
    "2_1.tga, pixels, not an image", "2_1.png.gz, pixels, not an image",
    "2_1.iso, encrypted, not an image", "2_1.an2, 1.01:99, 2_1.an2",
    "2_1.xml, <itl:NISTBiometricInformationExchangePackage>, XML"
  })
  void reportsFileNameOfUnreadablePrint(String name, String content, String cause)
      throws IOException {
    PrintFixtures.writeFile(directory.resolve("1_1.an2"), Format.AN2, VIEW);
    Files.writeString(directory.resolve(name), content);

    assertThatIOException()
        .isThrownBy(() -> READER.images(directory).get(1).image())
        .withMessageContainingAll(name, cause);
    for (Format format : List.of(Format.PNG, Format.JSON)) {
      Conversion.Result result = convert(format);
      assertThat(result.files()).isEqualTo(1);
      assertThat(result.failures()).singleElement().asString().contains(name);
    }
  }

  @Test
  void reportsPalmRecordAndConvertsFingers() throws IOException {
    byte[] fingers =
        Format.AN2.encode(
            List.of(
                FingerRepresentation.of(VIEW.image().orElseThrow()).withPosition(2),
                FingerRepresentation.of(VIEW.image().orElseThrow()).withPosition(3)),
            Compression.DEFAULT);
    String text = new String(fingers, ISO_8859_1);
    int lastRecordIndex = text.lastIndexOf("14.001:");
    String withPalm =
        text.substring(0, lastRecordIndex).replace("14\u001f02", "15\u001f02")
            + text.substring(lastRecordIndex).replaceAll("14(\\.\\d{3}:)", "15$1");
    Files.writeString(directory.resolve("7.an2"), withPalm, ISO_8859_1);

    Conversion.Result result = convert(Format.PNG);

    assertThat(result.files()).isEqualTo(1);
    assertThat(result.failures()).singleElement().asString().contains("7.an2", "Type-15");
    assertThatIOException()
        .isThrownBy(() -> READER.mated(directory))
        .withMessageContaining("Type-15");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1_1.png.bak", "1_1.png~", "1_1.old"})
  void backupIsSkippedOnlyIfItIsAnExactCopy(String name) throws IOException {
    Files.copy(
        PrintFixtures.writeFile(directory.resolve("1_1.png"), Format.PNG, VIEW),
        directory.resolve(name));
    assertThat(READER.mated(directory)).hasSize(1);

    PrintFixtures.writeFile(directory.resolve(name), Format.PNG, PrintFixtures.createFinger(3));
    assertThatIOException().isThrownBy(() -> READER.mated(directory)).withMessageContaining(name);
  }

  @Test
  void notesTablesAndFaceRecordsAreSkipped() throws IOException {
    PrintFixtures.writeFile(directory.resolve("1_1.png"), Format.PNG, VIEW);
    Files.writeString(directory.resolve("notes.txt"), "P1 was scanned twice");
    Files.writeString(directory.resolve("checksums"), "0123456789abcdef".repeat(4));
    Files.writeString(directory.resolve("all.csv"), HexFormat.of().formatHex(TEMPLATE) + ",1");
    Files.writeString(directory.resolve("Face.iso"), "FAC\000030\000");

    assertThat(READER.prints(directory)).map(StoredPrint::name).containsExactly("1_1");
  }

  @Test
  void xytDoesNotTakeImageSizeFromTransactionWithoutImage() throws IOException {
    PrintFixtures.writeFile(
        directory.resolve("a.an2"),
        Format.AN2,
        FingerRepresentation.of(VIEW.template().orElseThrow()));
    Path xyt = PrintFixtures.writeFile(directory.resolve("a.xyt"), Format.XYT, VIEW);

    assertThat(READER.withSize(92, 100).template(xyt).minutiae()).hasSize(5);
  }

  @Test
  void listedPrintAcceptsPpiAndNativeResolution() throws IOException {
    PrintFixtures.writeFile(
        directory.resolve("1.png"),
        Format.PNG,
        FingerRepresentation.of(PrintFixtures.createRidgeImage(30, 30, 150)));
    List<StoredPrint> prints = READER.images(directory);

    assertThat(prints.get(0).isPpiStated()).isFalse();
    assertThat(prints.get(0).withPpi(150).isPpiStated()).isTrue();
    assertThat(prints.get(0).withPpi(150).image().width()).isEqualTo(100);
    assertThat(prints.get(0).withPpi(150).withoutResampling().image().width()).isEqualTo(30);
  }

  private Conversion.Result convert(Format format) throws IOException {
    return Conversion.of(READER)
        .to(List.of(format))
        .run(directory, outputDirectory, ProgressListener.NONE);
  }
}
