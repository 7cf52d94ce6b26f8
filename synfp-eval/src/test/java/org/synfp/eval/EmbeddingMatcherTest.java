package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.eval.StubMatcher.Id;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;

class EmbeddingMatcherTest {
  /** Not a multiple of 4, which exercises the remainder of the dot product. */
  private static final int VECTOR_LENGTH = 31;

  private static final StubMatcher ID_DECODER = new StubMatcher(StubMatcher.PERFECT);

  @TempDir Path directory;

  /** Records its batch sizes; {@code compare} fails, since synfp must not call it. */
  private static class VectorMatcher implements Matcher.OfImages<float[]> {
    final List<Integer> batchSizes = new ArrayList<>();
    private final BiFunction<Id, float[], float[]> modifyVector;

    VectorMatcher(BiFunction<Id, float[], float[]> modifyVector) {
      this.modifyVector = modifyVector;
    }

    @Override
    public String name() {
      return "vectors";
    }

    @Override
    public int vectorLength() {
      return VECTOR_LENGTH;
    }

    @Override
    public float[] enrol(GreyImage image) {
      if (image.width() > 2) {
        return createVector(new Id(Arrays.hashCode(image.pixels()), 1));
      }
      Id id = ID_DECODER.enrol(image);
      return modifyVector.apply(id, createVector(id));
    }

    @Override
    public List<float[]> enrolAll(List<GreyImage> images) {
      batchSizes.add(images.size());
      return Matcher.OfImages.super.enrolAll(images);
    }

    @Override
    public double compare(float[] probe, float[] candidate) {
      throw new UnsupportedOperationException("compare was called");
    }
  }

  @Test
  void ratesEqualBruteForce() throws IOException {
    List<Double> mated = new ArrayList<>();
    List<Double> nonMated = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      for (int j = 0; j < i; j++) {
        double score =
            Matcher.computeCosine(
                createVector(new Id(i / 4 + 1, i % 4 + 1)),
                createVector(new Id(j / 4 + 1, j % 4 + 1)));
        (i / 4 == j / 4 ? mated : nonMated).add(score);
      }
    }
    nonMated.sort(null);
    VectorMatcher matcher = new VectorMatcher((id, vector) -> vector);
    Report report = Evaluation.of(matcher).withThreshold(0.3).run(StubMatcher.createPrints(30, 4));

