package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.encoding.TransactionFixtures.convert;
import static org.synfp.encoding.TransactionFixtures.createRecord;
import static org.synfp.encoding.TransactionFixtures.createTransaction;
import static org.synfp.encoding.TransactionFixtures.createType14;
import static org.synfp.encoding.TransactionFixtures.readViews;
import static org.synfp.encoding.TransactionFixtures.writeTransaction;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.ImpressionType;

class RecordMetadataTest {
  private static final FingerRepresentation INKED =
      PrintFixtures.createFinger(2)
          .withImpressionType(ImpressionType.INKED_ROLLED)
          .withFingerQuality(37);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"AN2", "FIR", "JSON", "ISO_2005", "ISO_2011", "ANSI_2004", "ANSI_2009"})
  void conversionPreservesImpressionTypeAndQuality(Format format) throws IOException {
    Path output = directory.resolve("out." + format.extension());

    List<String> notices =
        convert(PrintFixtures.writeFile(directory.resolve("in.an2"), Format.AN2, INKED), output);

    FingerView view = readViews(output).get(0);
    assertThat(view.impressionType()).isEqualTo(ImpressionType.INKED_ROLLED);
    assertThat(view.fingerQuality()).hasValue(37);
    assertThat(notices).noneMatch(notice -> notice.contains("lost"));
  }

  @ParameterizedTest
  @CsvSource({"png, true", "xyt, true", "iso, false", "ansi2009, false"})
  void lossOfALatentTypeOrAQualityIsReported(String extension, boolean isQualityLost)
      throws IOException {
    FingerRepresentation latent = INKED.withImpressionType(ImpressionType.LATENT);
    Path input = PrintFixtures.writeFile(directory.resolve("in.an2"), Format.AN2, latent);

    String notices = convert(input, directory.resolve("out." + extension)).toString();

    assertThat(notices).contains("cannot store the impression type");
    assertThat(notices.contains("cannot store the finger quality")).isEqualTo(isQualityLost);
  }

  /**
   * {@code offset} is the byte offset of the first view's impression type; {@code codePairs} lists
   * input:expected codes.
   */
  @ParameterizedTest
  @CsvSource({
    "ISO_2005, 25, 0:0 1:1 2:2 3:3 8:8 4:2 21:1 29:0",
    "ANSI_2004, 27, 0:0 3:3 8:8 24:9 7:2 29:0",
    "ISO_2011, 41, 0:0 3:3 4:4 7:7 8:8 9:9 24:24 25:24 12:4 28:28 29:29",
    "ANSI_2009, 23, 0:0 3:3 8:8 10:10 11:11 20:20 27:27 4:28 29:29"
  })
  void minutiaeRecordStoresTheNearestDefinedCode(Format format, int offset, String codePairs) {
    for (String pair : codePairs.split(" ", -1)) {
      String[] codes = pair.split(":", -1);
      FingerRepresentation view =
          PrintFixtures.createFinger(2)
              .withImpressionType(new ImpressionType(Integer.parseInt(codes[0])));
      assertThat(encode(format, view)[offset]).as(pair).isEqualTo(Byte.parseByte(codes[1]));
    }
  }

  /** {@code offset} is the byte offset of the second view's impression type. */
  @ParameterizedTest
  @CsvSource({"ISO_2005, 61", "ANSI_2004, 63"})
  void latentCodeIsReadWhereTheStandardDoesNotDefineIt(Format format, int offset) {
    byte[] bytes = encode(format, INKED, PrintFixtures.createFinger(7));
    bytes[offset] = 7;

    assertThat(FmrDecoder.decode(bytes))
        .map(view -> view.impressionType().code())
        .containsExactly(3, 7);
  }

  @Test
  void writesLatentAsType13AndUnknownImpressionTypeAs29() {
    FingerRepresentation latent =
        PrintFixtures.createFinger(2).withImpressionType(ImpressionType.LATENT);

    assertThat(new String(encode(Format.AN2, latent, PrintFixtures.createFinger(7)), ISO_8859_1))
        .contains("\0359.003:4\035", "\03613\03701", "\03513.003:4\035", "\03514.003:29\035");
  }

  @Test
  void ridgeEndingTypeIsKeptOrItsLossIsReported() throws IOException {
    FingerView view =
        FingerView.of(PrintFixtures.createFinger(2).template().orElseThrow())
            .withPosition(2)
            .withRidgeSkeletonEndings(true);
    Path input =
        Files.write(directory.resolve("in.iso2011"), FmrEncoder.encodeIso2011(List.of(view)));

    convert(input, directory.resolve("out.iso2011"));

    assertThat(directory.resolve("out.iso2011")).hasSameBinaryContentAs(input);
    assertThat(Files.readAllBytes(input))
        .isNotEqualTo(encode(Format.ISO_2011, PrintFixtures.createFinger(2)));
    assertThat(convert(input, directory.resolve("out.ansi")).toString()).contains("ridge skeleton");
  }

  @Test
  void conversionPreservesType2Fields() throws IOException {
    String type2 = createRecord(2, "002:00|018:doe,jane;roe|022:19700101", "");
    Path output = directory.resolve("out.an2");

    convert(writeTransaction(directory, createTransaction(type2, createType14(2))), output);

    assertThat(output).content(ISO_8859_1).contains(type2.substring(type2.indexOf('\035')));
  }

  @Test
  void conversionDerivesSubjectsFromFileNames() throws IOException {
    PrintFixtures.writeFile(
        directory.resolve("in/p_17_2_1.png"), Format.PNG, PrintFixtures.createFinger(2));
    PrintFixtures.writeFile(
        directory.resolve("in/q_3.png"), Format.PNG, PrintFixtures.createFinger(2));

    convert(directory.resolve("in"), directory.resolve("out.an2"));

    assertThat(readViews(directory.resolve("out.an2")))
        .map(view -> view.type2Record().orElseThrow())
        .containsExactlyInAnyOrder(Type2Record.ofSubject("p_17"), Type2Record.ofSubject("q"));
  }

  @Test
  void subjectIsWrittenAsPrintableAscii() {
    assertThat(
            new String(
                encode(Format.AN2, PrintFixtures.createFinger(2).withSubject("Zoë\0352")), UTF_8))
        .contains("2.003:Zo%C3%AB%1D2\034");
  }

  @Test
  void controlNumberDependsOnlyOnContentAndSourceName() {
    FingerRepresentation view = PrintFixtures.createFinger(2).withSourceName("a");

    assertThat(List.of(view, view.withSourceName("b"), view.withSubject("2"), view.withPosition(3)))
        .map(RecordMetadataTest::getControlNumber)
        .doesNotHaveDuplicates()
        .allMatch(number -> number.matches("[0-9A-F]{32}"))
        .startsWith(getControlNumber(PrintFixtures.createFinger(2).withSourceName("a")));
  }

  @ParameterizedTest
  @CsvSource({"0, 14.011:JP2L", "4, 13.011:JP2L"})
  void losslessJpeg2000KeepsThePixels(int code, String label) throws IOException {
    FingerRepresentation view =
        PrintFixtures.createFinger(2).withImpressionType(new ImpressionType(code));
    byte[] bytes = Format.AN2.encode(List.of(view), Compression.of(Compression.Codec.JP2));
    Path file = Files.write(directory.resolve("a.an2"), bytes);

    assertThat(file).content(ISO_8859_1).contains(label);
    assertThat(readViews(file).get(0).image()).isEqualTo(view.image());
  }

  private static String getControlNumber(FingerRepresentation view) {
    String text = new String(encode(Format.AN2, view), ISO_8859_1);
    int start = text.indexOf("1.009:") + "1.009:".length();
    return text.substring(start, text.indexOf('\035', start));
  }

  private static byte[] encode(Format format, FingerRepresentation... views) {
    return format.encode(List.of(views), Compression.DEFAULT);
  }
}
