package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.record.Compression;

/** Properties of every format: round trips and handling of corrupt files. */
class FormatTest {
  private static final PrintReader READER =
      PrintReader.standard().withoutResampling().withNotices(notice -> {});
  private static final String MIN_FILE_TEXT =
      """
      Image (w,h) 91 100

      2 Minutiae Detected

         0 :   10,   30 :  0 :  0.500 :RIG : DIS :  1 :   20,  40;  2
         1 :   20,   40 : 24 :  0.250 :BIF : APP :  2
      """;
  private static final Map<Format, byte[]> SAMPLE_FILES = new EnumMap<>(Format.class);

  @TempDir Path directory;

  @BeforeProperty
  void createDirectory() throws IOException {
    directory = Files.createTempDirectory("synfp-formats");
  }

  @AfterProperty
  void deleteDirectory() throws IOException {
    for (String name : directory.toFile().list()) {
      Files.delete(directory.resolve(name));
    }
    Files.delete(directory);
  }

  @Property(tries = 150, seed = "5", maxDiscardRatio = 10)
  void imageRoundTripPreservesPixelsAndResolution(
      @ForAll Format format,
      @ForAll @IntRange(min = 81, max = 140) int width,
      @ForAll @IntRange(min = 81, max = 140) int height,
      @ForAll @IntRange(min = 510, max = 980) int ppi)
      throws IOException {
    Assume.that(format.holdsImages());
    GreyImage image = PrintFixtures.createRidgeImage(width, height, ppi);

    GreyImage decoded =
        READER.withSize(width, height).image(writeFile(format, format.encode(image)));

    boolean isUntagged = List.of(Format.PGM, Format.RAW, Format.J2K).contains(format);
    assertThat(decoded.ppi()).isEqualTo(isUntagged ? 500 : ppi);
    assertThat(PrintFixtures.computePsnr(decoded, image))
        .isGreaterThan(format == Format.JPEG || format == Format.WSQ ? 25 : Double.MAX_VALUE);
  }

  @Property(tries = 200, seed = "6", maxDiscardRatio = 10)
  void templateRoundTripsWithinFormatPrecision(
      @ForAll Format format, @ForAll long seed, @ForAll @IntRange(max = 255) int minutiaCount)
      throws IOException {
    Assume.that(format.holdsMinutiae() && format != Format.MIN);
    Template template = PrintFixtures.createTemplate(seed, minutiaCount, 301, 420, 500);
    boolean isXyt = format.extension().equals("xyt");
    PrintReader reader = READER.withSize(301, 420).withXyt(isXyt ? format : Format.XYT);

    Template decoded = reader.template(writeFile(format, format.encode(template)));

    boolean isExact = format == Format.JSON;
    PrintFixtures.assertClose(decoded, template, isExact ? 0.001 : 0.6, isExact ? 0.001 : 1.001);
    assertThat(decoded.minutiae())
        .zipSatisfy(
            template.minutiae(),
            (a, b) -> assertThat(a.type()).isEqualTo(isXyt ? Minutia.Type.OTHER : b.type()));
  }

  @Property(tries = 2000, seed = "7")
  void corruptFileIsReadOrRejectedWithFileName(@ForAll Format format, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    byte[] bytes = getSampleBytes(format).clone();
    for (int mutationCount = 1 + random.nextInt(3); mutationCount > 0; mutationCount--) {
      int offsetLimit =
          Math.min(
              bytes.length, random.nextBoolean() ? 64 : 1024); // Corrupt mainly the header bytes.
      bytes[random.nextInt(offsetLimit)] =
          (byte) (random.nextBoolean() ? random.nextInt() : '0' + random.nextInt(10));
    }
    Path file = writeFile(format, bytes);
    try {
      assertThat(readAndSumWidths(file)).isPositive();
    } catch (IOException e) {
      assertThat(e).hasMessageStartingWith(file + ": ").message().doesNotContain("java.", "null");
    }
  }

  /** Excludes {@code .xyt}, which remains valid when truncated at a line boundary. */
  @Property(tries = 500, seed = "8")
  void truncatedFileIsRejectedWithFileName(
      @ForAll Format format, @ForAll @IntRange(max = 90) int percent) throws IOException {
    Assume.that(!format.extension().equals("xyt"));
    byte[] completeBytes = getSampleBytes(format);
    Path file =
        writeFile(format, Arrays.copyOf(completeBytes, completeBytes.length * percent / 100));
    assertThatIOException()
        .isThrownBy(() -> readAndSumWidths(file))
        .withMessageStartingWith(file + ": ");
  }

