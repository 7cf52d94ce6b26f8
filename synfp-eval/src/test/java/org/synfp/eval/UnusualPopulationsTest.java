package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Output;
import org.synfp.encoding.Format;
import org.synfp.eval.PerturbationSweep.Factor;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.sample.ProvenanceResolver;
import org.synfp.eval.sample.ResolutionValidator;

/** Workflows on populations of children, of slaps, with records, or without fingers. */
class UnusualPopulationsTest {
  private static final Recipe RECIPE =
      Recipe.preset("optical")
          .withGenerator("gabor")
          .withSubjects(1)
          .withFingers(1)
          .withImpressions(1);
  private static final Evaluation EVALUATION = Evaluation.of("sourceafis").withTemplates();
  private static final Map<Factor, List<Double>> LEVELS = Map.of(Factor.ROTATION, List.of(10.0));

  @TempDir Path directory;

  @Test
  void populationWithoutFingersIsRefused() {
    Recipe recipe = RECIPE.withPeople(Options.NONE.with("missing", 1));
    GallerySearch search = GallerySearch.of(EVALUATION, Population.of(recipe));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> EVALUATION.sweep(recipe, LEVELS))
        .withMessageContaining("every finger is missing or bandaged");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.withProbes(0, 1).run())
        .withMessageContaining("every finger is missing or bandaged");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.withProbes(1, 0).run())
        .withMessageContaining("too many missing or bandaged fingers");
  }

  @Test
  void deduplicationWithoutFingersStatesTheCause() throws IOException {
    Recipe recipe =
        RECIPE.withSubjects(2).withDuplicates(0.5).withPeople(Options.NONE.with("missing", 1));

    assertThat(PersonSearch.deduplication(EVALUATION).run(Population.of(recipe)).summary())
        .contains("2 subjects, without fingers;");
  }

  @Test
  void sweepSkipsSlapProfiles() throws IOException {
    CaptureProfile slap = CaptureProfile.preset("slap");
    Recipe mixed = RECIPE.withProfiles(List.of(slap, RECIPE.profiles().get(0)));

    assertThat(EVALUATION.sweep(mixed, LEVELS).provenance())
        .extracting(Provenance::profile)
        .containsExactly("optical");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EVALUATION.sweep(RECIPE.withProfiles(List.of(slap)), LEVELS))
        .withMessageContaining("the recipe has only slaps");
  }

  @Test
  void provenanceOfPhotosNamesNoGenerator() {
    assertThat(ProvenanceResolver.of(Population.of(Recipe.preset("contactless"))))
        .extracting(provenance -> provenance.generator() + ", " + provenance.model())
        .containsExactly("none (contactless photos), none");
  }

  @Test
  void deduplicationReportsOnlyTheComparedProfile() throws IOException {
    CaptureProfile first = RECIPE.profiles().get(0);
    Recipe recipe =
        RECIPE
            .withProfiles(List.of(first, first.withName("later").withElapsedYears(5)))
            .withSubjects(3)
            .withDuplicates(0.5);

    assertThat(PersonSearch.deduplication(EVALUATION).run(Prints.of(recipe)).provenance())
        .extracting(Provenance::profile)
        .containsExactly("optical");
  }

  @Test
  void auditAcceptsRidgePeriodOfFiveYearOld() {
    Recipe recipe = RECIPE.withSeed(13).withPeople(Options.NONE.with("age", "5"));

    assertThatNoException()
        .isThrownBy(() -> ResolutionValidator.validateRidgePeriod(Prints.of(recipe).set));
  }

  @ParameterizedTest
  @ValueSource(strings = {"images/000/1_2_1.png", "transactions/000/1_1.an2"})
  void auditRefusesRecordsThatDifferFromImages(String modifiedFile) throws IOException {
    Dataset.writer(Population.of(RECIPE.withSize(64, 64).withImpressions(2)))
        .withOutput(Output.STANDARD.withFormat(Format.AN2))
        .write(directory);
    assertThat(Prints.images(directory).size()).isEqualTo(2);

    Files.write(
        directory.resolve(modifiedFile),
        Files.readAllBytes(directory.resolve(modifiedFile.replace("_1.", "_2."))));

    assertThatIOException()
        .isThrownBy(() -> Prints.images(directory))
        .withMessageContaining("may show other prints than its images");
  }
}
