package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.api.Minutia.Type.ENDING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.standard.XytCodec;

class TemplatesTest {
  /** A template with one ridge ending, directed towards the top of the image. */
  private static final Template SINGLE_MINUTIA =
      Template.of(300, 400, List.of(Minutia.of(10, 30, Math.PI / 2, ENDING)));

  private static final PrintReader READER_WITH_SIZE =
      PrintReader.standard().withSize(300, 400).withNotices(notice -> {});

  @TempDir Path directory;

  @Test
  void xytUsesBottomOriginAndOppositeDirection() {
    assertThat(Templates.xyt(SINGLE_MINUTIA)).isEqualTo("10 370 270 100\n");
  }

  @Test
  void m1UsesTopOriginAndTwoDegreeUnits() {
    assertThat(Format.XYT_M1.encode(SINGLE_MINUTIA)).asString().isEqualTo("10 30 45 100\n");
  }

  @Test
  void type9UsesBottomOriginAndHundredthsOfMillimetre() {
    assertThat(Format.AN2.encode(SINGLE_MINUTIA))
        .asString()
        .contains("9.012:001\03700511879270\03702\037A");
  }

  @Test
  void isoRecordMatchesStandardLayout() {
    assertThat(
            HexFormat.of()
                .formatHex(
                    Format.ISO_2005.encode(
                        List.of(FingerRepresentation.of(SINGLE_MINUTIA).withPosition(7)),
                        Compression.DEFAULT)))
        .isEqualTo(
            "464d520020323000" // FMR, version 20
                + "000000240000012c019000c500c50100" // length, sensor, 300x400, 197 pixels per cm,
                // one view
                + "07006401" // left index, live-scan plain, quality, one minutia
                + "400a001e4064" // ending at x 10, y 30, angle 64 of 256, quality
                + "0000");
  }

  @Property(tries = 100, seed = "2")
  void isoAndXytRoundTripWithinFormatPrecision(@ForAll long seed) {
    Random random = new Random(seed);
    Minutia minutia =
        Minutia.of(
            random.nextDouble() * 299.9,
            random.nextDouble() * 399.9,
            random.nextDouble() * 7,
            Minutia.Type.values()[random.nextInt(3)]);
    Template template = Template.of(300, 400, List.of(minutia));

    Minutia iso = Templates.fromIso(Templates.iso(template)).minutiae().get(0);
    Minutia xyt =
        XytCodec.DEFAULT
            .decode(Templates.xyt(template), new ImageGeometry(300, 400, 500))
            .requireTemplate()
            .minutiae()
            .get(0);

    assertThat(iso.type()).isEqualTo(minutia.type());
    assertThat(List.of(iso, xyt))
        .allSatisfy(
            decoded -> {
              assertThat(computeDistance(decoded, minutia)).isLessThan(1.3);
              assertThat(computeAngleDifference(decoded, minutia))
                  .isLessThanOrEqualTo(Math.PI / 256);
            });
  }

  @Property(tries = 300, seed = "3")
  void corruptIsoIsReadOrRejectedWithMessage(
      @ForAll @IntRange(max = 35) int offset, @ForAll byte value, @ForAll boolean isTruncated) {
    byte[] record = Templates.iso(SINGLE_MINUTIA);
    record[offset] = value;
    try {
      assertThat(Templates.fromIso(isTruncated ? Arrays.copyOf(record, offset) : record).width())
          .isPositive();
      assertThat(isTruncated).isFalse();
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "X;Y;Theta\n\"10\";370.0;270",
        "\uFEFF10 370 270 100\r\n",
        "\n 10\t370\t270\n\n",
        "10,370,270,100,\n,,,,\n"
      })
  void readsXytWithHeaderBomAndVariousDelimiters(String text) throws IOException {
    Path file = Files.writeString(directory.resolve("a.XYT"), text);
    assertThat(Templates.xyt(READER_WITH_SIZE.template(file)))
        .isEqualTo(Templates.xyt(SINGLE_MINUTIA));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10 370",
        "10 370 north",
        "10 401 270",
        "10 370 900",
        "10 370 270 5",
        "1,5,370,5,270,5"
      })
  void reportsLineNumberOfInvalidXytLine(String line) throws IOException {
    Path file = Files.writeString(directory.resolve("a.xyt"), "1 1 1\n" + line);
    assertThatIOException()
        .isThrownBy(() -> READER_WITH_SIZE.template(file))
        .withMessageContainingAll("a.xyt", "line 2");
  }

  @Test
  void xytTakesSizeFromImageAndFailsWithoutIt() throws IOException {
    Path file = Files.writeString(directory.resolve("a.xyt"), "10 37 270\n");
    assertThatIOException().isThrownBy(() -> Templates.read(file)).withMessageContaining("no size");

    Images.write(GreyImage.of(20, 40, new byte[800]), directory.resolve("a.PNG"));

    assertThat(Templates.read(file).minutiae().get(0).y()).isEqualTo(3);
  }

  @Test
  void isoRejectsTooManyOrOutOfBoundsMinutiae() {
    Template oversized =
        Template.of(300, 400, Collections.nCopies(256, SINGLE_MINUTIA.minutiae().get(0)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Templates.iso(oversized))
        .withMessageContaining("255");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Templates.iso(Template.of(5, 5, SINGLE_MINUTIA.minutiae())))
        .withMessageContaining("outside");
  }

  @Test
  void mindtctAndSecuGenAgreeOnOnePrint() throws IOException {
    Template xyt =
        READER_WITH_SIZE
            .withSize(388, 374)
            .template(SharedTestFiles.requireFile("formats/templates/mindtct-102_1.xyt"));
    Template iso =
        Templates.read(SharedTestFiles.requireFile("formats/templates/secugen-102_1.iso"));
    // SecuGen's input was the 388x374 image resized to 300x400.
    assertThat(iso.minutiae())
        .map(m -> Minutia.of(m.x() * 388 / 300, m.y() * 374 / 400, m.direction(), m.type()))
        .filteredOn(
            a ->
                xyt.minutiae().stream()
                    .anyMatch(
                        b -> computeDistance(a, b) < 10 && computeAngleDifference(a, b) < 0.5))
        .hasSizeGreaterThan(iso.minutiae().size() / 2);
  }

  private static double computeDistance(Minutia a, Minutia b) {
    return Math.hypot(a.x() - b.x(), a.y() - b.y());
  }

  private static double computeAngleDifference(Minutia a, Minutia b) {
    return Math.abs(Math.IEEEremainder(a.direction() - b.direction(), 2 * Math.PI));
  }
}
