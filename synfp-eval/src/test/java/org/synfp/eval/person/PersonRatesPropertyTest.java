package org.synfp.eval.person;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.eval.person.BruteForceSearch.SUBJECT_COUNT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.person.BruteForceSearch.ErrorCounts;
import org.synfp.eval.sample.PrintSet;

@AddLifecycleHook(PersonRatesPropertyTest.SlowTestCondition.class)
class PersonRatesPropertyTest {
  /** jqwik does not evaluate JUnit Jupiter's {@code EnabledIfSystemProperty}. */
  static final class SlowTestCondition implements SkipExecutionHook {
    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
      return Boolean.getBoolean("synfp.slow")
          ? SkipResult.doNotSkip()
          : SkipResult.skip("synfp.slow is not true");
    }
  }

  private Path csvFile;

  @BeforeProperty
  void createCsvFile() throws IOException {
    csvFile = Files.createTempFile("synfp", ".csv");
  }

  @AfterProperty
  void deleteCsvFile() throws IOException {
    Files.delete(csvFile);
  }

  @Property(tries = 12, seed = "1")
  void ratesEqualBruteForceForAnyBlockSize(
      @ForAll long seed,
      @ForAll boolean isDeduplication,
      @ForAll boolean higherIsBetter,
      @ForAll @IntRange(min = PersonSearchRunner.CALIBRATION_PROBE_COUNT, max = 60) int blockSize)
      throws IOException {
    BruteForceSearch expected = new BruteForceSearch(seed, isDeduplication);
    StoredGallery gallery = createGallery(expected);
    SearchPlan plan =
        isDeduplication ? gallery.planDeduplication() : gallery.planIdentification(null, null);
    ScoreTableMatcher matcher = new ScoreTableMatcher(expected::computeSimilarity, higherIsBetter);
    PairScorer scorer =
        new PairScorer(
            () -> matcher, false, 2, null, OptionalDouble.empty(), ProgressListener.NONE);

    PersonScores scores = PersonSearchRunner.searchStored(scorer, plan, gallery, blockSize);

    List<PersonSearchMetrics> metrics = new PersonRateCalculator(scores).computeAllMetrics();
    assertThat(metrics).hasSize(3 * 3).allMatch(m -> m.atFpir().size() == 1);
    assertThat(metrics).allMatch(m -> m.rankOne().isPresent() && m.atThreshold().isPresent());
    metrics.forEach(actual -> assertMatchesBruteForce(actual, expected));
    assertThat(scores.computeTotalTally().printCount())
        .isEqualTo(expected.createImages().size() / (isDeduplication ? 2 : 1));
    assertThat(scores.computeTotalTally().failures())
        .extracting(failure -> failure.cause())
        .containsExactly("compare: the score is NaN", "enrol: poor quality");
  }

  /** Short lists may leave rates of smaller galleries unresolved, but never change them. */
  @Property(tries = 12, seed = "2")
  void importedRatesEqualBruteForceOrAreAbsent(
      @ForAll long seed, @ForAll @IntRange(min = 4, max = SUBJECT_COUNT) int listLength)
      throws IOException {
    BruteForceSearch expected = new BruteForceSearch(seed, true);
    List<String> rows = new ArrayList<>();
    for (int fingerCount : List.of(1, 3)) {
      IntStream.rangeClosed(1, SUBJECT_COUNT)
          .forEach(probe -> rows.addAll(formatList(expected, probe, fingerCount, listLength)));
    }
    Collections.shuffle(rows, new Random(seed));
    rows.add(0, "probe,candidate,score,fingers");

    SearchPlan plan = createGallery(expected).planDeduplication();
    PersonScores scores =
        CandidateListReader.read(
            Files.write(csvFile, rows),
            plan,
            true,
            OptionalDouble.of(ScoreTableMatcher.THRESHOLD_SIMILARITY));

    List<PersonSearchMetrics> metrics = new PersonRateCalculator(scores).computeAllMetrics();
    assertThat(metrics).extracting(PersonSearchMetrics::fingers).containsExactly(1, 1, 1, 3, 3, 3);
    assertThat(metrics.get(5).atFpir()).containsOnlyKeys(0.1);
    metrics.forEach(actual -> assertMatchesBruteForce(actual, expected));
  }

  @Example
  void fusedNonMatedScoresHaveTheSameDistributionForAnyFingerCount() {
    Random random = new Random(3);
    ScoreFusion fusion = new ScoreFusion(-50);
    for (int fingerCount : List.of(1, 2, 10)) {
      long tailCount =
          DoubleStream.generate(
                  () ->
                      DoubleStream.generate(() -> random.nextGaussian(-50, 4))
                          .limit(fingerCount)
                          .sum())
              .limit(4000)
              .filter(sum -> fusion.fuseSimilarities(sum, fingerCount) > -50 + 1.645 * 4)
              .count();
      assertThat(tailCount / 4000.0).isCloseTo(0.05, within(0.012));
    }
  }

  private static void assertMatchesBruteForce(
      PersonSearchMetrics actual, BruteForceSearch expected) {
    int fingers = actual.fingers();
    assertThat(actual.matedSearches()).isEqualTo(expected.streamMatedProbes().count());
    assertThat(actual.nonMatedSearches()).isEqualTo(expected.streamNonMatedProbes().count());
    actual
        .rankOne()
        .ifPresent(
            rate ->
                assertThat(rate.count())
                    .isEqualTo(expected.countRankOne(fingers, actual.gallery())));
    actual
        .atFpir()
        .forEach(
            (fpir, point) -> {
              assertThat(point.fnmr().count())
                  .isEqualTo(expected.countMissesAtFpir(fingers, actual.gallery(), fpir));
              assertThat(point.fmr().value()).isLessThanOrEqualTo(fpir);
            });
    actual
        .atThreshold()
        .map(PersonRatesPropertyTest::toErrorCounts)
        .ifPresent(
            counts ->
                assertThat(counts)
                    .isEqualTo(
                        expected.countErrors(
                            fingers, actual.gallery(), ScoreTableMatcher.THRESHOLD_SIMILARITY)));
  }

  private static ErrorCounts toErrorCounts(OperatingPoint point) {
    return new ErrorCounts(point.fnmr().count(), point.fmr().count());
  }

  private static List<String> formatList(
      BruteForceSearch search, int probe, int fingerCount, int maxLength) {
    return IntStream.range(1, probe)
        .boxed()
        .filter(candidate -> Double.isFinite(search.fuseScores(probe, candidate, fingerCount)))
        .sorted(Comparator.comparingDouble(c -> -search.fuseScores(probe, c, fingerCount)))
        .limit(maxLength)
        .map(
            c ->
                probe
                    + ","
                    + c
                    + ","
                    + search.fuseScores(probe, c, fingerCount)
                    + ","
                    + fingerCount)
        .toList();
  }

  private StoredGallery createGallery(BruteForceSearch search) throws IOException {
    PrintSet prints = PrintSet.of(search.createImages());
    Path keyFile = Files.writeString(csvFile, search.formatAnswerKey());
    return new StoredGallery(prints, AnswerKey.read(keyFile, prints), List.of());
  }
}