  @ParameterizedTest
  @EnumSource(names = {"FIR", "AN2", "ISO_2011", "ANSI_2009"})
  void containerStoresMultipleFingers(Format format) throws IOException {
    List<FingerRepresentation> views =
        List.of(
            PrintFixtures.createFinger(2),
            PrintFixtures.createFinger(2),
            PrintFixtures.createFinger(10));

    List<StoredPrint> prints = READER.prints(writeFile(format, encode(format, views)));

    assertThat(prints).map(StoredPrint::name).containsExactly("a_2_1", "a_2_2", "a_10_1");
    assertThat(prints.get(2).hasImage()).isEqualTo(format.holdsImages());
    if (format.holdsImages()) {
      assertThat(prints.get(2).image()).isEqualTo(views.get(2).image().orElseThrow());
    }
    if (format.holdsMinutiae()) {
      PrintFixtures.assertClose(
          prints.get(2).template(), views.get(2).template().orElseThrow(), 0.6, 1.001);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FIR", "AN2"})
  void containerWithBitRateUsesWsq(Format format) throws IOException {
    GreyImage image = PrintFixtures.createRidgeImage(200, 200, 1000);
    byte[] bytes =
        format.encode(
            List.of(FingerRepresentation.of(image)), Compression.DEFAULT.withBitRate(0.75));

    GreyImage decoded = READER.image(writeFile(format, bytes));

    assertThat(bytes).hasSizeLessThan(200 * 200 / 5);
    assertThat(decoded).isEqualTo(READER.image(writeFile(Format.WSQ, Format.WSQ.encode(image))));
  }

  @Test
  void decodesMinFileTypesAndDirectionsFromNorth() throws IOException {
    assertThat(
            Format.JSON.encode(READER.template(writeFile(Format.MIN, getSampleBytes(Format.MIN)))))
        .isEqualTo(
            Format.JSON.encode(
                Template.of(
                    91,
                    100,
                    List.of(
                        Minutia.of(10, 30, Math.PI / 2, Minutia.Type.ENDING).withQuality(50),
                        Minutia.of(20, 40, Math.PI, Minutia.Type.BIFURCATION).withQuality(25)))));
  }

  @Test
  void rejectsSizesAndCountsThatExceedLimits() throws IOException {
    byte[] fir = getSampleBytes(Format.FIR);
    assertRejected(Format.FIR, ByteBuffer.wrap(fir.clone()).putInt(49, -1), "65535x65535 is over");
    assertRejected(Format.FIR, ByteBuffer.wrap(fir.clone()).putChar(12, '\uffff'), "1000 records");
    byte[] wsq = getSampleBytes(Format.WSQ).clone();
    int frameHeaderOffset = 0;
    while (ByteBuffer.wrap(wsq).getInt(frameHeaderOffset) != 0xffa20011) {
      frameHeaderOffset++;
    }
    assertRejected(
        Format.WSQ, ByteBuffer.wrap(wsq).putInt(frameHeaderOffset + 6, -1), "65535x65535 is over");
    ByteBuffer iso = ByteBuffer.wrap(getSampleBytes(Format.ISO_2011).clone());
    assertRejected(Format.ISO_2011, iso.putInt(8, 1 << 30).putInt(15, (1 << 30) - 15), "truncated");
    assertRejected(Format.PGM, encodeAscii("P5 60000 60000 255\n..."), "60000x60000 is over");
    assertRejected(Format.XYT, encodeAscii("1 1 1\n".repeat(10_001)), "10000 minutiae");
    assertRejected(Format.XYT, encodeAscii(" ".repeat(5 << 20)), "4 MB");
  }

  private void assertRejected(Format format, ByteBuffer bytes, String cause) throws IOException {
    Path file = writeFile(format, bytes.array());
    assertThatIOException().isThrownBy(() -> readAndSumWidths(file)).withMessageContaining(cause);
  }

  private static int readAndSumWidths(Path file) throws IOException {
    int widthSum = 0;
    for (StoredPrint print : READER.withSize(91, 100).prints(file)) {
      widthSum += print.hasImage() ? print.image().width() : 0;
      widthSum += print.hasTemplate() ? print.template().width() : 0;
    }
    return widthSum;
  }

  private static byte[] getSampleBytes(Format format) {
    return SAMPLE_FILES.computeIfAbsent(
        format,
        f ->
            f == Format.MIN
                ? encodeAscii(MIN_FILE_TEXT).array()
                : encode(f, List.of(PrintFixtures.createFinger(1))));
  }

  private static byte[] encode(Format format, List<FingerRepresentation> views) {
    return format.encode(views, Compression.DEFAULT);
  }

  private static ByteBuffer encodeAscii(String text) {
    return ByteBuffer.wrap(text.getBytes(US_ASCII));
  }

  /**
   * Writes {@code bytes} under a per-format name, so that no text template is paired with an image
   * of the same base name.
   */
  private Path writeFile(Format format, byte[] bytes) throws IOException {
    String name = format.holdsSeveral() ? "a." : format + ".";
    return Files.write(directory.resolve(name + format.extension()), bytes);
  }
}
