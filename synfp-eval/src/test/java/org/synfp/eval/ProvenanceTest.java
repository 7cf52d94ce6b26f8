package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.eval.PerturbationSweep.Factor;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ProvenanceTest {
  private static final Recipe RECIPE =
      Recipe.preset("hard")
          .withGenerator("gabor")
          .withSubjects(1)
          .withImpressions(2)
          .withSize(128, 128);
  private static final Evaluation EVALUATION =
      Evaluation.of(new MinutiaCountMatcher()).withThreshold(0);

  @TempDir Path directory;

  /** A plug-in without ground truth, fitted without mates. */
  public static final class BlankGenerator implements Generator {
    @Override
    public String name() {
      return "blank";
    }

    @Override
    public GreyImage render(Contact contact, Chance chance) {
      return GreyImage.of(
          contact.width(), contact.height(), new byte[contact.width() * contact.height()]);
    }

    @Override
    public boolean preservesGroundTruth() {
      return false;
    }

    @Override
    public boolean isFittedWithoutMates() {
      return true;
    }
  }

  private static final class MinutiaCountMatcher implements Matcher.OfMinutiae<Integer> {
    @Override
    public String name() {
      return "count";
    }

    @Override
    public Integer enrol(Template template) {
      return template.minutiae().size();
    }

    @Override
    public double compare(Integer probe, Integer candidate) {
      return -Math.abs(probe - candidate);
    }
  }

  private List<String> writeFormats(ReportableResult result) throws IOException {
    Path output = directory.resolve("report");
    result.write(output);
    return List.of(
        result.summary(),
        Files.readString(output.resolve("report.json")),
        Files.readString(output.resolve("report.html")));
  }

  @Test
  void reportsPresetAndGenerator() throws IOException {
    Path dataset = Dataset.write(RECIPE, directory.resolve("dataset")).folder();
    for (ReportableResult result :
        List.of(
            EVALUATION.run(Prints.open(dataset.resolve("images"))),
            EVALUATION.compare(Prints.open(dataset), Prints.open(dataset)),
            GallerySearch.of(EVALUATION, Population.of(RECIPE)).withProbes(1, 1).run())) {
      assertThat(writeFormats(result))
          .allSatisfy(text -> assertThat(text).contains("hard", "gabor"));
    }
  }

  @Test
  void reportsLimitationsAndOmitsImagesOfPlugins() throws IOException {
    Population population = Population.of(RECIPE.withGenerator("blank"));
    Dataset dataset = Dataset.writer(population).write(directory.resolve("dataset"));
    assertThat(dataset.folder().resolve("images/000/1_2_1.iso")).doesNotExist();
    for (Prints prints : List.of(Prints.of(population), Prints.open(dataset.folder()))) {
      assertThat(writeFormats(EVALUATION.run(prints)))
          .allSatisfy(
              text -> assertThat(text).contains("without mates").doesNotContain("class=\"print\""));
      assertThatIllegalArgumentException().isThrownBy(() -> EVALUATION.withTemplates().run(prints));
    }
    assertThatIllegalStateException()
        .isThrownBy(population.impressions().findFirst().orElseThrow()::truth);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Dataset.writer(population)
                    .withOutput(Output.STANDARD.with(GroundTruthMap.MASKS))
                    .write(directory.resolve("masks")));
  }

  @Test
  void fittedWithoutMatesIsStoredPerProfile() throws IOException {
    CaptureProfile profile = RECIPE.profiles().get(0);
    Recipe recipe =
        RECIPE.withProfiles(
            List.of(profile, profile.withName("other").withGenerator(Recipe.Step.of("blank"))));
    RecipeFile file =
        RecipeFile.parse(RecipeFile.of(Population.of(recipe), Output.STANDARD).json());
    assertThat(recipe.profiles())
        .map(p -> file.isFittedWithoutMates(p).orElseThrow())
        .containsExactly(false, true);
  }

  @Test
  void searchProbesWithSecondProfile() throws IOException {
    CaptureProfile profile = RECIPE.profiles().get(0);
    Recipe recipe = RECIPE.withProfiles(List.of(profile, profile.withName("probe-sensor")));
    assertThat(GallerySearch.of(EVALUATION, Population.of(recipe)).withProbes(1, 1).run().summary())
        .contains("probe-sensor");
  }

  @Test
  void sweepReportsOnlyFactorsThatAffectMatcherInput() throws IOException {
    var levels = Map.of(Factor.SHIFT, List.of(0.0), Factor.NOISE, List.of(1.0, 40.0));
    Recipe recipe = RECIPE.withSize(256, 256);
    PerturbationSweep extracted = EVALUATION.sweep(recipe, levels);
    assertThat(extracted.medianScore(Factor.NOISE, 40))
        .isLessThan(extracted.medianScore(Factor.NOISE, 1));

    PerturbationSweep templates = EVALUATION.withTemplates().sweep(recipe, levels);
    assertThat(templates.fnmr()).containsOnlyKeys(Factor.SHIFT);
    assertThat(templates.summary()).contains("Not measured", "hard");
  }

  @Test
  void sweepOfPhotosRejectsContactFactors() {
    Recipe recipe = Recipe.preset("contactless").withSubjects(1).withFingers(1).withSize(160, 160);
    var levels = Map.of(Factor.PRESSURE, List.of(1.0), Factor.MOISTURE, List.of(1.0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EVALUATION.sweep(recipe, levels))
        .withMessageContainingAll("[pressure, moisture] cannot be measured", "contactless");
  }
}
