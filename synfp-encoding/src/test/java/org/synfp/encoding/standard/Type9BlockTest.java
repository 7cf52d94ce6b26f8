package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.encoding.TransactionFixtures.convert;
import static org.synfp.encoding.TransactionFixtures.createRecord;
import static org.synfp.encoding.TransactionFixtures.createTransaction;
import static org.synfp.encoding.TransactionFixtures.createType14;
import static org.synfp.encoding.TransactionFixtures.readViews;
import static org.synfp.encoding.TransactionFixtures.writeTransaction;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.TransactionFixtures;

class Type9BlockTest {
  private static final Template EXPECTED =
      Template.of(
          100,
          120,
          500,
          List.of(
              Minutia.of(25, 50, Math.toRadians(30), Minutia.Type.ENDING),
              Minutia.of(75, 100, Math.toRadians(200), Minutia.Type.BIFURCATION)));
  private static final String STANDARD = "010:2|012:001,01270355210,00,A;002,03810101020,00,B";
  private static final String INCITS =
      "128:100|129:120|130:1|131:500|132:500|136:2|137:001,25,50,15,1,100;002,75,100,100,2,100";
  private static final String EXTENDED = "300:508,609|302:2|331:127,254,30,E;381,508,200,B";
  private static final String EXTENDED_WITH_OFFSETS =
      "300:408,409,100,200,0,0-9,9-9,0|301:45,15|331:27,54,30,E,5,10;281,308,200,B";
  private static final String IAFIS = "014:02|015:2|023:001,01270254030,00,A;002,03810508200,00,B";
  private static final String VENDOR = "031:1|032:12,34;56,78";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {STANDARD, INCITS, EXTENDED, EXTENDED_WITH_OFFSETS, IAFIS})
  void everyBlockDecodesToSameMinutiae(String fields) throws IOException {
    Path file =
        writeTransaction(directory, createTransaction(createType9(fields), createType14(2)));

    Template template = readViews(file).get(0).requireTemplate();

    PrintFixtures.assertClose(template, EXPECTED, 0.01, 0.01);
    assertThat(template.minutiae())
        .map(Minutia::type)
        .containsExactly(Minutia.Type.ENDING, Minutia.Type.BIFURCATION);
  }

  @Test
  void extendedBlockWithoutImageTakesSizeFromRegionOfInterest() throws IOException {
    Path file = writeTransaction(directory, createTransaction(createType9(EXTENDED_WITH_OFFSETS)));

    PrintFixtures.assertClose(readViews(file).get(0).requireTemplate(), EXPECTED, 0.01, 0.01);
  }

  @Test
  void compressedImageOverridesIncorrectSizeAndCompressionFields() throws IOException {
    String png = new String(Format.PNG.encode(TransactionFixtures.IMAGE), ISO_8859_1);
    String image = createRecord(14, "002:01|006:120|007:100|008:1|009:500|011:NONE|013:2", png);

    FingerView view =
        readViews(writeTransaction(directory, createTransaction(createType9(STANDARD), image)))
            .get(0);

    assertThat(view.image()).hasValue(TransactionFixtures.IMAGE);
    PrintFixtures.assertClose(view.requireTemplate(), EXPECTED, 0.01, 0.01);
  }

  @Test
  void conversionPreservesMultipleType9RecordsOfOneImage() throws IOException {
    String transaction =
        createTransaction(createType9(IAFIS), createType9(STANDARD), createType14(2));
    Path output = directory.resolve("out.an2");

    convert(writeTransaction(directory, transaction), output);

    List<FingerView> views = readViews(output);
    assertThat(views).map(view -> view.image().isPresent()).containsExactly(true, false);
    views.forEach(view -> PrintFixtures.assertClose(view.requireTemplate(), EXPECTED, 0.01, 0.01));
  }

  @ParameterizedTest
  @ValueSource(strings = {VENDOR, "010:0|" + VENDOR, "300:508,609|" + VENDOR})
  void vendorBlockFailsAConversionOfMinutiaeButNotOfImages(String fields) throws IOException {
    Path file =
        writeTransaction(directory, createTransaction(createType9(fields), createType14(2)));

    for (String output : List.of("out.an2", "out.json")) {
      assertThat(convert(file, directory.resolve(output)))
          .anyMatch(message -> message.matches("failed: .*card.an2: field 9.031 .*vendor.*"));
    }
    convert(file, directory.resolve("out.png"));
    assertThat(Images.read(directory.resolve("out.png"))).isEqualTo(TransactionFixtures.IMAGE);
  }

  private static String createType9(String fields) {
    return createRecord(9, "002:01|003:3|" + fields, "");
  }
}
