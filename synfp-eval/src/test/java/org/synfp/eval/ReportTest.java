package org.synfp.eval;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.metrics.ErrorRateDifference.Verdict;
import org.synfp.eval.metrics.VerificationMetrics;

class ReportTest {
  private static final Evaluation NOISY_EVALUATION =
      Evaluation.of(() -> new StubMatcher(StubMatcher.createNoisyScores(2, 1)));

  @TempDir Path directory;

  @Test
  void writesMachineReadableScoreFiles() throws IOException {
    StubMatcher distanceMatcher =
        new StubMatcher(
            (a, b) ->
                a.finger() == 1 && b.finger() < 3 ? Double.NaN : a.finger() == b.finger() ? 1 : 4) {
          @Override
          public boolean higherIsBetter() {
            return false;
          }
        };
    Evaluation.of(distanceMatcher)
        .withProtocol(Protocol.FVC)
        .run(StubMatcher.createPrints(3, 2))
        .write(directory);
    assertThat(readLines("genuine.txt")).containsExactly("-6.0", "-1.0", "-1.0");
    assertThat(readLines("impostor.txt")).containsExactly("-4.0", "-4.0");
    assertThat(readLines("labelled.txt"))
        .containsExactly("1 -6.0", "-1 -4.0", "1 -1.0", "-1 -4.0", "1 -1.0");
    assertThat(readLines("scores.csv"))
        .startsWith("probe,candidate,mated,score", "1_1,1_2,1,", "1_1,2_1,0,", "1_1,3_1,0,4.0");
    JsonObject json =
        JsonParser.parseString(Files.readString(directory.resolve("report.json")))
            .getAsJsonObject();
    assertThat(json.get("eer").getAsDouble()).isEqualTo(1 / 3.0);
    assertThat(json.get("genuinePairs").getAsInt()).isEqualTo(3);
    assertThat(json.get("impostorPairs").getAsInt()).isEqualTo(3);
    JsonObject unsupported = json.getAsJsonArray("fnmrAtFmr").get(0).getAsJsonObject();
    assertThat(unsupported.get("fnmr").isJsonNull()).isTrue();
  }

