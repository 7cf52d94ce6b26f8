package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Options;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;
import org.synfp.encoding.support.Json;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.VerificationMetrics;

class MultiTouchTest {
  /** Impression i overlaps only impression i + 3 of its finger. */
  private static final StubMatcher.ScoreFunction PARTIAL_OVERLAP =
      (probe, touch) ->
          probe.finger() == touch.finger() && probe.impression() == touch.impression() + 3
              ? 90
              : 10;

  private static final Prints PRINTS = StubMatcher.createPrints(5, 6);

  @TempDir Path directory;

  @Test
  void scoreIsTheBestOverTheEnrolledTouches() throws IOException {
    Report report = createEvaluation(PARTIAL_OVERLAP).run(PRINTS);
    assertThat(report.overall().genuinePairs()).isEqualTo(5 * 3);
    assertThat(report.overall().impostorPairs()).isEqualTo(5 * 3 * 4);
    assertThat(report.byEnrolledTouches()).containsOnlyKeys(1, 2, 3);
    assertThat(report.byEnrolledTouches().values())
        .extracting(rates -> rates.atThreshold().orElseThrow().fnmr().count())
        .containsExactly(10L, 5L, 0L);
    assertThat(report.summary())
        .contains("enrolling 3 of each finger", "By number of enrolled touches");
  }

  @Test
  void falseMatchWithSeveralTouchesOfOneFingerCountsOnce() throws IOException {
    Report report =
        createEvaluation(
                (probe, touch) -> probe.finger() == touch.finger() || touch.finger() == 1 ? 90 : 10)
            .run(PRINTS);
    assertThat(report.atThreshold(50).fmr().count()).isEqualTo(4 * 3);
  }

  @Test
  void bestDistanceIsTheSmallest() throws IOException {
    StubMatcher distances =
        new StubMatcher((probe, touch) -> 100 - PARTIAL_OVERLAP.score(probe, touch)) {
          @Override
          public boolean higherIsBetter() {
            return false;
          }
        };
    Report report = Evaluation.of(distances).withEnrolledTouches(3).run(PRINTS);
    assertThat(report.atThreshold(50).fnmr().count()).isZero();
    assertThat(report.atThreshold(50).fmr().count()).isZero();
  }

  @Test
  void reversedPolarityIsRejected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createEvaluation(StubMatcher.createNoisyScores(-5, 1)).run(PRINTS))
        .withMessageContaining("the scores are distances");
  }

  @Test
  void pairFailsOnlyIfEveryEnrolledTouchFails() throws IOException {
    VerificationMetrics rates =
        createEvaluation(
                (probe, touch) ->
                    touch.impression() != 2 || touch.finger() == 1
                        ? Double.NaN
                        : StubMatcher.PERFECT.score(probe, touch))
            .run(PRINTS)
            .overall();
    assertThat(rates.failedGenuine().count()).isEqualTo(3);
    assertThat(rates.failedImpostor().count()).isEqualTo(4 * 3);
    assertThat(rates.atThreshold().orElseThrow().fnmr().count()).isEqualTo(3);
  }

  @Test
  void reportCanBeImportedAndUsedAsBaseline() throws IOException {
    Evaluation evaluation = createEvaluation(StubMatcher.createNoisyScores(1, 1));
    Report report = evaluation.run(PRINTS);
    report.write(directory);
    assertThat(Files.readAllLines(directory.resolve("genuine.txt"))).hasSize(15);
    assertThat(Json.read(directory.resolve("report.json")).get("byEnrolledTouches").asList())
        .hasSize(3);
    assertThat(
            evaluation.importScores(PRINTS, directory.resolve("scores.csv"), true).overall().eer())
        .isEqualTo(report.overall().eer());
    BaselineComparison comparison =
        evaluation.withBaseline(directory).run(PRINTS).baseline().orElseThrow();
    assertThat(comparison.differences())
        .isNotEmpty()
        .allMatch(change -> change.before() == change.after());
    assertThatIOException()
        .isThrownBy(
            () ->
                evaluation
                    .withEnrolledTouches(2)
                    .withBaseline(directory)
                    .run(StubMatcher.createPrints(5, 5)))
        .withMessageContaining("it enrols 3 touches, and this run 2");
  }

  @Test
  void invalidTouchCountIsRejected() {
    Evaluation evaluation = createEvaluation(StubMatcher.PERFECT);
    assertThatIllegalArgumentException().isThrownBy(() -> evaluation.withEnrolledTouches(0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> evaluation.withEnrolledTouches(6).run(PRINTS))
        .withMessageContaining("cannot enrol 6 touches");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> evaluation.withEnrolledTouches(2).withProtocol(Protocol.FVC).run(PRINTS))
        .withMessageContaining("need the protocol multi-touch");
  }

  @Test
  void isTheDefaultForSmallAreaPresetsAndEnrolsAllReferencesOfAProbeSet() throws IOException {
    Recipe recipe = Recipe.preset("small-96").withSubjects(2).withFingers(1).withImpressions(4);
    Evaluation evaluation = Evaluation.ofOutsideScores();
    Path pairsFile = directory.resolve("pairs.csv");
    assertThat(evaluation.exportPairs(Prints.of(recipe), pairsFile)).isEqualTo(4 * 4);
    Recipe probes = Recipe.preset("small-160").withSubjects(2).withFingers(1).withImpressions(1);
    assertThat(evaluation.withProbes(Prints.of(probes)).exportPairs(Prints.of(recipe), pairsFile))
        .isEqualTo(2 * 8);
  }

  @Test
  void isNotTheDefaultForLatentsOfASmallAreaPreset() throws IOException {
    Recipe recipe =
        Recipe.preset("small-160")
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(4)
            .withLatents(Options.NONE);
    // closed-set compares each of the 6 latents with the 2 references.
    assertThat(
            Evaluation.ofOutsideScores()
                .exportPairs(Prints.of(recipe), directory.resolve("pairs.csv")))
        .isEqualTo(6 * 2);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void smallImagesThatSourceAfisCannotMatchPassTheInputChecks() throws IOException {
    Recipe recipe =
        Recipe.preset("small-96")
            .withGenerator("gabor")
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(4);
    for (Impression touch : Population.of(recipe).impressions().toList()) {
      Path fingerDirectory =
          Files.createDirectories(directory.resolve("finger-" + touch.finger().subject()));
      Images.write(touch.image(), fingerDirectory.resolve(touch.number() + ".png"));
    }
    Report report = Evaluation.of("sourceafis").withEnrolledTouches(2).run(Prints.open(directory));
    assertThat(report.overall().genuinePairs()).isEqualTo(4);
  }

  private static Evaluation createEvaluation(StubMatcher.ScoreFunction scoreFunction) {
    return Evaluation.of(new StubMatcher(scoreFunction))
        .withProtocol(Protocol.MULTI_TOUCH)
        .withThreshold(50);
  }
}
