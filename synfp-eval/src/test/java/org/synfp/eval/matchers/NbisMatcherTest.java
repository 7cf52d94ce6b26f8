package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.process.ExternalProgram;

/**
 * The fixtures are the output of NBIS 5.0.0 for two generated prints: mindtct's {@code .xyt} files,
 * and bozorth3's scores of the first against both.
 */
@DisabledOnOs(OS.WINDOWS)
class NbisMatcherTest {
  private static final Path RESOURCE_DIRECTORY = Path.of("src/test/resources/org/synfp/eval");
  private static final Path FIXTURE_DIRECTORY =
      RESOURCE_DIRECTORY.resolve("matchers").toAbsolutePath();

  /**
   * Returns each candidate's text as its score, and fails or hangs if one contains "bad" or "hang".
   */
  private static final String ECHO_SCRIPT =
      "files=$(cat gallery.lis); grep -q hang $files && sleep 60;"
          + " grep -q bad $files && { echo 'cannot load' >&2; exit 1; }; cat $files";

  @TempDir Path directory;

  @Test
  void readsRecordedOutputAndDeletesTemporaryFiles() throws IOException {
    NbisMatcher nbis =
        createStubMatcher(
            "pwd > '%1$s/places'; cp \"$1\" '%1$s/given.png'; cp '%2$s/0.xyt' \"$2.xyt\""
                .formatted(directory, FIXTURE_DIRECTORY),
            "pwd >> '%1$s/places'; echo \"$*\" > '%1$s/arguments'; cp 1.xyt '%1$s'; cat '%2$s/bozorth3.txt'"
                .formatted(directory, FIXTURE_DIRECTORY));
    String probe = nbis.enrol(readImage(0));
    assertThat(probe).isEqualTo(readXyt(0));
    assertThat(Images.read(directory.resolve("given.png"))).isEqualTo(readImage(0));

    assertThat(MatcherFixtures.computeScores(nbis, probe, List.of(probe, readXyt(1))))
        .isEqualTo(readRecordedScores());
    assertThat(directory.resolve("arguments")).hasContent("-p probe.xyt -G gallery.lis");
    assertThat(directory.resolve("1.xyt")).hasContent(readXyt(1));
    assertThat(Files.readAllLines(directory.resolve("places")))
        .hasSize(2)
        .noneMatch(workingDirectory -> Files.exists(Path.of(workingDirectory)));
  }

  @Test
  void realProgramsGiveTheRecordedOutput() throws IOException {
    assumeTrue(ExternalProgram.isInstalled("mindtct") && ExternalProgram.isInstalled("bozorth3"));
    NbisMatcher nbis = new NbisMatcher().with(Options.NONE);
    List<String> templates = List.of(nbis.enrol(readImage(0)), nbis.enrol(readImage(1)));
    assertThat(templates).containsExactly(readXyt(0), readXyt(1));
    assertThat(MatcherFixtures.computeScores(nbis, templates.get(0), templates))
        .isEqualTo(readRecordedScores());
    MatcherFixtures.assertSeparatesMatedFromNonMated(nbis);
  }

  @Test
  void extractorReadsTypesFromMinFile() throws IOException {
    String script =
        """
        printf 'Image (w,h) 40 50\\n\\n1 Minutiae Detected\\n\\n' > print.min
        echo '   0 :   12,   30 :  8 :  0.900 :BIF : APP :  1 ' >> print.min
        """;
    Options options =
        Options.NONE.with("mindtct", MatcherFixtures.writeScript(directory, script).toString());

    assertThat(new NbisExtractor().with(options).extract(readImage(0)).minutiae())
        .map(Minutia::x, Minutia::y, Minutia::type)
        .containsExactly(tuple(12.0, 30.0, Minutia.Type.BIFURCATION));
  }

  @Test
  void templateKeepsTheQualitiesOfMindtct() throws IOException {
    Template template =
        PrintReader.standard().withSize(1000, 1000).template(FIXTURE_DIRECTORY.resolve("0.xyt"));
    assertThat(new NbisMatcher().enrol(template)).isEqualTo(readXyt(0));
  }

  @Test
  void strayLineDoesNotShiftScores() throws IOException {
    NbisMatcher nbis =
        createStubMatcher("", "grep -q 2 $(cat gallery.lis) && echo 99; " + ECHO_SCRIPT);
    List<Double> scores = new ArrayList<>();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nbis.compareAll("", List.of("1\n", "2\n", "3\n"), scores::add));
    assertThat(scores).containsExactly(1.0);
  }

  @Test
  void startsOnceForEachBatch() throws IOException {
    NbisMatcher nbis =
        createStubMatcher("", "echo >> '" + directory.resolve("starts") + "'; " + ECHO_SCRIPT);
    assertThat(MatcherFixtures.computeScores(nbis, "", Collections.nCopies(300, "7\n")))
        .hasSize(300)
        .containsOnly(7.0);
    assertThat(Files.readAllLines(directory.resolve("starts"))).hasSize(2);
  }

  @Test
  void failedBatchKeepsScoresBeforeFailingPair() throws IOException {
    List<Double> scores = new ArrayList<>();
    NbisMatcher nbis = createStubMatcher("", ECHO_SCRIPT);
    assertThatIllegalStateException()
        .isThrownBy(() -> nbis.compareAll("", List.of("1\n", "2\n", "bad", "4\n"), scores::add))
        .withMessage("bozorth3 exited with 1: cannot load");
    assertThat(scores).containsExactly(1.0, 2.0);
  }

  @Test
  void hungProcessIsKilledAtTimeout() throws IOException {
    NbisMatcher nbis =
        new NbisMatcher().with(createStubOptions("", ECHO_SCRIPT).with("timeout", 0.2));
    assertThatIllegalStateException()
        .isThrownBy(() -> nbis.compare("", "hang"))
        .withMessageContaining("timeout");
  }

  @Test
  void enrolRejectsTooFewMinutiae() throws IOException {
    NbisMatcher nbis =
        createStubMatcher("head -9 '" + FIXTURE_DIRECTORY + "/0.xyt' > \"$2.xyt\"", "");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nbis.enrol(readImage(0)))
        .withMessage("fewer than 10 minutiae");
  }

  @Test
  void missingProgramErrorIncludesInstallationHint() throws IOException {
    Options options =
        createStubOptions("", "").with("bozorth3", directory.resolve("absent").toString());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new NbisMatcher().with(options))
        .withMessageContainingAll("absent", "lessandro/nbis", "bozorth3=FILE");
  }

  private NbisMatcher createStubMatcher(String mindtct, String bozorth3) throws IOException {
    return new NbisMatcher().with(createStubOptions(mindtct, bozorth3));
  }

  private Options createStubOptions(String mindtct, String bozorth3) throws IOException {
    return Options.NONE
        .with("mindtct", MatcherFixtures.writeScript(directory, mindtct).toString())
        .with("bozorth3", MatcherFixtures.writeScript(directory, bozorth3).toString());
  }

  private static GreyImage readImage(int index) throws IOException {
    return Images.read(RESOURCE_DIRECTORY.resolve("quality/" + index + ".png"));
  }

  private static String readXyt(int index) throws IOException {
    return Files.readString(FIXTURE_DIRECTORY.resolve(index + ".xyt"));
  }

  private static List<Double> readRecordedScores() throws IOException {
    return Files.readAllLines(FIXTURE_DIRECTORY.resolve("bozorth3.txt")).stream()
        .map(Double::valueOf)
        .toList();
  }
}
