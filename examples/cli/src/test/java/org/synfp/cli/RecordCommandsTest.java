package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Plugins;
import org.synfp.api.Point;
import org.synfp.api.QualityScorer;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.record.QualityAlgorithm;

/** Transactions and MOSIP profiles with quality scores. */
class RecordCommandsTest {
  private static final String SCORER = "nfiq2-estimate";
  private static final String ONE_SUBJECT = " --generator gabor --subjects 1 --impressions 1 ";

  @TempDir Path directory;

  /** The scorer gives no score for an image of 64x64 pixels. */
  @ParameterizedTest
  @CsvSource({
    "--format an2 --size 200x240, transactions/000/1_1.an2, true",
    "--layout mosip --size 200x240, Profile/1_1/Registration/Right_Index.iso, true",
    "--layout mosip --size 64x64, Profile/1_1/Registration/Right_Index.iso, false"
  })
  void recordHasTheScoreAndTheNameOfTheDefaultScorer(String options, String path, boolean hasScore)
      throws IOException {
    runCommand("generate @out --fingers 1" + ONE_SUBJECT + options);

    FingerRepresentation print = readPrint("out/" + path, 0);
    assertThat(print.qualityAlgorithm()).isEqualTo(QualityAlgorithm.named(SCORER));
    assertThat(print.fingerQuality())
        .isEqualTo(hasScore ? computeScore(print.image().orElseThrow()) : OptionalInt.empty());
    assertThat(directory.resolve("out/recipe.json")).content().contains("\"scorer\": \"" + SCORER);
  }

  @Test
  void scorerNoneWritesNoQualityAndUnknownScorerIsRejected() throws IOException {
    String options = " --fingers 1 --size 200x240 --format an2" + ONE_SUBJECT + "--scorer ";
    runCommand("generate @out" + options + "none");
    CommandResult unknown = CommandResult.of(directory, "generate @other" + options + "nfiq");

    assertThat(readPrint("out/transactions/000/1_1.an2", 0).fingerQuality()).isEmpty();
    assertThat(unknown.status()).isEqualTo(2);
    assertThat(unknown.err()).hasLineCount(1).contains("'nfiq'", SCORER);
    assertThat(directory.resolve("other")).doesNotExist();
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void tenprintRecordsFollowTheSegmentsOfTheSlap() throws IOException {
    String options = " --preset tenprint --fingers 1" + ONE_SUBJECT;
    runCommand("generate @cards" + options + "--format an2");
    runCommand("generate @mosip" + options + "--layout mosip");
    runCommand("convert @mosip @converted --format an2");

    assertThat(readPrint("cards/transactions/000/1_1.an2", 0).impressionType())
        .isEqualTo(ImpressionType.LIVE_SCAN_ROLLED);
    List<FingerSegment> stored = readPrint("cards/transactions/000/1_1.an2", 1).segments();
    assertThat(stored).extracting(FingerSegment::position).containsExactly(2, 3, 4, 5);
    assertThat(
            readPrint("converted/000/1_1.an2", 1).segments().stream().map(FingerSegment::vertices))
        .isEqualTo(stored.stream().map(FingerSegment::vertices).toList());
    List<SlapEntry.Segment> segments;
    try (Stream<SlapEntry> slaps = Dataset.open(directory.resolve("mosip")).slaps()) {
      segments = slaps.findFirst().orElseThrow().segments();
    }
    List<Point> corners = segments.get(1).corners();
    assertThat(stored.get(1).vertices())
        .containsExactly(corners.get(0), corners.get(1), corners.get(3), corners.get(2));
    FingerRepresentation index = readPrint("mosip/Profile/1_1/Registration/Right_Index.iso", 0);
    assertThat(index.impressionType()).isEqualTo(ImpressionType.LIVE_SCAN_PLAIN);
    assertThat(index.image()).contains(segments.get(0).image());
    assertThat(index.fingerQuality())
        .isEqualTo(stored.get(0).quality())
        .isEqualTo(computeScore(segments.get(0).image()));
    runCommand("verify @cards");
    runCommand("verify @mosip");
  }

  private void runCommand(String commandLine) {
    CommandResult result = CommandResult.of(directory, commandLine);
    assertThat(result.status()).as(result.err()).isZero();
  }

  private FingerRepresentation readPrint(String path, int index) throws IOException {
    List<StoredPrint> prints = PrintReader.standard().prints(directory.resolve(path));
    return prints.get(index).representation();
  }

  private static OptionalInt computeScore(GreyImage image) {
    return OptionalInt.of((int) Plugins.find(QualityScorer.class, SCORER).score(image));
  }
}
