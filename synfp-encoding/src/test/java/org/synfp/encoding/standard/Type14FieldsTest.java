package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.encoding.PrintFixtures.createFinger;
import static org.synfp.encoding.PrintFixtures.createRidgeImage;
import static org.synfp.encoding.PrintFixtures.writeFile;
import static org.synfp.encoding.TransactionFixtures.PIXELS;
import static org.synfp.encoding.TransactionFixtures.convert;
import static org.synfp.encoding.TransactionFixtures.createRecord;
import static org.synfp.encoding.TransactionFixtures.createTransaction;
import static org.synfp.encoding.TransactionFixtures.createType14;
import static org.synfp.encoding.TransactionFixtures.readViews;
import static org.synfp.encoding.TransactionFixtures.writeTransaction;
import static org.synfp.encoding.record.AmputationCode.UP;
import static org.synfp.encoding.record.AmputationCode.XX;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Point;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.SharedTestFiles;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.QualityAlgorithm;

class Type14FieldsTest {
  private static final QualityAlgorithm ALGORITHM = QualityAlgorithm.named("test-scorer");
  private static final Map<Integer, AmputationCode> AMPUTATIONS = Map.of(4, XX, 5, UP);
  private static final FingerSegment INDEX =
      new FingerSegment(2, createPolygon(20, 10, 60, 20, 50, 80, 10, 70), OptionalInt.of(61));
  private static final FingerSegment MIDDLE =
      new FingerSegment(3, createPolygon(70, 5, 110, 5, 110, 75, 70, 75), OptionalInt.empty());
  private static final FingerRepresentation SLAP =
      FingerRepresentation.of(createRidgeImage(200, 100, 500))
          .withPosition(13)
          .withSegments(List.of(INDEX, MIDDLE))
          .withQualityAlgorithm(ALGORITHM)
          .withAmputations(AMPUTATIONS)
          .withSubject("7");

  @TempDir Path directory;

  @Test
  void slapHasTheFieldsOfTheStandard() throws IOException {
    Path file = writeFile(directory.resolve("7.an2"), Format.AN2, SLAP);

    assertThat(readFields(file, 13)).containsExactly("13");
    assertThat(readFields(file, 18)).containsExactly("4,XX;5,UP");
    assertThat(readFields(file, 20)).containsExactly("quality algorithm: test-scorer");
    assertThat(readFields(file, 21)).containsExactly("2,10,60,10,80;3,70,110,5,75");
    assertThat(readFields(file, 24)).containsExactly("2,61,0103,1;3,255,0103,1");
    assertThat(readFields(file, 25))
        .containsExactly("2,4,20,10,60,20,50,80,10,70;3,4,70,5,110,5,110,75,70,75");
  }

  @Test
  void fieldsSurviveConversionToAnotherTransaction() throws IOException {
    Path output = directory.resolve("out.an2");
    convert(writeFile(directory.resolve("in.an2"), Format.AN2, SLAP), output);

    FingerRepresentation slap = PrintReader.standard().prints(output).get(0).representation();
    assertThat(slap.segments()).containsExactly(INDEX, MIDDLE);
    assertThat(slap.amputations()).isEqualTo(AMPUTATIONS);
    assertThat(slap.qualityAlgorithm()).isEqualTo(ALGORITHM);
    assertThat(slap.fingerQuality()).isEmpty();
  }

  @Test
  void conversionToAnotherFormatReportsTheLostFields() throws IOException {
    Path input = writeFile(directory.resolve("in.an2"), Format.AN2, SLAP);

    assertThat(convert(input, directory.resolve("out.png")).toString())
        .contains("finger segments", "amputation codes", "quality algorithm");
  }

  @Test
  void segmentIsClippedToTheImageOrOmitted() throws IOException {
    List<FingerSegment> segments =
        List.of(
            new FingerSegment(2, createPolygon(10, 20, 30, 40, 10, 60, -10, 40), OptionalInt.of(9)),
            new FingerSegment(3, createPolygon(210, 0, 250, 0, 250, 50), OptionalInt.of(1)));

    Path file = writeFile(directory.resolve("7.an2"), Format.AN2, SLAP.withSegments(segments));

    assertThat(readFields(file, 21)).containsExactly("2,0,30,20,60");
    assertThat(readFields(file, 24)).containsExactly("2,9,0103,1");
    assertThat(readFields(file, 25)).containsExactly("2,5,10,20,30,40,10,60,0,50,0,30");
  }

  @Test
  void segmentsAreScaledWithAResampledImage() throws IOException {
    Path file =
        writeFile(
            directory.resolve("7.an2"), Format.AN2, SLAP.with(createRidgeImage(200, 100, 1000)));

    assertThat(readViews(file).get(0).segments().get(0).vertices())
        .isEqualTo(createPolygon(10, 5, 30, 10, 25, 40, 5, 35));
  }

