package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;
import static org.synfp.core.FingerPosition.RIGHT_LITTLE;
import static org.synfp.core.FingerPosition.RIGHT_MIDDLE;
import static org.synfp.core.FingerPosition.RIGHT_RING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.SegmentBox;
import org.synfp.core.Slap;
import org.synfp.core.SlapPosition;
import org.synfp.core.SlapSegment;
import org.synfp.core.dataset.Dataset;
import org.synfp.eval.metrics.SegmentationMetrics;

class SegmentationResultTest {
  private static final String HEADER = "file,position,x1,y1,x2,y2,x3,y3,x4,y4\n";
  private static final Recipe RECIPE =
      Recipe.preset("slap")
          .withGenerator("gabor")
          .withSubjects(1)
          .withFingers(List.of(RIGHT_INDEX))
          .withImpressions(1)
          .withPpi(250);
  private static final Slap SLAP =
      Population.of(RECIPE).subject(1).slap(SlapPosition.RIGHT_FOUR, 1);

  @TempDir static Path datasetDirectory;
  @TempDir Path directory;

  @BeforeAll
  static void writeDataset() throws IOException {
    Dataset.write(RECIPE, datasetDirectory);
  }

  @Test
  void datasetsOwnSegmentsAreCorrect() throws IOException {
    SegmentationResult result =
        SegmentationResult.score(
            Dataset.open(datasetDirectory), datasetDirectory.resolve("segments.csv"));
    assertThat(result.overall().correct().count()).isEqualTo(4);
    assertThat(result.correctSlaps().value()).isEqualTo(1);
    assertThat(result.byFinger())
        .containsOnlyKeys(RIGHT_INDEX, RIGHT_MIDDLE, RIGHT_RING, RIGHT_LITTLE);
  }

  @Test
  void reportCountsMissedExtraAndMislabelledFingers() throws IOException {
    List<SlapSegment> segments = SLAP.segments();
    SegmentationResult result =
        scoreText(
            HEADER
                + formatRow(2, segments.get(0).box())
                + formatRow(3, segments.get(2).box())
                + "1_13_1,4,,,,,,,,\n1_13_1,5,0,0,0,0,0,0,0,0\n"
                + formatRow(7, segments.get(1).box()));
    assertThat(result.overall())
        .returns(0.25, metrics -> metrics.correct().value())
        .returns(2L, SegmentationMetrics::missedCount)
        .returns(1L, SegmentationMetrics::extraCount)
        .returns(1L, SegmentationMetrics::sequenceErrorCount);
    assertThat(result.correctSlaps(SlapPosition.RIGHT_FOUR).value()).isZero();

    Path reportDirectory = directory.resolve("report");
    result.write(reportDirectory);
    result.write(reportDirectory);
    assertThat(reportDirectory.resolve("segment-errors.csv"))
        .content()
        .contains(
            "1_13_1,2,correct,0.0,0.0,0.0,0.0", "3,sequence-error,", "4,missed,,,,", "7,extra,");
    assertThat(reportDirectory.resolve("report.json")).content().contains("\"missed\": 2");
  }

  @Test
  void axisAlignedBoxesAreScoredAgainstAxisAlignedTruth() throws IOException {
    assertThat(SLAP.segments()).anyMatch(segment -> !segment.box().equals(segment.bounds()));
    scoreText(
            SLAP.segments().stream()
                .map(segment -> formatRow(segment.position().code(), segment.bounds()))
                .collect(Collectors.joining("", HEADER, "")))
        .write(directory.resolve("report"));
    assertThat(Files.readAllLines(directory.resolve("report/segment-errors.csv")))
        .filteredOn(line -> line.endsWith("correct,0.0,0.0,0.0,0.0"))
        .hasSize(4);
  }

  @Test
  void segmenterReceivesEachGeneratedSlap() {
    SegmentationResult result =
        SegmentationResult.score(
            Population.of(RECIPE),
            (image, position) -> {
              assertThat(image).isEqualTo(SLAP.image());
              return Map.of(position.fingers().get(0), SLAP.segments().get(0).box());
            });
    assertThat(result.overall().correct().count()).isEqualTo(1);
    assertThat(result.overall().missedCount()).isEqualTo(3);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                SegmentationResult.score(
                    Population.of(Recipe.preset("easy")), (image, position) -> Map.of()))
        .withMessageContaining("no slap profile");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|contains no boxes",
        "9_13_1.png,2,0,0,9,0,0,9,9,9|line 2: the dataset has no slap",
        "1_13_1,13,0,0,9,0,0,9,9,9|line 2: position must be",
        "1_13_1,2,0,0,9,0,0,9,9|line 2: no value for y4",
        "1_13_1,2,0,0,9,0,0,9,9,9,5|line 2: has 11 cells",
        "1_13_1,2,left,0,9,0,0,9,9,9|line 2: x1 must be a number",
        "1_13_1,2,1e999,0,9,0,0,9,9,9|line 2: x1 is 1e999",
        "1_13_1,2,0.1,0.1,0.3,0.1,0.1,0.4,0.3,0.4|line 2: the box is smaller than 2 pixels",
        "1_13_1,2,0,0,9,0,0,9,9,9;1_13_1,2,0,0,8,0,0,9,8,9|line 3: slap 1_13_1 already has"
      })
  void invalidFileIsRejectedWithItsCause(String rows, String expectedMessage) {
    assertThatIOException()
        .isThrownBy(() -> scoreText(HEADER + rows.replace(';', '\n')))
        .withMessageContaining(expectedMessage);
  }

  private SegmentationResult scoreText(String text) throws IOException {
    return SegmentationResult.score(
        Dataset.open(datasetDirectory), Files.writeString(directory.resolve("boxes.csv"), text));
  }

  private static String formatRow(int position, SegmentBox box) {
    return box.corners().stream()
        .map(corner -> corner.x() + "," + corner.y())
        .collect(Collectors.joining(",", "1_13_1.png," + position + ",", "\n"));
  }
}
