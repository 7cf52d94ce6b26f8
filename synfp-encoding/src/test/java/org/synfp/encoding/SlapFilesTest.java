package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.synfp.encoding.PrintFixtures.createRidgeImage;
import static org.synfp.encoding.PrintFixtures.createTemplate;
import static org.synfp.encoding.PrintFixtures.writeFile;
import static org.synfp.encoding.TransactionFixtures.convert;
import static org.synfp.encoding.TransactionFixtures.readViews;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.encoding.standard.FingerView;

class SlapFilesTest {
  private static final int MINUTIAE_PER_FINGER = 70;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "AN2, 13, 13", "FIR, 14, 14", "JSON, 15, 15", "ISO_2011, 13, 13", "ISO_2011, 15, 15",
    "ISO_2011, 40, 40", "ISO_2011, 11, 0", "ISO_2005, 13, 0", "ANSI_2004, 14, 0", "ANSI_2009, 15, 0"
  })
  void positionIsStoredIfTheFormatDefinesIt(Format format, int position, int expectedPosition)
      throws IOException {
    Path input =
        writeFile(directory.resolve("in.an2"), Format.AN2, PrintFixtures.createFinger(position));
    Path output = directory.resolve("out." + format.extension());

    List<String> notices = convert(input, output);

    assertThat(readViews(output).get(0).position()).isEqualTo(expectedPosition);
    assertThat(notices.toString().contains("finger position")).isEqualTo(expectedPosition == 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void slapJoinsTheTransactionOfItsSubjectWithAllMinutiae(int fingerCount) throws IOException {
    writeSlap("7_13_1", fingerCount);
    writeFile(directory.resolve("in/7_2_1.png"), Format.PNG, PrintFixtures.createFinger(2));

    convertDirectory(Format.AN2);

    List<FingerView> views = readViews(directory.resolve("out/7_1.an2"));
    assertThat(views).extracting(FingerView::position).containsExactly(2, 13);
    assertThat(views.get(1).type2Record()).isEqualTo(views.get(0).type2Record());
    assertThat(views.get(1).requireTemplate().minutiae())
        .hasSize(fingerCount * MINUTIAE_PER_FINGER);
  }

  @Test
  void minutiaeRecordKeepsOneViewForEachFinger() throws IOException {
    writeSlap("7_13_1", 4);

    convertDirectory(Format.ANSI_2004);

    assertThat(readViews(directory.resolve("out/7_13_1.ansi")))
        .extracting(FingerView::position)
        .containsExactly(2, 3, 4, 5);
  }

  @Test
  void viewsOfAFileThatIsNotNamedAsASlapAreNotMerged() throws IOException {
    writeSlap("7_2_1", 4);

    assertThatIOException()
        .isThrownBy(() -> PrintReader.standard().template(directory.resolve("in/7_2_1.iso")))
        .withMessageContaining("contains 4 prints");
  }

  private void writeSlap(String name, int fingerCount) throws IOException {
    writeFile(
        directory.resolve("in/" + name + ".png"),
        Format.PNG,
        FingerRepresentation.of(createRidgeImage(200, 100, 500)));
    writeFile(
        directory.resolve("in/" + name + ".iso"),
        Format.ISO_2005,
        IntStream.range(2, 2 + fingerCount)
            .mapToObj(
                finger ->
                    FingerRepresentation.of(
                            createTemplate(finger, MINUTIAE_PER_FINGER, 200, 100, 500))
                        .withPosition(finger))
            .toArray(FingerRepresentation[]::new));
  }

  private void convertDirectory(Format format) throws IOException {
    Conversion.Result result =
        Conversion.of(PrintReader.standard().withNotices(notice -> {}))
            .to(List.of(format))
            .run(directory.resolve("in"), directory.resolve("out"), ProgressListener.NONE);
    assertThat(result.failures()).isEmpty();
  }
}