  @Test
  void boxIsReadWhereThePolygonIsAbsentOrMalformed() throws IOException {
    String slap =
        createRecord(
            14,
            "002:01|003:0|006:100|007:120|011:NONE|013:15|018:6,SR;x;11,XX"
                + "|021:1,-5,40,10,90;6,1,2;12,1,2,3,4|024:1,254,0101,57;1,70,0101,57|025:1,4,0,0;6",
            PIXELS);

    FingerView view = readViews(writeTransaction(directory, createTransaction(slap))).get(0);

    assertThat(view.segments())
        .containsExactly(
            new FingerSegment(
                1, createPolygon(-5, 10, 40, 10, 40, 90, -5, 90), OptionalInt.of(70)));
    assertThat(view.qualityAlgorithm()).isEqualTo(new QualityAlgorithm(0x0101, 57, ""));
    assertThat(view.amputations()).isEmpty();
  }

  /** Fingers 7 and 8 are absent, and the transaction's only print has {@code position}. */
  @ParameterizedTest
  @CsvSource({"2, 2 7 8, '7,XX 8,UP'", "13, 13 14, '7,XX;8,UP'", "14, 14, '7,XX;8,UP'"})
  void fingerThatNoRecordIncludesGetsAPlaceholder(
      int position, String expectedPositions, String expectedCodes) throws IOException {
    FingerRepresentation print = createFinger(position).withAmputations(Map.of(7, XX, 8, UP));
    Path file = directory.resolve("7.an2");
    Files.write(file, Format.AN2.encode(List.of(print), Compression.of(Compression.Codec.WSQ)));

    assertThat(readFields(file, 13)).containsExactly(expectedPositions.split(" "));
    assertThat(readFields(file, 18)).containsExactly(expectedCodes.split(" "));
    assertThat(readViews(file))
        .singleElement()
        .satisfies(view -> assertThat(view.amputations()).isEqualTo(print.amputations()));
  }

  @Test
  void recordWithoutAnImageSurvivesConversion() throws IOException {
    String amputated = createRecord(14, "002:02|003:1|013:3|018:3,UP", "");
    Path output = directory.resolve("out.an2");

    convert(writeTransaction(directory, createTransaction(createType14(2), amputated)), output);

    assertThat(readFields(output, 18)).containsExactly("3,UP");
    assertThat(readViews(output)).extracting(FingerView::position).containsExactly(2);
  }

  @Test
  void amputationsStayWithTheirSubject() throws IOException {
    Path file =
        writeFile(
            directory.resolve("both.an2"),
            Format.AN2,
            createFinger(2).withSubject("a").withAmputations(Map.of(3, XX)),
            createFinger(3).withSubject("b"));

    assertThat(readViews(file))
        .extracting(FingerView::amputations)
        .containsExactly(Map.of(3, XX), Map.of());
  }

  @Test
  void amputationInTheSampleOfNistIsRead() throws IOException {
    Path sample = SharedTestFiles.requireFile("formats/containers/type-14-amp-nqm-utf8.an2");

    assertThat(readViews(sample))
        .hasSize(3)
        .allSatisfy(view -> assertThat(view.amputations()).isEqualTo(Map.of(9, XX)));
  }

  /** A {@code score} of -1 is a failed attempt. */
  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 73})
  void qualityAlgorithmSurvivesConversionBetweenContainers(int score) throws IOException {
    FingerRepresentation finger = createFinger(2).withQualityAlgorithm(ALGORITHM);
    Path record = directory.resolve("in.fir");
    Files.write(
        record,
        Format.FIR.encode(
            List.of(score < 0 ? finger : finger.withFingerQuality(score), createFinger(3)),
            Compression.of(Compression.Codec.JP2)));
    Path transaction = directory.resolve("out.an2");

    convert(record, transaction);

    assertThat(readFields(transaction, 24)).containsExactly("2," + (score & 0xff) + ",0103,1");
    assertThat(readViews(transaction))
        .extracting(FingerView::qualityAlgorithm)
        .containsExactly(ALGORITHM, QualityAlgorithm.UNKNOWN);
    assertThat(readViews(transaction).get(0).image()).isEqualTo(finger.image());
  }

  @Test
  void valuesOutOfRangeAreRejected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SLAP.withAmputations(Map.of(13, XX)))
        .withMessageContaining("from 1 to 10");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new FingerSegment(2, createPolygon(0, 0, 1, 1), OptionalInt.empty()))
        .withMessageContaining("vertex count");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> QualityAlgorithm.named("a\035b"))
        .withMessageContaining("printable");
  }

  private static List<Point> createPolygon(int... coordinates) {
    return IntStream.range(0, coordinates.length / 2)
        .mapToObj(i -> new Point(coordinates[2 * i], coordinates[2 * i + 1]))
        .toList();
  }

  /** Returns each value of a Type-14 field, with semicolons and commas as separators. */
  private static List<String> readFields(Path file, int field) throws IOException {
    return Pattern.compile("\03514\\.0" + field + ":([^\035]*)")
        .matcher(Files.readString(file, ISO_8859_1))
        .results()
        .map(match -> match.group(1).replace('\036', ';').replace('\037', ','))
        .toList();
  }
}
