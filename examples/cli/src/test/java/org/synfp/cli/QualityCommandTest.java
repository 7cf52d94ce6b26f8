package org.synfp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class QualityCommandTest {
  private static final GreyImage PRINT =
      Population.of(Recipe.preset("optical")).impressions().findFirst().orElseThrow().image();
  private static final int EXPECTED_SCORE =
      (int) Plugins.find(QualityScorer.class, ScorerOptions.DEFAULT_SCORER).score(PRINT);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final StringWriter err = new StringWriter();

  @TempDir Path directory;

  @Test
  void fileNamesAreEscapedInCsv() throws IOException {
    Images.write(PRINT, directory.resolve("=1+1.png"));
    Images.write(PRINT, directory.resolve("a,b.png"));
    Images.write(GreyImage.of(1, 1, new byte[1]), directory.resolve("dot.png"));
    assertThat(run("quality", directory.toString())).isZero();
    assertThat(out.toString(UTF_8).lines())
        .containsExactly(
            "file,score",
            "'=1+1.png," + EXPECTED_SCORE,
            "\"a,b.png\"," + EXPECTED_SCORE,
            "dot.png,");
    assertThat(err.toString()).contains("1 of 3 images cannot be scored");
  }

  @Test
  void reportsUnreadableFileAndScoresRemainingFiles() throws IOException {
    Files.writeString(directory.resolve("a.png"), "no image");
    Images.write(PRINT, directory.resolve("b.png"));
    assertThat(run("quality", directory.toString())).isOne();
    assertThat(out.toString(UTF_8).lines())
        .containsExactly("file,score", "a.png,", "b.png," + EXPECTED_SCORE);
    assertThat(err.toString()).hasLineCount(1).contains("a.png");
  }

  @Test
  void unknownScorerErrorListsKnownScorers() {
    assertThat(run("quality", directory.toString(), "--scorer", "nfiq")).isEqualTo(2);
    assertThat(out.size()).isZero();
    assertThat(err.toString()).hasLineCount(1).contains("nfiq2, nfiq2-estimate");
  }

  private int run(String... args) {
    PrintStream originalOut = System.out;
    System.setOut(new PrintStream(out));
    try {
      return Synfp.createCommandLine().setErr(new PrintWriter(err, true)).execute(args);
    } finally {
      System.setOut(originalOut);
    }
  }
}