  @Test
  void embedsOnlySyntheticImagesByDefault() throws IOException {
    Path dataset = directory.resolve("dataset");
    Recipe recipe =
        Recipe.preset("easy")
            .withGenerator("gabor")
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(2)
            .withSize(64, 64);
    Dataset.write(recipe, dataset);
    assertThat(countEmbeddedImages(NOISY_EVALUATION.run(Prints.of(recipe)))).isEqualTo(12);
    assertThat(countEmbeddedImages(NOISY_EVALUATION.run(Prints.open(dataset)))).isEqualTo(12);

    Path real = StubMatcher.writePrints(directory.resolve("real"), 2, 2);
    Report report = NOISY_EVALUATION.run(Prints.open(real));
    assertThat(countEmbeddedImages(report)).isZero();
    assertThat(countEmbeddedImages(report.withRealImages())).isEqualTo(12);

    // Each print is in three of the six pairs.
    Files.copy(
        real.resolve("1_1.png"),
        PrintReader.standard().images(dataset).get(0).file(),
        REPLACE_EXISTING);
    assertThat(countEmbeddedImages(NOISY_EVALUATION.run(Prints.open(dataset)))).isEqualTo(9);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void escapesNamesInHtmlCsvAndSummary() throws IOException {
    Path prints = directory.resolve("<i>prints");
    for (int impression = 1; impression <= 2; impression++) {
      StubMatcher.writePrint(prints, "<script>\"{{name}}_" + impression, 1, impression);
      StubMatcher.writePrint(prints, "=1+1, x_" + impression, 2, impression);
    }
    StubMatcher matcher =
        new StubMatcher(StubMatcher.PERFECT) {
          @Override
          public String name() {
            return "<b>\u001b[2J";
          }
        };
    Prints labelled =
        Prints.open(prints).withClasses(Map.of("<script>\"{{name}}", "<u>", "=1+1, x", "all"));
    Report report = Evaluation.of(matcher).withProtocol(Protocol.CLOSED_SET).run(labelled);
    Path outputDirectory = directory.resolve("out");
    report.write(outputDirectory);
    assertThat(outputDirectory.resolve("report.html"))
        .content()
        .doesNotContain("<script", "<b>", "<i>", "<u>", "http:", "https:")
        .contains("&lt;script&gt;&quot;{{name}}_1");
    assertThat(outputDirectory.resolve("scores.csv"))
        .content()
        .contains("\"'=1+1, x_2\"")
        .doesNotContain("\"=");
    assertThat(Files.readAllLines(outputDirectory.resolve("search-scores.txt")))
        .allMatch(line -> line.split(" ").length == 3);
    assertThat(report.summary()).doesNotContain("\u001b");
    Evaluation baselineEvaluation =
        Evaluation.of(matcher).withProtocol(Protocol.CLOSED_SET).withBaseline(outputDirectory);
    assertThat(baselineEvaluation.run(labelled).baseline().orElseThrow().verdict())
        .isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void doesNotOverwriteUserFile() throws IOException {
    Files.writeString(directory.resolve("scores.csv"), "mine");
    Report report = NOISY_EVALUATION.run(StubMatcher.createPrints(2, 2));
    assertThatIOException()
        .isThrownBy(() -> report.write(directory))
        .withMessageContaining("would be overwritten");
    assertThat(directory.resolve("scores.csv")).hasContent("mine");
  }

  @Test
  void baselineComparisonDistinguishesBetterWorseAndUndecided() throws IOException {
    Prints prints = StubMatcher.createPrints(25, 4);
    NOISY_EVALUATION.run(prints).write(directory);
    assertThat(compareWithBaseline(StubMatcher.createNoisyScores(4, 2), prints))
        .isEqualTo(Verdict.BETTER);
    assertThat(compareWithBaseline(StubMatcher.createNoisyScores(1, 2), prints))
        .isEqualTo(Verdict.WORSE);
    assertThat(compareWithBaseline(StubMatcher.createNoisyScores(2, 2), prints))
        .isEqualTo(Verdict.UNDECIDED);
    StubMatcher.ScoreFunction failsOnHighImpostorScores =
        (a, b) -> {
          double score = StubMatcher.createNoisyScores(2, 1).score(a, b);
          return a.finger() != b.finger() && score > 0 ? Double.NaN : score;
        };
    assertThat(compareWithBaseline(failsOnHighImpostorScores, prints)).isEqualTo(Verdict.UNDECIDED);

    assertThatIOException()
        .isThrownBy(() -> compareWithBaseline(StubMatcher.PERFECT, StubMatcher.createPrints(24, 4)))
        .withMessageContaining("must be the same");
    Path otherPrintsDirectory = StubMatcher.writePrints(directory.resolve("others"), 25, 4);
    StubMatcher.writePrint(otherPrintsDirectory, "3_1", 3, 9);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> compareWithBaseline(StubMatcher.PERFECT, Prints.open(otherPrintsDirectory)))
        .withMessageContaining("different prints with the same names");
  }

  @Test
  void exportsPairsAndImportsScores() throws IOException {
    Evaluation externalEvaluation =
        Evaluation.ofOutsideScores().withProtocol(Protocol.FVC).withThreshold(2.5);
    Prints prints = StubMatcher.createPrints(2, 2);
    Path csv = directory.resolve("pairs.csv");
    assertThat(externalEvaluation.exportPairs(prints, csv)).isEqualTo(3);
    assertThat(readLines("pairs.csv")).contains("1_1,1_2,1,,,", "1_1,2_1,0,,,");
    assertThatIOException()
        .isThrownBy(() -> externalEvaluation.importScores(prints, csv, true))
        .withMessageContaining("empty");

    String header = "\uFEFFProbe;Candidate;Score\r\n";
    Files.writeString(
        csv, header + "1_2;1_1;2,500\r\ndir/1_1.png;2_1;0,0\r\n2_1;2_2;nan\r\n1_2;2_2;7\r\n");
    VerificationMetrics metrics = externalEvaluation.importScores(prints, csv, true).overall();
    assertThat(metrics.atThreshold().orElseThrow().fnmr().value()).isEqualTo(0.5);
    assertThat(metrics.failedGenuine().count()).isOne();

    Map<String, String> expectedErrors =
        Map.of(
            "1_1;1_2;1\n",
            "no row for 2 of the protocol's 3 pairs",
            "1_1;9_9;1\n",
            "line 2: there is no print named '9_9'",
            "1_1;1_2;1,204\n1_1;2_1;38\n2_1;2_2;950\n",
            "line 2: the comma in '1,204' may separate",
            "1_1;1_2;high\n",
            "line 2: score must be a number",
            "1_1;1_2;1\n1_1;1_2;2\n",
            "line 3: 1_1 with 1_2 has two different scores");
    for (Map.Entry<String, String> expectedError : expectedErrors.entrySet()) {
      Files.writeString(csv, header + expectedError.getKey());
      assertThatIOException()
          .isThrownBy(() -> externalEvaluation.importScores(prints, csv, true))
          .withMessageContaining(expectedError.getValue());
    }
  }

  @Test
  void normalizesCaseWhitespaceAndUnicodeOfClassLabels() throws IOException {
    Prints prints =
        StubMatcher.createPrints(3, 2)
            .withClasses(Map.of("1", "Arqué", "2", "ARQUÉ ", "3", "arque\u0301"));

    assertThat(
            Evaluation.of(new StubMatcher(StubMatcher.createNoisyScores(3, 1)))
                .run(prints)
                .byClass())
        .containsOnlyKeys("Arqué");
  }

  private Verdict compareWithBaseline(StubMatcher.ScoreFunction scoreFunction, Prints prints)
      throws IOException {
    return Evaluation.of(new StubMatcher(scoreFunction))
        .withBaseline(directory)
        .run(prints)
        .baseline()
        .orElseThrow()
        .verdict();
  }

  private long countEmbeddedImages(Report report) throws IOException {
    report.write(directory.resolve("out"));
    String html = Files.readString(directory.resolve("out/report.html"));
    return Pattern.compile("<img class=\"print\"").matcher(html).results().count();
  }

  private List<String> readLines(String file) throws IOException {
    return Files.readAllLines(directory.resolve(file));
  }
}
