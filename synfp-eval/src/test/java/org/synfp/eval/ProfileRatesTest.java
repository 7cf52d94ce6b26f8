package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.VerificationMetrics;

class ProfileRatesTest {
  private static final Evaluation EVALUATION = Evaluation.of(new ConstantMatcher());

  @TempDir Path directory;

  private static final class ConstantMatcher implements Matcher.OfMinutiae<Template> {
    @Override
    public String name() {
      return "constant";
    }

    @Override
    public Template enrol(Template template) {
      return template;
    }

    @Override
    public double compare(Template probe, Template candidate) {
      return 0;
    }
  }

  private static Recipe createRecipe(String... presets) {
    return Recipe.preset("optical")
        .withProfiles(Arrays.stream(presets).map(CaptureProfile::preset).toList())
        .withGenerator("gabor")
        .withSubjects(3)
        .withFingers(1)
        .withImpressions(2)
        .withSize(96, 96);
  }

  private static List<Long> countPairs(VerificationMetrics metrics) {
    return List.of(metrics.genuinePairs(), metrics.impostorPairs());
  }

  @Test
  void datasetHasRatesAndProvenanceForItsProfiles() throws IOException {
    Recipe recipe = createRecipe("optical", "capacitive");
    Prints dataset = Prints.open(Dataset.write(recipe, directory.resolve("dataset")).folder());
    Report report = EVALUATION.withProtocol(Protocol.FVC).run(dataset);
    assertThat(report.byProfiles().keySet())
        .containsExactly(
            new ProfilePair("optical", "optical"),
            new ProfilePair("optical", "capacitive"),
            new ProfilePair("capacitive", "capacitive"));
    assertThat(report.byProfiles().values())
        .map(ProfileRatesTest::countPairs)
        .containsExactly(List.of(3L, 3L), List.of(12L, 6L), List.of(3L, 3L));
    assertThat(report.provenance())
        .map(Provenance::profile)
        .containsExactly("optical", "capacitive");
    report.write(directory.resolve("report"));
    assertThat(directory.resolve("report/report.html")).content().contains("By profile");

    Report search = EVALUATION.withProtocol(Protocol.CLOSED_SET).run(Prints.of(recipe));
    assertThat(search.byProfiles().values())
        .map(rates -> rates.identification().orElseThrow().matedSearches())
        .containsExactly(3, 6);
    assertThat(search.provenance()).isEqualTo(report.provenance());

    Report withProbes = EVALUATION.withProbes(Prints.of(createRecipe("desktop"))).run(dataset);
    assertThat(withProbes.byProfiles())
        .containsOnlyKeys(
            new ProfilePair("optical", "desktop"), new ProfilePair("capacitive", "desktop"));
  }

  @Test
  void weightedProfilesHaveRatesOfAllPairsInMemoryAndOnDisk() throws IOException {
    Recipe numbered = createRecipe("optical", "latent").withSize(200, 200);
    Recipe recipe =
        numbered.withProfiles(numbered.profiles().stream().map(p -> p.withWeight(1)).toList());
    Report generated = EVALUATION.run(Prints.of(recipe));
    Report stored = EVALUATION.run(Prints.open(Dataset.write(recipe, directory).folder()));

    assertThat(generated.protocol()).isEqualTo(Protocol.ALL_PAIRS);
    assertThat(countPairs(generated.overall())).containsExactly(3L, 12L);
    assertThat(generated.byProfiles()).hasSizeGreaterThan(1);
    assertThat(stored.byProfiles().values())
        .map(ProfileRatesTest::countPairs)
        .isEqualTo(
            generated.byProfiles().values().stream().map(ProfileRatesTest::countPairs).toList());
  }

  @Test
  void searchOfWeightedGalleryCountsOnlyForTheProfileOfItsMate() throws IOException {
    Recipe numbered = createRecipe("optical", "capacitive").withSubjects(6);
    Prints prints =
        Prints.of(
            numbered.withProfiles(numbered.profiles().stream().map(p -> p.withWeight(1)).toList()));
    Report report =
        EVALUATION
            .withProtocol(Protocol.CLOSED_SET)
            .withDistractors(prints.generateDistractors(2))
            .run(prints);

    assertThat(report.byProfiles().keySet())
        .map(ProfilePair::reference)
        .contains("optical", "capacitive", "distractors");
    assertThat(report.byProfiles().values())
        .allSatisfy(
            rates ->
                assertThat(rates.identification().orElseThrow().matedSearches())
                    .isEqualTo(rates.genuinePairs()));
  }

  @Test
  void latentsAreOneMoreProfile() throws IOException {
    Prints latents = Prints.of(createRecipe("latent").withSize(200, 200));
    Report report = EVALUATION.withProbes(latents).run(Prints.of(createRecipe("optical")));
    assertThat(report.protocol()).isEqualTo(Protocol.CLOSED_SET);
    assertThat(report.byProfiles()).containsOnlyKeys(new ProfilePair("optical", "latent"));
    assertThat(report.byGrade()).isNotEmpty();
  }

  @Test
  void excludesPairsOfOneTouchAtTwoResolutions() throws IOException {
    Prints references = Prints.of(createRecipe("optical"));
    Evaluation evaluation = EVALUATION.withProbes(Prints.of(createRecipe("optical").withPpi(1000)));
    Path csv = directory.resolve("pairs.csv");
    assertThat(evaluation.exportPairs(references, csv)).isEqualTo(36 - 6);
    assertThat(csv).content().contains("probe/1_2_1,1_2_2,1").doesNotContain("probe/1_2_1,1_2_1");
    assertThat(evaluation.withProtocol(Protocol.CLOSED_SET).exportPairs(references, csv))
        .isEqualTo(9);
  }

  @Test
  void rejectsOtherPeopleAndTheSamePrints() {
    Prints references = Prints.of(createRecipe("optical"));
    Recipe probes = createRecipe("capacitive");
    Map.of(
            "seeds are 1 and 2",
            probes.withSeed(2),
            "builds",
            probes.withBuild(Options.NONE.with("wear", 0)),
            "patterns",
            probes.withPatterns("whorl"),
            "the same prints",
            createRecipe("optical").withImpressions(3))
        .forEach(
            (message, recipe) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> EVALUATION.withProbes(Prints.of(recipe)).run(references))
                    .withMessageContaining(message));
  }

  @Test
  void distractorsMustBeOtherPeopleOnAnySensor() throws IOException {
    Prints prints = Prints.of(createRecipe("optical", "desktop"));
    Evaluation search = EVALUATION.withProtocol(Protocol.CLOSED_SET);
    Recipe distractors = createRecipe("capacitive");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.withDistractors(Prints.of(distractors)).run(prints))
        .withMessageContaining("same fingers");
    Path csv = directory.resolve("pairs.csv");
    assertThat(
            search.withDistractors(Prints.of(distractors.withoutBuild())).exportPairs(prints, csv))
        .isEqualTo(9 * 6);
    assertThat(prints.generateDistractors(4).size()).isEqualTo(4);
  }
}
