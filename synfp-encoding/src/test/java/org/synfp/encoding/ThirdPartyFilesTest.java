package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.FmrDecoder;
import org.synfp.encoding.standard.QuantizedMinutia;
import org.synfp.encoding.standard.XytCodec;
import org.synfp.encoding.support.Json;

class ThirdPartyFilesTest {
  private static final PrintReader READER = PrintReader.standard().withNotices(notice -> {});

  @ParameterizedTest
  @CsvSource({
    "iso19794p2v2005, 256",
    "iso19794p2v2011, 256",
    "ansi378v2009, 180",
    "ansi378v2009am1, 180"
  })
  void standardExampleDecodesToPublishedValues(String name, int angleStepCount) throws IOException {
    assertMatchesPublishedValues(
        name, Files.readAllBytes(getTemplatePath(name + "-sample.dat")), angleStepCount);
  }

  @Test
  void errorMessagesIdentifyKnownErrata() throws IOException {
    Path example = getTemplatePath("ansi378v2004-sample.dat");
    assertThatIOException()
        .isThrownBy(() -> READER.prints(example))
        .withMessageContainingAll("'020' for ' 20'", "erratum");
    byte[] corrected = Files.readAllBytes(example);
    corrected[4] = ' ';
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Templates.fromIso(corrected))
        .withMessageContaining("an angle of 213");

    Path draftStandardFile = getTemplatePath("fmr.ansi2007");
    assertThatIOException()
        .isThrownBy(() -> READER.prints(draftStandardFile))
        .withMessageContaining("2007 draft");
  }

  @ParameterizedTest
  @ValueSource(strings = {"101_1", "101_2", "102_1"})
  void mindtctMinXytAndM1OutputsAgree(String name) throws IOException {
    PrintReader readerWithSize = READER.withSize(388, 374);
    Template minTemplate = READER.template(getTemplatePath("mindtct-" + name + ".min"));
    Path xyt = getTemplatePath("mindtct-" + name + ".xyt");
    Path m1 = getTemplatePath("mindtct-m1-" + name + ".xyt");

    PrintFixtures.assertClose(readerWithSize.template(xyt), minTemplate, 0, 0.51);
    PrintFixtures.assertClose(
        readerWithSize.withXyt(Format.XYT_M1).template(m1), minTemplate, 0, 1.51);
    assertThat(XytCodec.DEFAULT.encode(readerWithSize.prints(xyt).get(0).readView(false, true)))
        .isEqualTo(Files.readString(xyt));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          templates/fmr.ansi2004 | 2:512x512/22 3:512x512/28 7:512x512/27
          templates/fmr.iso2005 | 2:512x512/22 7:512x512/27
          templates/fingerjet-a001_03p.ist | 0:364x536/68
          templates/secugen-101_1.iso | 0:300x400/25
          templates/secugen-101_2.iso | 0:300x400/16
          templates/secugen-102_1.iso | 0:300x400/45
          containers/annexc.fir | 7:375x625
          containers/twofingers.fir | 7:250x250 8:250x250
          containers/type-14-amp-nqm-utf8.an2 | 13:1572x1000 14:1608x1000 15:804x1000
          containers/type-4-14-slaps.an2 | 13:1572x1000 14:1608x1000 15:804x1000
          images/a001_03p.pgm | 0:364x536
          images/blank.pgm | 0:500x500
          images/rgb.jpeg | 0:388x374
          """)
  void decodesExpectedPositionsSizesAndMinutiaCounts(String file, String expected)
      throws IOException {
    List<String> actual = new ArrayList<>();
    for (StoredPrint print : READER.prints(SharedTestFiles.requireFile("formats/" + file))) {
      FingerView view = print.readView(true, true);
      actual.add(
          view.position()
              + view.image().map(image -> ":" + image.width() + "x" + image.height()).orElse("")
              + view.template()
                  .map(t -> ":" + t.width() + "x" + t.height() + "/" + t.minutiae().size())
                  .orElse(""));
    }
    assertThat(String.join(" ", actual)).isEqualTo(expected);
  }

  @Test
  void pgmDecodesExactlyAndJpegApproximately() throws IOException {
    Path pgm = SharedTestFiles.requireFile("formats/images/a001_03p.pgm");
    byte[] bytes = Files.readAllBytes(pgm);
    assertThat(READER.image(pgm).pixels()).isEqualTo(Arrays.copyOfRange(bytes, 15, bytes.length));

    GreyImage jpeg = READER.image(SharedTestFiles.requireFile("formats/images/rgb.jpeg"));
    assertThat(
            PrintFixtures.computePsnr(
                jpeg, READER.image(SharedTestFiles.requireFile("formats/images/rgb.bmp"))))
        .isGreaterThan(35);
  }

  @Test
  void type9WithoutImagePreservesGeometry() throws IOException {
    List<Minutia> minutiae =
        READER.template(SharedTestFiles.requireFile("formats/containers/type9.an2k")).minutiae();
    // The first two minutiae are at (1.32, 7.15) and (2.28, 9.18) mm, and the first has a theta of
    // 248.
    assertThat(minutiae).hasSize(28);
    assertThat(minutiae.get(0).x()).isCloseTo(1.32 / 25.4 * 500, within(1e-6));
    assertThat(minutiae.get(0).y() - minutiae.get(1).y()).isCloseTo(40, within(0.1));
    assertThat(Math.toDegrees(minutiae.get(0).direction())).isCloseTo(68, within(1e-6));
    assertThat(minutiae.get(2).type()).isEqualTo(Minutia.Type.BIFURCATION);
  }

  private static void assertMatchesPublishedValues(String name, byte[] record, int angleStepCount)
      throws IOException {
    List<Json> fingers =
        Json.read(getTemplatePath(name + "-sample.json")).get("fingerprints").asList();
    assertThat(FmrDecoder.decode(record))
        .zipSatisfy(
            fingers,
            (view, finger) -> {
              boolean isLeftIndex = finger.get("position").asText().equals("LEFT_INDEX");
              assertThat(view.position()).isEqualTo(isLeftIndex ? 7 : 2);
              assertThat(QuantizedMinutia.of(view, angleStepCount))
                  .isEqualTo(
                      finger.get("minutiae").asList().stream()
                          .map(ThirdPartyFilesTest::parsePublishedMinutia)
                          .toList());
            });
  }

  private static QuantizedMinutia parsePublishedMinutia(Json minutia) {
    return new QuantizedMinutia(
        (int) minutia.get("positionX").asDouble(),
        (int) minutia.get("positionY").asDouble(),
        (int) minutia.get("angle").asDouble(),
        Minutia.Type.valueOf(minutia.get("type").asText().replace("EITHER", "OTHER")),
        (int) Math.min(100, minutia.get("quality").asDouble()));
  }

  private static Path getTemplatePath(String name) {
    return SharedTestFiles.requireFile("formats/templates/" + name);
  }
}
