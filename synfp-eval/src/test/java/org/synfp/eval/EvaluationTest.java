package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.QualityScorer;
import org.synfp.api.Template;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.Templates;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.VerificationMetrics;

class EvaluationTest {
  private static final StubMatcher.ScoreFunction NOISY_SCORES = StubMatcher.createNoisyScores(3, 1);

  @Test
  void eachThreadHasItsOwnMatcherAndEachImageIsEnrolledOnce() throws IOException {
    Map<StubMatcher, Set<Thread>> threadsByMatcher = new ConcurrentHashMap<>();
    AtomicInteger enrolmentCount = new AtomicInteger();
    AtomicInteger closeCount = new AtomicInteger();
    class InstrumentedMatcher extends StubMatcher {
      InstrumentedMatcher() {
        super(NOISY_SCORES);
        recordCurrentThread();
      }

      void recordCurrentThread() {
        threadsByMatcher
            .computeIfAbsent(this, matcher -> ConcurrentHashMap.newKeySet())
            .add(Thread.currentThread());
      }

      @Override
      public Id enrol(GreyImage image) {
        recordCurrentThread();
        enrolmentCount.incrementAndGet();
        return super.enrol(image);
      }

      @Override
      public void close() {
        recordCurrentThread();
        closeCount.incrementAndGet();
      }
    }
    Report threeThreadReport =
        Evaluation.of(InstrumentedMatcher::new).withThreads(3).run(StubMatcher.createPrints(20, 4));
    assertThat(enrolmentCount).hasValue(80);
    assertThat(closeCount).hasValue(3);
    assertThat(threadsByMatcher.values())
        .hasSize(3)
        .allMatch(t -> t.size() == 1 && !t.iterator().next().isAlive());

    threadsByMatcher.clear();
    Report singleThreadReport =
        Evaluation.of(new InstrumentedMatcher())
            .withThreads(3)
            .run(StubMatcher.createPrints(20, 4));
    assertThat(singleThreadReport.getScoredRun().threadCount()).isEqualTo(1);
    assertThat(closeCount).as("a caller-supplied matcher is not closed").hasValue(3);
    assertThat(singleThreadReport.overall().eer()).isEqualTo(threeThreadReport.overall().eer());
  }