    assertThat(matcher.batchSizes).allMatch(size -> size > 1).contains(60);
    OperatingPoint point = report.overall().atThreshold().orElseThrow();
    assertThat(point.fmr().count()).isEqualTo(nonMated.stream().filter(s -> s >= 0.3).count());
    assertThat(point.fnmr().count()).isEqualTo(mated.stream().filter(s -> s < 0.3).count());
    for (double fmr : new double[] {0.05, 0.01, 0.001}) {
      double highestRejected = nonMated.get(nonMated.size() - 1 - (int) (fmr * nonMated.size()));
      assertThat(report.overall().fnmrAtFmr(fmr).count())
          .isPositive()
          .isEqualTo(mated.stream().filter(s -> s <= highestRejected).count());
    }
    double expectedEer =
        mated.stream()
            .mapToDouble(
                threshold ->
                    Math.max(
                        mated.stream().filter(s -> s < threshold).count() / (double) mated.size(),
                        nonMated.stream().filter(s -> s >= threshold).count()
                            / (double) nonMated.size()))
            .min()
            .orElseThrow();
    assertThat(report.overall().eer().orElseThrow().value()).isCloseTo(expectedEer, within(1e-3));
  }

  @Test
  void invalidVectorFailsOnlyItsOwnPrint() throws IOException {
    VectorMatcher matcher =
        new VectorMatcher(
            (id, vector) -> {
              if (id.equals(new Id(1, 1))) {
                throw new IllegalStateException("smudged");
              }
              vector[0] = id.equals(new Id(2, 1)) ? Float.NaN : vector[0];
              return Map.of(new Id(8, 1), new float[3], new Id(9, 1), new float[VECTOR_LENGTH])
                  .getOrDefault(id, vector);
            });
    Report report = Evaluation.of(matcher).run(StubMatcher.createPrints(10, 3));
    assertThat(report.overall().failedToEnrol().count()).isEqualTo(4);
    assertThat(report.failures())
        .extracting(MatcherFailure::cause)
        .containsExactlyInAnyOrder(
            "enrol: smudged",
            "enrol: the vector has a NaN or infinite component",
            "enrol: the vector has 3 components, but the declared length is 31",
            "enrol: the vector has norm 0, so its cosine similarity is undefined");
  }

  @Test
  void batchOfTheWrongSizeStopsTheRun() {
    VectorMatcher matcher =
        new VectorMatcher((id, vector) -> vector) {
          @Override
          public List<float[]> enrolAll(List<GreyImage> images) {
            return super.enrolAll(images.subList(1, images.size()));
          }
        };
    assertThatIllegalStateException()
        .isThrownBy(() -> Evaluation.of(matcher).run(StubMatcher.createPrints(2, 2)))
        .withMessage("'vectors' returned 3 vectors for a batch of 4 images");
  }

  @Test
  void searchesAndAuditEnrolInBatchesAndNeverCallCompare() throws IOException {
    Recipe recipe =
        Recipe.preset("optical")
            .withGenerator("gabor")
            .withSize(160, 160)
            .withSubjects(3)
            .withFingers(1)
            .withImpressions(2);
    VectorMatcher matcher = new VectorMatcher((id, vector) -> vector);
    Evaluation evaluation = Evaluation.of(matcher).withThreshold(0.99);

    SearchResult search =
        GallerySearch.of(evaluation, Population.of(recipe)).withProbes(2, 2).run();
    assertThat(search.failures()).isEmpty();
    assertThat(search.fmr().trials()).isPositive();
    assertThat(matcher.batchSizes).isNotEmpty();

    matcher.batchSizes.clear();
    PersonSearchResult persons =
        PersonSearch.identification(evaluation).withProbes(2, 2).run(Population.of(recipe));
    assertThat(persons.failures()).isEmpty();
    assertThat(matcher.batchSizes).isNotEmpty();

    matcher.batchSizes.clear();
    List<GreyImage> images = Population.of(recipe).impressions().map(i -> i.image()).toList();
    Audit audit =
        evaluation.audit(
            Prints.of(Map.of("copy", images.get(2), "other", images.get(4))),
            Prints.of(Map.of("1_1", images.get(0), "2_1", images.get(2))));
    assertThat(audit.entries())
        .extracting(entry -> entry.score() > 0.99)
        .containsExactlyInAnyOrder(true, false);
    assertThat(matcher.batchSizes).hasSize(2);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void programReturnsVectorsInBatches() throws IOException {
    // The pixels identify the print. Finger 1 has the vector (1, 0), finger 2 (3, 4), and finger 3
    // an invalid one.
    Path script =
        Files.writeString(
            directory.resolve("matcher.sh"),
            """
            while read -r request arguments; do
              echo "$request" >> "$(dirname "$0")/requests"
              response=ok
              [ "$request" = hello ] && response='ok images vectors 2'
              for word in $arguments; do
                case $word in
                  AAAB*) response="$response AACAPwAAAAA=" ;;
                  AAAC*) response="$response AABAQAAAgEA=" ;;
                  AAAD*) response="$response $1" ;;
                esac
              done
              echo "$response"
            done
            """);
    String command = "sh '" + script + "' ";
    Report report =
        Evaluation.of("command", Options.NONE.with("command", command + "AACAPw=="))
            .withThreads(1)
            .run(StubMatcher.createPrints(3, 2));
    assertThat(Files.readAllLines(directory.resolve("requests")))
        .filteredOn(request -> !request.equals("hello"))
        .containsExactly("enrol");
    assertThat(report.atThreshold(0.599).fmr().count()).isEqualTo(4);
    assertThat(report.atThreshold(0.601).fmr().count()).isZero();
    assertThat(report.failures())
        .extracting(MatcherFailure::cause)
        .containsExactly("enrol: the vector has 1 components, but the declared length is 2");

    report =
        Evaluation.of("command", Options.NONE.with("command", command + "0.5,0.5"))
            .withThreads(1)
            .run(StubMatcher.createPrints(3, 2));
    assertThat(report.overall().failedToEnrol().count()).isEqualTo(2);
    assertThat(report.failures().get(0).cause()).contains("not Base64 of 32-bit floats");
  }

  private static float[] createVector(Id id) {
    Chance finger = new Chance(id.finger());
    Chance impression = new Chance(0).derive(id.toString());
    float[] vector = new float[VECTOR_LENGTH];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) (finger.normal() + impression.normal());
    }
    return vector;
  }
}
