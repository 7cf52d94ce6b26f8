package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.Images;
import org.synfp.eval.process.ExternalProgram;

@DisabledOnOs(OS.WINDOWS)
class Nfiq2ScorerTest {
  private static final List<GreyImage> IMAGES =
      Stream.concat(QualityFixtures.PRINTS.stream(), Stream.of(QualityFixtures.BLANK)).toList();

  /** A shell command that prints the same score for every listed file. */
  private static final String CONSTANT_SCORE_COMMAND = "sed 's/.*/\"&\",0,50,NA,0,0/' \"$3\"";

  private final QualityScorer scorer = Plugins.find(QualityScorer.class, "nfiq2");

  @TempDir Path directory;

  @Test
  void scorerParsesRecordedOutput() throws IOException {
    QualityScorer replayingScorer =
        createStubScorer(
            "echo \"$*\" > '%1$s/arguments'; pwd > '%1$s/working-directory'; cp 1.png '%1$s'; cat '%2$s'"
                .formatted(directory, QualityFixtures.DIRECTORY.resolve("scores.csv")));
    assertMatchesRecordedScores(replayingScorer.scoreAll(IMAGES), 0);
    assertThat(directory.resolve("arguments")).hasContent("-F -f images.txt");
    assertThat(Images.read(directory.resolve("1.png"))).isEqualTo(IMAGES.get(1));
    assertThat(Path.of(Files.readString(directory.resolve("working-directory")).strip()))
        .doesNotExist();
  }

  @Test
  void installedProgramReturnsRecordedScores() throws IOException {
    assumeTrue(ExternalProgram.isInstalled("nfiq2"));
    // Releases other than 2.3.0 may differ slightly.
    assertMatchesRecordedScores(scorer.scoreAll(IMAGES), 3);
  }

  @Test
  void programStartsOncePerBatch() throws IOException {
    QualityScorer countingScorer =
        createStubScorer(
            "echo >> '" + directory.resolve("starts") + "'; " + CONSTANT_SCORE_COMMAND);
    GreyImage singlePixel = QualityFixtures.createImage(1, 1, (x, y) -> 0);
    assertThat(countingScorer.scoreAll(List.of())).isEmpty();
    assertThat(countingScorer.scoreAll(Collections.nCopies(100, singlePixel)))
        .hasSize(100)
        .containsOnly(50);
    assertThat(Files.readAllLines(directory.resolve("starts"))).hasSize(2);
  }

  @Test
  void crashFailsOnlyAffectedImage() throws IOException {
    assertOnlySecondImageFails(createStubScorer(buildCommandForSecondImage("kill -KILL $$")));
  }

  @Test
  void timeoutFailsOnlyAffectedImage() throws IOException {
    assertOnlySecondImageFails(
        scorer.with(
            createScriptOptions(buildCommandForSecondImage("sleep 60")).with("timeout", 1)));
  }

  @Test
  void brokenInstallationIsReported() throws IOException {
    QualityScorer brokenScorer =
        createStubScorer("echo 'Unable to extract model information.' >&2; exit 1");
    assertThatIllegalStateException()
        .isThrownBy(() -> brokenScorer.scoreAll(IMAGES))
        .withMessage("nfiq2 exited with 1: Unable to extract model information.");
    QualityScorer unrelatedProgramScorer = createStubScorer("echo hello");
    assertThatIllegalStateException()
        .isThrownBy(() -> unrelatedProgramScorer.scoreAll(IMAGES))
        .withMessageContaining("no score");
  }

  @Test
  void missingProgramErrorIncludesInstallationHint() {
    Options options = Options.NONE.with("program", directory.resolve("nfiq2").toString());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scorer.with(options))
        .withMessageContainingAll("usnistgov/NFIQ2", "nfiq2-estimate");
  }

  private static void assertMatchesRecordedScores(double[] scores, double tolerance)
      throws IOException {
    assertThat(Arrays.copyOf(scores, 3))
        .containsExactly(QualityFixtures.readRecordedScores(), within(tolerance));
    assertThat(scores[3]).isNaN();
  }

  private static void assertOnlySecondImageFails(QualityScorer scorer) {
    assertThat(Arrays.toString(scorer.scoreAll(IMAGES))).isEqualTo("[50.0, NaN, 50.0, 50.0]");
  }

  private String buildCommandForSecondImage(String command) throws IOException {
    Path failingImage = Files.write(directory.resolve("bad.png"), Images.png(IMAGES.get(1)));
    return "for f in *.png; do cmp -s $f '%s' && %s; done; %s"
        .formatted(failingImage, command, CONSTANT_SCORE_COMMAND);
  }

  private QualityScorer createStubScorer(String commands) throws IOException {
    return scorer.with(createScriptOptions(commands));
  }

  private Options createScriptOptions(String commands) throws IOException {
    Path file = Files.createTempFile(directory, "nfiq2", "");
    Files.writeString(file, "#!/bin/sh\n" + commands + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return Options.NONE.with("program", file.toString());
  }
}
