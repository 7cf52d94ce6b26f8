package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Templates;
import org.synfp.eval.analysis.PolarityCheck;

/** The checks of pairing, polarity and distractors, on inputs that must fail and must pass. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ScoreChecksTest {
  private static final Recipe RECIPE =
      Recipe.preset("easy")
          .withGenerator("gabor")
          .withSubjects(4)
          .withFingers(1)
          .withImpressions(3);
  private static final List<Template> TEMPLATES =
      Population.of(RECIPE).impressions().map(print -> print.truth().template()).toList();
  private static final Evaluation SOURCEAFIS = Evaluation.of("sourceafis").withThreads(1);

  @TempDir Path directory;

  @Test
  void rejectsTransposedNames() throws IOException {
    Prints prints = writeTemplates("set", (finger, impression) -> impression + "_" + finger);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SOURCEAFIS.run(prints))
        .withMessageContainingAll("contradict the pairing", "--mates");
  }

  @Test
  void rejectsFingerWithTwoNames() throws IOException {
    Prints prints = writeTemplates("set", (f, i) -> f == 2 && i == 1 ? "alias_1" : f + "_" + i);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SOURCEAFIS.run(prints))
        .withMessageContainingAll("are one finger", "'2'", "'alias'");
  }

  @Test
  void distinguishesFingerDirectoriesFromSubjectDirectories() throws IOException {
    Prints byFinger = writeTemplates("fingers", (f, i) -> f + "/" + i);
    assertThat(SOURCEAFIS.run(byFinger).overall().eer().orElseThrow().value()).isZero();
    Prints bySubject = writeTemplates("subjects", (f, i) -> i == 0 ? f / 2 + "/" + f % 2 : "");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SOURCEAFIS.run(bySubject))
        .withMessageContaining("a directory is not one finger");
  }

  @Test
  void checksImportedScoresAgainstPrints() throws IOException {
    Prints prints = writeTemplates("set", (f, i) -> f + "_" + i);
    Path oneFalseMatch = writeScores(prints, (a, b) -> a + b == 3 ? 500.0 : a.equals(b) ? 90 : 1);
    assertThat(importScores(prints, oneFalseMatch, true).overall().eer().orElseThrow().value())
        .isPositive();

    Prints transposed = writeTemplates("transposed", (f, i) -> i + "_" + f);
    Path constant = writeScores(transposed, (a, b) -> 1.0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importScores(transposed, constant, true))
        .withMessageContaining("contradict the pairing");
  }

  @Test
  void suggestsPolarityOptionForReversedScores() throws IOException {
    Prints prints = writeTemplates("set", (f, i) -> f + "_" + i);
    Path distances = writeScores(prints, (a, b) -> a.equals(b) ? 0.2 : 0.7);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importScores(prints, distances, true))
        .withMessageContaining("add --lower-is-better");
    assertThat(importScores(prints, distances, false).overall().eer().orElseThrow().value())
        .isZero();
    Path similarities = writeScores(prints, (a, b) -> a.equals(b) ? 90.0 : 10);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importScores(prints, similarities, false))
        .withMessageContaining("remove --lower-is-better");
  }

  @Test
  void rejectsReversedScoresWithTiesOrOfTinySet() throws IOException {
    Prints prints = writeTemplates("set", (f, i) -> f + "_" + i);
    Path binary = writeScores(prints, (a, b) -> a.equals(b) || a + b == 1 ? 0.0 : 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importScores(prints, binary, true))
        .withMessageContaining("add --lower-is-better");
    Prints tiny = writeTemplates("tiny", (f, i) -> f < 2 && i < 2 ? f + "_" + i : "");
    Path distances = writeScores(tiny, (a, b) -> (a.equals(b) ? 0.2 : 0.7) + 0.1 * a);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importScores(tiny, distances, true))
        .withMessageContaining("add --lower-is-better");
  }

  @Test
  void acceptsMatedScoresOfUnmatchableLatents() throws IOException {
    StubMatcher.ScoreFunction referencesOnly =
        (a, b) -> a.impression() + b.impression() == 2 ? (a.finger() + b.finger()) % 9 : 0;
    for (Protocol protocol : List.of(Protocol.ALL_PAIRS, Protocol.FVC, Protocol.CLOSED_SET)) {
      Evaluation evaluation = Evaluation.of(new StubMatcher(referencesOnly)).withProtocol(protocol);
      assertThat(
              evaluation.run(StubMatcher.createPrints(40, 2)).overall().eer().orElseThrow().value())
          .isGreaterThanOrEqualTo(0.5);
    }
  }

  @Test
  void rejectsSubjectsThatCountAsFingers() throws IOException {
    List<Template> templates =
        Population.of(RECIPE.withSubjects(12))
            .impressions()
            .map(print -> print.truth().template())
            .toList();
    Prints merged = writeTemplates("merged", templates, (f, i) -> f / 2 + "/" + f + "-" + i);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SOURCEAFIS.run(merged))
        .withMessageContainingAll("count as one finger", "--mates");

    Prints unrelated =
        writeTemplates("unrelated", templates, (f, i) -> i == 0 ? "S" + f / 6 + "_" + f % 6 : "");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SOURCEAFIS.run(unrelated))
        .withMessageContainingAll("count as one finger", "--mates");
  }

  @Test
  void rejectsReversedMatcherButNotWeakOne() throws IOException {
    Prints prints = StubMatcher.createPrints(20, 4);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Evaluation.of(new StubMatcher(StubMatcher.createNoisyScores(-1, 1))).run(prints))
        .withMessageContaining("higherIsBetter() must return false");
    for (StubMatcher.ScoreFunction scoreFunction :
        List.<StubMatcher.ScoreFunction>of(
            StubMatcher.createNoisyScores(0.3, 1),
            StubMatcher.createNoisyScores(0, 1),
            (a, b) -> 7)) {
      assertThat(
              Evaluation.of(new StubMatcher(scoreFunction))
                  .run(prints)
                  .overall()
                  .eer()
                  .orElseThrow()
                  .value())
          .isBetween(0.35, 0.6);
    }
  }

  @Test
  void acceptsRandomScoresAndUnmatchableLatents() {
    Random random = new Random(1);
    int rejectedCount = 0;
    for (int run = 0; run < 500; run++) {
      int matedCount = 1 + run % 25;
      double[] mated = random.doubles(matedCount).sorted().toArray();
      double[] nonMated = random.doubles(5L * matedCount).sorted().toArray();
      rejectedCount += PolarityCheck.isReversed(mated, nonMated) ? 1 : 0;
    }
    assertThat(rejectedCount).isLessThanOrEqualTo(1);
    double[] references =
        DoubleStream.iterate(-10, x -> x + 1).limit(100).map(x -> Math.max(0, x)).toArray();
    assertThat(PolarityCheck.isReversed(new double[100], references)).isFalse();
  }

  @Test
  void rejectsDistractorThatIsAnotherImpressionOfProbe() throws IOException {
    Prints prints = writeTemplates("set", (f, i) -> f < 3 && i < 2 ? f + "_" + i : "");
    Prints overlapping =
        writeTemplates("overlapping", (f, i) -> f > 1 && i == 2 ? "x" + f + "_1" : "");
    Prints disjoint = writeTemplates("disjoint", (f, i) -> f == 3 ? "0_" + i : "");
    Evaluation search = SOURCEAFIS.withProtocol(Protocol.CLOSED_SET);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.withDistractors(overlapping).run(prints))
        .withMessageContainingAll("the probes' own fingers", "distractor/x2_1");
    assertThat(search.withDistractors(disjoint).run(prints).overall().eer().orElseThrow().value())
        .isZero();
  }

  @Test
  void rejectsSubdirectoryOfDatasetWithSameSeed() throws IOException {
    Path dataset = directory.resolve("dataset");
    Dataset.write(RECIPE.withSubjects(1).withImpressions(1), dataset);
    Evaluation search =
        Evaluation.ofOutsideScores()
            .withProtocol(Protocol.CLOSED_SET)
            .withDistractors(Prints.open(dataset.resolve("images")));
    Path pairs = directory.resolve("pairs.csv");
    Recipe other =
        RECIPE
            .withProfiles(List.of(CaptureProfile.preset("hard")))
            .withGenerator("gabor")
            .withSubjects(2)
            .withFingers(2)
            .withImpressions(2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.exportPairs(Prints.of(other), pairs))
        .withMessageContaining("the seed of the prints");
    assertThat(search.exportPairs(Prints.of(other.withSeed(2)), pairs)).isEqualTo(4 * 5);
  }

  /** Names each template from its finger and impression index; an empty name omits it. */
  private Prints writeTemplates(String subdirectory, BiFunction<Integer, Integer, String> naming)
      throws IOException {
    return writeTemplates(subdirectory, TEMPLATES, naming);
  }

  private Prints writeTemplates(
      String subdirectory, List<Template> templates, BiFunction<Integer, Integer, String> naming)
      throws IOException {
    Path output = Files.createDirectories(directory.resolve(subdirectory));
    for (int index = 0; index < templates.size(); index++) {
      String name = naming.apply(index / 3, index % 3);
      if (!name.isEmpty()) {
        Path file = output.resolve(name + ".iso");
        Files.createDirectories(file.getParent());
        Files.write(file, Templates.iso(templates.get(index)));
      }
    }
    return Prints.open(output);
  }

  /** Scores each pair from the indices of its two fingers. */
  private Path writeScores(Prints prints, BiFunction<Integer, Integer, Double> scoring)
      throws IOException {
    StringBuilder csv = new StringBuilder("probe,candidate,score\n");
    for (int a = 0; a < prints.size(); a++) {
      for (int b = a + 1; b < prints.size(); b++) {
        double score = scoring.apply(prints.set.getFingerIndex(a), prints.set.getFingerIndex(b));
        csv.append(prints.set.get(a).name() + "," + prints.set.get(b).name() + "," + score + "\n");
      }
    }
    return Files.writeString(directory.resolve("scores.csv"), csv);
  }

  private static Report importScores(Prints prints, Path csv, boolean higherIsBetter)
      throws IOException {
    return Evaluation.ofOutsideScores().importScores(prints, csv, higherIsBetter);
  }
}
