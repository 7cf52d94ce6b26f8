package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.core.Traits;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.metrics.PeopleMetrics;
import org.synfp.eval.metrics.VerificationMetrics;

class PeopleRatesTest {
  private static final Options MIX =
      Options.NONE.with("age", "11,12,70").with("manual-work", 0.5).with("twins", 0.5);

  private static final Evaluation EVALUATION = Evaluation.ofOutsideScores().withThreshold(40);

  @TempDir Path directory;

  /** The subject number, position code and impression number in a print's name. */
  private record PrintName(int subject, int position, int impression) {
    static PrintName parse(String name) {
      int[] numbers = Stream.of(name.split("_")).mapToInt(Integer::parseInt).toArray();
      return new PrintName(numbers[0], numbers[1], numbers[2]);
    }
  }

  /** Impression 1 of each finger is at 0 years, and impression 2 at 2.5 years. */
  private static Recipe createRecipe(int subjectCount) {
    Recipe recipe =
        Recipe.preset("optical").withGenerator("gabor").withImpressions(1).withSize(32, 32);
    CaptureProfile first = recipe.profiles().get(0);
    return recipe
        .withProfiles(List.of(first, first.withName("later").withElapsedYears(2.5)))
        .withSubjects(subjectCount)
        .withPeople(MIX);
  }

  private static Subject getPerson(Population population, int number) {
    return population.subject(population.subject(number).duplicateOf().orElse(number));
  }

  private static int getFamily(Subject person) {
    return person.traits().orElseThrow().twinOf().orElse(person.number());
  }

  /** The matcher rejects the mates of 11-year-olds, and accepts the same finger of a twin. */
  private static double computeScore(Population population, PrintName first, PrintName second) {
    Subject a = getPerson(population, first.subject);
    Subject b = getPerson(population, second.subject);
    if (first.position != second.position || getFamily(a) != getFamily(b)) {
      return 1;
    }
    return a.number() == b.number() && a.traits().orElseThrow().age() == 11 ? 30 : 90;
  }

  private Report evaluate(Evaluation evaluation, Prints prints, Recipe recipe) throws IOException {
    Population population = Population.of(recipe);
    Path file = Files.createTempDirectory(directory, "scores").resolve("pairs.csv");
    evaluation.exportPairs(prints, file);
    List<String> lines = new ArrayList<>(List.of("probe,candidate,score"));
    try (Csv.Reader reader = Csv.openReader(file, List.of("probe", "candidate"))) {
      for (var row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        String probe = row.get().getText("probe");
        String candidate = row.get().getText("candidate");
        double score = computeScore(population, PrintName.parse(probe), PrintName.parse(candidate));
        lines.add(probe + "," + candidate + "," + score);
      }
    }
    return evaluation.importScores(prints, Files.write(file, lines), true);
  }

  private static long countSubjects(Recipe recipe, Predicate<Traits> predicate) {
    return Population.of(recipe).subjects().filter(s -> predicate.test(s.traits().get())).count();
  }

  private static double getFnmr(Map<String, VerificationMetrics> groups, String label) {
    return groups.get(label).atThreshold().orElseThrow().fnmr().value();
  }

  private static double getFmr(Map<String, VerificationMetrics> groups, String label) {
    return groups.get(label).atThreshold().orElseThrow().fmr().value();
  }

  @Test
  void ratesAreSeparatedByTraitsTimeAndKinship() throws IOException {
    Recipe recipe = createRecipe(16);

    Report report = evaluate(EVALUATION, Prints.of(recipe), recipe);

    PeopleMetrics metrics = report.byPeople();
    assertThat(metrics.byAge().keySet()).containsExactly("5-11", "12-17", "65-90");
    assertThat(getFnmr(metrics.byAge(), "5-11")).isEqualTo(1);
    assertThat(getFnmr(metrics.byAge(), "12-17")).isZero();
    assertThat(metrics.bySex().get("female").genuinePairs())
        .isEqualTo(2 * countSubjects(recipe, traits -> traits.sex() == Traits.Sex.FEMALE));
    assertThat(metrics.byManualWork().get("yes").genuinePairs())
        .isEqualTo(2 * countSubjects(recipe, Traits::manualWork));
    assertThat(metrics.byElapsedYears().get("0").genuinePairs()).isZero();
    assertThat(metrics.byElapsedYears().get("2.5").genuinePairs()).isEqualTo(32);
    // Each pair of twins has 2 positions, with 2 by 2 impressions.
    assertThat(metrics.byKinship().get("twins").impostorPairs())
        .isEqualTo(8 * countSubjects(recipe, traits -> traits.twinOf().isPresent()));
    assertThat(getFmr(metrics.byKinship(), "twins")).isEqualTo(1);
    assertThat(getFmr(metrics.byKinship(), "unrelated")).isZero();
    assertThat(report.summary())
        .contains("By sex", "By age", "By manual work", "By years between", "By kinship")
        .containsOnlyOnce("cannot show a matcher's demographic bias");
  }

  @Test
  void searchHasTraitsAndTimeOfItsProbe() throws IOException {
    Recipe recipe = createRecipe(16).withPeople(Options.NONE.with("twins", 0));

    PeopleMetrics metrics =
        evaluate(EVALUATION.withProtocol(Protocol.CLOSED_SET), Prints.of(recipe), recipe)
            .byPeople();

    assertThat(metrics.byAge().get("5-11").identification().orElseThrow().matedSearches())
        .isEqualTo(2 * countSubjects(recipe, traits -> traits.age() == 11));
    assertThat(metrics.byElapsedYears()).containsOnlyKeys("2.5");
    assertThat(metrics.byElapsedYears().get("2.5").identification().orElseThrow().matedSearches())
        .isEqualTo(32);
    assertThat(metrics.byKinship()).isEmpty();
  }

  @Test
  void datasetGivesSameRatesAsItsPopulation() throws IOException {
    Recipe recipe =
        createRecipe(8).withFingers(1).withDuplicates(0.25).withPeople(MIX.with("twins", 1));
    Prints stored = Prints.open(Dataset.write(recipe, directory.resolve("dataset")).folder());

    Report report = evaluate(EVALUATION, stored, recipe);
    report.write(directory.resolve("report"));

    assertThat(report.byPeople())
        .isEqualTo(evaluate(EVALUATION, Prints.of(recipe), recipe).byPeople());
    assertThat(getFmr(report.byPeople().byKinship(), "twins")).isEqualTo(1);
    assertThat(getFmr(report.byPeople().byKinship(), "unrelated")).isZero();
    assertThat(directory.resolve("report/report.json")).content().contains("\"twins\"");
    assertThat(directory.resolve("report/report.html")).content().contains("impostors: twins");
  }

  @Test
  void probesOfOtherPeopleAreRejectedWithCause() {
    Recipe recipe = createRecipe(2);
    Map<Recipe, String> causes =
        Map.of(
            recipe.withDuplicates(0.1), "fractions of duplicates are 0.0 and 0.1",
            recipe.withPeople(Options.NONE.with("twins", 0)), "mixes of people");

    causes.forEach(
        (other, cause) ->
            assertThatIllegalArgumentException()
                .isThrownBy(
                    () ->
                        EVALUATION
                            .withProbes(Prints.of(other))
                            .exportPairs(Prints.of(recipe), directory.resolve("pairs.csv")))
                .withMessageContaining(cause));
  }
}
