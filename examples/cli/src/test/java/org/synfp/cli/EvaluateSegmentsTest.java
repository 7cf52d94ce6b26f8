package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;

class EvaluateSegmentsTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path directory;

  @Test
  void segmentsAreScoredAndReported(@TempDir Path reportDirectory) throws IOException {
    Dataset.write(createRecipe("slap").withPpi(250), directory);
    assertThat(evaluateSegments("--report", reportDirectory.toString())).isZero();
    assertThat(out.toString()).containsPattern("Correct +100%.* 2 of 2");
    assertThat(reportDirectory.resolve("segment-errors.csv")).exists();
  }

  @Test
  void datasetWithoutSlapsIsRejectedInOneLine() throws IOException {
    Dataset.write(createRecipe("optical").withSize(64, 64), directory);
    assertThat(evaluateSegments()).isNotZero();
    assertThat(err.toString()).hasLineCount(1).contains("has no slaps");
  }

  @Test
  void matcherOptionsAreRejected() {
    assertThat(evaluateSegments("--templates")).isEqualTo(2);
    assertThat(err.toString()).contains("--templates cannot be used with --segments");
  }

  private static Recipe createRecipe(String preset) {
    return Recipe.preset(preset)
        .withGenerator("gabor")
        .withSubjects(1)
        .withFingers(List.of(FingerPosition.RIGHT_THUMB))
        .withImpressions(1);
  }

  private int evaluateSegments(String... options) {
    Stream<String> command =
        Stream.of(
            "evaluate",
            directory.toString(),
            "--segments",
            directory.resolve("segments.csv").toString());
    return Synfp.createCommandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }
}
