package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.Format;
import org.synfp.eval.GallerySearch.Reference;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.metrics.ProbeResult.NonMatedCandidate;

class GallerySearchTest {
  private static final Recipe RECIPE =
      Recipe.preset("easy")
          .withGenerator("gabor")
          .withSubjects(3)
          .withFingers(2)
          .withImpressions(2);
  private static final int LARGE_GALLERY_SIZE = 2 * GallerySearch.CHUNK_SIZE + 500;

  @TempDir Path directory;

  /** Scores a gallery entry by its subject number, which is stored as the template's width. */
  private record SubjectNumberMatcher(boolean higherIsBetter, int failingSubject)
      implements Matcher.OfMinutiae<Integer> {
    @Override
    public String name() {
      return "by-number";
    }

    @Override
    public Integer enrol(Template template) {
      if (template.width() == failingSubject) {
        throw new IllegalArgumentException("unfit");
      }
      return template.width();
    }

    @Override
    public double compare(Integer probe, Integer entry) {
      return entry == failingSubject + 1 ? Double.NaN : applyPolarity(entry);
    }

    @Override
    public OptionalDouble threshold() {
      return OptionalDouble.of(applyPolarity(LARGE_GALLERY_SIZE - 29));
    }

    double applyPolarity(int score) {
      return higherIsBetter ? score : -score;
    }
  }

  @Test
  void shardedDatasetAndInMemorySearchesAgree() throws IOException {
    Population population = Population.of(RECIPE);
    GallerySearch search =
        GallerySearch.of(Evaluation.of("sourceafis").withTemplates(), population).withProbes(2, 10);

    SearchResult unshardedResult = search.run();

    assertThat(unshardedResult.gallery()).isEqualTo(6);
    assertThat(unshardedResult.fmr().trials()).isEqualTo(12);
    assertThat(unshardedResult.fmr().count()).isZero();
    assertThat(unshardedResult.rankOne().count()).isEqualTo(3);
    SearchResult mergedResult = search.run(new Shard(4, 4));
    for (int shardNumber = 1; shardNumber < 4; shardNumber++) {
      mergedResult = mergedResult.plus(search.run(new Shard(shardNumber, 4)));
    }
    assertThat(mergedResult).isEqualTo(unshardedResult);
    Dataset templates =
        Dataset.writer(population)
            .withOutput(Output.STANDARD.withFormat(Format.ISO_2005))
            .write(directory);
    assertThat(
            GallerySearch.of(Evaluation.of("sourceafis"), population)
                .withProbes(2, 10)
                .run(templates))
        .isEqualTo(unshardedResult);

    GallerySearch otherSeedSearch =
        GallerySearch.of(Evaluation.of("sourceafis"), Population.of(RECIPE.withSeed(2)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> otherSeedSearch.run(templates))
        .withMessageEndingWith("was made with seed 1, not 2");
    SearchResult fewerProbes = search.withProbes(1, 0).run(new Shard(1, 4));
    assertThatIllegalArgumentException().isThrownBy(() -> unshardedResult.plus(fewerProbes));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void accumulatesResultsAcrossBatches(boolean higherIsBetter) throws IOException {
    SubjectNumberMatcher matcher = new SubjectNumberMatcher(higherIsBetter, -9);
    List<Long> progress = new ArrayList<>();

    SearchResult result =
        runSearch(
            createSearch(matcher).withProgress((stage, done, total, detail) -> progress.add(done)));

    assertThat(progress).containsExactly(2000L, 4000L, 4500L);
    assertThat(result.fmr().count()).isEqualTo(3 * 30);
    assertThat(result.fmr().trials()).isEqualTo(3 * LARGE_GALLERY_SIZE);
    assertThat(result.fpir().value()).isOne();
    assertThat(result.probes().get(0).best())
        .hasSize(ProbeResult.MAX_CANDIDATE_COUNT)
        .startsWith(
            new NonMatedCandidate(
                LARGE_GALLERY_SIZE + "_2_1", matcher.applyPolarity(LARGE_GALLERY_SIZE)))
        .endsWith(
            new NonMatedCandidate(
                (LARGE_GALLERY_SIZE - 19) + "_2_1",
                matcher.applyPolarity(LARGE_GALLERY_SIZE - 19)));
    ProbeResult mated = result.probes().get(4);
    assertThat(mated.name()).isEqualTo("2251_2_2");
    assertThat(mated.mateScore()).isEqualTo(matcher.applyPolarity(2251));
    assertThat(mated.scored()).isEqualTo(LARGE_GALLERY_SIZE - 1);
    assertThat(result.rankOne().count()).isZero();
    // The mates score 1 and 2251, and half of the non-mated scores are 2251 or more.
    assertThat(result.fnmrAtFmr(0.5).value()).isEqualTo(0.5);
    assertThat(result.fnmrAtFmr(0.499).value()).isOne();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> result.fnmrAtFmr(1e-4))
        .withMessageContaining("30000 scores of non-mated ones; there are 2 and 13500");

    result.write(directory);
    assertThat(Files.readAllLines(directory.resolve("candidates.csv")))
        .hasSize(1 + 5 * ProbeResult.MAX_CANDIDATE_COUNT + 2)
        .contains("2251_2_2,2251_2_1,true," + matcher.applyPolarity(2251));
  }

  @Test
  void fnmrAtLowFmrSeparatesScoresWithinOneHistogramBin() throws IOException {
    record SaturatedMatcher(String name) implements Matcher.OfMinutiae<Integer> {
      @Override
      public Integer enrol(Template template) {
        return template.width();
      }

      @Override
      public double compare(Integer probe, Integer entry) {
        return entry == 2251 ? 0.99999 : 0.9999;
      }
    }

    SearchResult result = runSearch(createSearch(new SaturatedMatcher("saturated")));

    assertThat(result.fnmrAtFmr(0.001).value()).isEqualTo(0.5);
  }

  @Test
  void failuresAreCountedAndExcludedFromFmrTrials() throws IOException {
    SearchResult result = runSearch(createSearch(new SubjectNumberMatcher(true, 3000)));

    assertThat(result.failedToEnrol()).isOne();
    assertThat(result.probes()).allMatch(probe -> probe.failed() == 1);
    assertThat(result.fmr().trials()).isEqualTo(3 * (LARGE_GALLERY_SIZE - 2));
    assertThat(result.summary()).contains("1 entries were not enrolled", "enrol: unfit");
  }

  private static GallerySearch createSearch(Matcher<Integer> matcher) {
    Population population = Population.of(RECIPE.withSubjects(LARGE_GALLERY_SIZE).withFingers(1));
    return GallerySearch.of(Evaluation.of(matcher), population).withProbes(3, 2);
  }

  private static SearchResult runSearch(GallerySearch search) throws IOException {
    return search.run(
        IntStream.rangeClosed(1, LARGE_GALLERY_SIZE)
            .mapToObj(
                n ->
                    new Reference(
                        n, FingerPosition.RIGHT_INDEX, null, () -> Template.of(n, 1, List.of())))
            .iterator());
  }
}