  @Test
  void distanceAndSimilarityScoresYieldEqualRates() throws IOException {
    StubMatcher distanceMatcher =
        new StubMatcher((a, b) -> -NOISY_SCORES.score(a, b)) {
          @Override
          public boolean higherIsBetter() {
            return false;
          }
        };
    VerificationMetrics distanceMetrics =
        Evaluation.of(distanceMatcher)
            .withThreshold(-1.5)
            .run(StubMatcher.createPrints(20, 4))
            .overall();
    VerificationMetrics similarityMetrics =
        Evaluation.of(new StubMatcher(NOISY_SCORES))
            .withThreshold(1.5)
            .run(StubMatcher.createPrints(20, 4))
            .overall();
    assertThat(distanceMetrics.eer().orElseThrow().value())
        .isEqualTo(similarityMetrics.eer().orElseThrow().value())
        .isBetween(0.02, 0.15);
    assertThat(distanceMetrics.dPrime())
        .isEqualTo(similarityMetrics.dPrime())
        .isCloseTo(3, within(0.4));
    assertThat(distanceMetrics.atThreshold().orElseThrow().fnmr())
        .isEqualTo(similarityMetrics.atThreshold().orElseThrow().fnmr());
    assertThat(distanceMetrics.atFmr().get(0.01).threshold())
        .isEqualTo(-similarityMetrics.atFmr().get(0.01).threshold());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> distanceMetrics.fnmrAtFmr(1e-4))
        .withMessageContaining("30000");
  }

  @Test
  void failuresAreCountedSeparatelyAndDoNotImproveRates() throws IOException {
    // Finger 1 throws as a probe, finger 2 scores NaN, print 4_2 fails to enrol, and finger 3
    // falsely matches finger 5.
    StubMatcher failingMatcher =
        new StubMatcher(
            (a, b) ->
                switch (a.finger()) {
                  case 1 -> throw new IllegalStateException("boom");
                  case 2 -> Double.NaN;
                  default ->
                      a.finger() == 3 && b.finger() == 5 ? 95 : StubMatcher.PERFECT.score(a, b);
                }) {
          @Override
          public Id enrol(GreyImage image) {
            Id id = super.enrol(image);
            if (id.equals(new Id(4, 2))) {
              throw new UnsatisfiedLinkError("no SDK");
            }
            return id;
          }
        };
    Report report =
        Evaluation.of(failingMatcher).withThreshold(50).run(StubMatcher.createPrints(5, 2));
    VerificationMetrics metrics = report.overall();
    assertThat(List.of(metrics.genuinePairs(), metrics.impostorPairs())).containsExactly(5L, 40L);
    assertThat(metrics.failedToEnrol().count()).isEqualTo(1);
    assertThat(metrics.atThreshold().orElseThrow().fnmr().value()).isEqualTo(0.6);
    assertThat(metrics.failedImpostor().count()).isEqualTo(32);
    assertThat(metrics.atThreshold().orElseThrow().fmr().value()).isEqualTo(4 / 8.0);
    assertThat(report.worstCaseEer().orElseThrow()).isEqualTo(0.9, within(1e-12));
    assertThat(report.failures())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("exceptionClass", "stackTrace")
        .containsExactly(
            new MatcherFailure("compare: boom", 15, "1_1 with 1_2"),
            new MatcherFailure("compare: the score is NaN", 11, "2_1 with 2_2"),
            new MatcherFailure("enrol: no SDK", 1, "4_2"));
    assertThat(report.summary()).contains("boom", "Failed impostor pairs");
  }

  @Test
  void eerIsAbsentWhenEveryComparisonFails(@TempDir Path directory) throws IOException {
    Report report =
        Evaluation.of(new StubMatcher((a, b) -> Double.NaN))
            .withProtocol(Protocol.OPEN_SET)
            .withThreshold(1)
            .run(StubMatcher.createPrints(4, 2));
    assertThat(report.overall().eer()).isEmpty();
    assertThat(report.overall().identification().orElseThrow().cmc().get(1).count()).isZero();
    report.write(directory);
    assertThat(directory.resolve("report.json")).content().contains("\"eer\": null");
  }

  @Test
  void reportsRatesByClassAndQuality() throws IOException {
    // Whorls never match, and the first impression has the lower quality.
    StubMatcher matcher =
        new StubMatcher((a, b) -> a.finger() <= 2 ? 0 : StubMatcher.PERFECT.score(a, b));
    QualityScorer scorer =
        new QualityScorer() {
          @Override
          public String name() {
            return "by-number";
          }

          @Override
          public double score(GreyImage image) {
            return matcher.enrol(image).impression() == 1 ? 19.9 : 100;
          }
        };
    Report report =
        Evaluation.of(matcher)
            .withScorer(scorer)
            .withThreshold(50)
            .run(StubMatcher.createPrints(5, 3, finger -> finger <= 2 ? "whorl" : "arch"));
    assertThat(report.byClass().get("whorl").atThreshold().orElseThrow().fnmr().value()).isOne();
    assertThat(report.byClass().get("arch").atThreshold().orElseThrow().fnmr().count()).isZero();
    assertThat(report.byClass().get("arch").impostorPairs()).isEqualTo(27);
    assertThat(report.byQuality()).containsOnlyKeys("0-19", "80-100");
    assertThat(report.byQuality().get("0-19").genuinePairs()).isEqualTo(10);
    assertThat(report.byQuality().get("80-100").genuinePairs()).isEqualTo(5);
  }

  @Test
  void interruptStopsRunAndWorkerThreads() {
    Thread caller = Thread.currentThread();
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    StubMatcher.ScoreFunction blockingScores =
        (a, b) -> {
          if (workers.add(Thread.currentThread()) && workers.size() == 1) {
            caller.interrupt();
          }
          try {
            Thread.sleep(60_000);
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
          return 0;
        };
    assertThatThrownBy(
            () ->
                Evaluation.of(new StubMatcher(blockingScores)).run(StubMatcher.createPrints(9, 2)))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void corruptFileAbortsRunWithFileName(@TempDir Path directory) throws IOException {
    Files.writeString(StubMatcher.writePrints(directory, 2, 2).resolve("2_2.png"), "not a picture");
    assertThatThrownBy(
            () -> Evaluation.of(new StubMatcher(NOISY_SCORES)).run(Prints.open(directory)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("2_2.png");
  }

  @Test
  void templateMatcherAcceptsGroundTruthTemplatesAndImages(@TempDir Path directory)
      throws IOException {
    Recipe recipe =
        Recipe.preset("paper")
            .withGenerator("gabor")
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(2);
    Dataset.write(recipe, directory.resolve("dataset"));
    Path isoDirectory = Files.createDirectory(directory.resolve("iso"));
    Path xytDirectory = Files.createDirectory(directory.resolve("xyt"));
    for (var print : Population.of(recipe).impressions().toList()) {
      Files.write(
          isoDirectory.resolve(print.name() + ".iso"), Templates.iso(print.truth().template()));
      Files.writeString(
          xytDirectory.resolve(print.name() + ".xyt"), Templates.xyt(print.truth().template()));
    }
    Evaluation evaluation = Evaluation.of(new MinutiaRatioMatcher());
    double[] expected =
        evaluation.run(Prints.of(recipe)).getScoredRun().results().scores.stream().toArray();
    for (Prints prints :
        List.of(
            Prints.open(directory.resolve("dataset")),
            Prints.open(isoDirectory),
            Prints.open(xytDirectory, PrintReader.standard().withSize(300, 420)))) {
      assertThat(evaluation.run(prints).getScoredRun().results().scores.stream().toArray())
          .isEqualTo(expected);
    }
    assertThat(
            evaluation
                .run(Prints.open(StubMatcher.writePrints(directory.resolve("images"), 2, 2)))
                .summary())
        .contains("minutiae found by sourceafis");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Evaluation.of(new StubMatcher(NOISY_SCORES)).run(Prints.open(isoDirectory)))
        .withMessageContaining("there is no image of");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void sweepReportsFnmrPerPerturbationLevel(@TempDir Path directory) throws IOException {
    Recipe recipe = Recipe.preset("easy").withGenerator("gabor").withSubjects(4).withFingers(1);
    Map<PerturbationSweep.Factor, List<Double>> cutLevels =
        Map.of(PerturbationSweep.Factor.CUT, List.of(0.6, 0.0));
    PerturbationSweep sweep =
        Evaluation.of(new MinutiaRatioMatcher()).withThreshold(0.8).sweep(recipe, cutLevels);
    assertThat(
            sweep.fnmr().get(PerturbationSweep.Factor.CUT).values().stream()
                .map(rate -> rate.value()))
        .containsExactly(0.0, 1.0);
    assertThat(sweep.medianScore(PerturbationSweep.Factor.CUT, 0.6))
        .isLessThan(0.8 * sweep.medianScore(PerturbationSweep.Factor.CUT, 0));
    sweep.write(directory);
    assertThat(directory.resolve("report.html")).content().contains("4 of 4", "data:image/png");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Evaluation.of(new MinutiaRatioMatcher()).sweep(recipe, cutLevels))
        .withMessageContaining("no default threshold");
    assertThat(
            Evaluation.of(new MinutiaRatioMatcher())
                .withThreshold(0.8)
                .sweep(recipe.withSubjects(1))
                .fnmr())
        .containsOnlyKeys(PerturbationSweep.Factor.values());
  }

  @Test
  void reconstructionMetricsCountMissingPrints(@TempDir Path directory) throws IOException {
    // Reconstructions 1_1 and 2_1 are correct, 1_2 is a different finger, and 2_2 is missing.
    StubMatcher.writePrint(directory, "1_1", 1, 1);
    StubMatcher.writePrint(directory, "1_2", 7, 1);
    StubMatcher.writePrint(directory, "2_1", 2, 1);
    StubMatcher.writePrint(
        directory, "2_1-2", 2, 2); // An additional impression, which is excluded from both rates.
    Evaluation evaluation = Evaluation.of(new StubMatcher(StubMatcher.PERFECT)).withThreshold(50);
    ReconstructionMetrics metrics =
        evaluation.reconstruction(Prints.open(directory), StubMatcher.createPrints(2, 2));
    assertThat(metrics.type1().toString()).endsWith("2 of 4");
    assertThat(metrics.type2().toString()).endsWith("2 of 4");
    assertThat(metrics.originals().toString()).endsWith("2 of 2");
    assertThat(metrics.missing()).isOne();
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> evaluation.reconstruction(Prints.open(directory), StubMatcher.createPrints(1, 2)))
        .withMessage("there is no original named 2_1");
  }

  /** Scores a pair as the ratio of the candidate's minutia count to the probe's. */
  private static final class MinutiaRatioMatcher implements Matcher.OfMinutiae<Integer> {
    @Override
    public String name() {
      return "counter";
    }

    @Override
    public Integer enrol(Template template) {
      return template.minutiae().size();
    }

    @Override
    public double compare(Integer probe, Integer candidate) {
      return candidate / (double) probe;
    }
  }
}
