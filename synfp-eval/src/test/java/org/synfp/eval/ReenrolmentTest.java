package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.core.Finger;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.Format;
import org.synfp.encoding.Templates;
import org.synfp.eval.GallerySearch.Reference;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.person.GeneratedPrints;
import org.synfp.eval.sample.GeneratedFinger;

/** Generated galleries with planted re-enrolments. */
class ReenrolmentTest {
  private static final Recipe RECIPE =
      Recipe.preset("easy")
          .withGenerator("gabor")
          .withSubjects(6)
          .withImpressions(1)
          .withDuplicates(0.5)
          .withPeople(Options.NONE.with("missing", 0.2));
  private static final Evaluation EVALUATION = Evaluation.of("sourceafis").withTemplates();

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void pairIsMatedIfAndOnlyIfItIsOfOneFingerOfOnePerson(Protocol protocol) {
    Population population = Population.of(RECIPE.withSubjects(20).withImpressions(2));
    GeneratedPrints persons = new GeneratedPrints(population);

    ComparisonPlan plan =
        EVALUATION.withProtocol(protocol).getSettings().createPlan(Prints.of(population));

    int reenrolmentPairCount = 0;
    for (int pair = 0; pair < plan.pairs().size(); pair++) {
      GeneratedFinger probe = getFinger(plan, plan.pairs().getProbe(pair));
      GeneratedFinger candidate = getFinger(plan, plan.pairs().getCandidate(pair));
      boolean mated =
          probe.position() == candidate.position()
              && persons.getPerson(probe.subject()) == persons.getPerson(candidate.subject());
      assertThat(ComparisonPlan.isMated(plan.prints(), plan.pairs(), pair)).isEqualTo(mated);
      reenrolmentPairCount += mated && probe.subject() != candidate.subject() ? 1 : 0;
    }
    assertThat(reenrolmentPairCount).isPositive();
  }

  @Test
  void nonMatedProbesAndDistractorsAreNeverReenrolments() {
    Population population = Population.of(RECIPE.withDuplicates(0.3));

    assertThat(new GeneratedPrints(population).selectNonMatedSubjects(50))
        .hasSize(50)
        .allMatch(subject -> population.subject(subject).duplicateOf().isEmpty());
    assertThat(Prints.of(population).generateDistractors(30).set.getPrintIndicesByFinger())
        .hasSize(30);
  }

  @Test
  void galleryOutOfSubjectOrderIsRejected() {
    Stream<Reference> references =
        Stream.of(2, 1)
            .map(
                s ->
                    new Reference(
                        s, FingerPosition.RIGHT_INDEX, null, () -> Template.of(9, 9, List.of())));
    PersonSearch search = PersonSearch.identification(EVALUATION).withProbes(1, 0);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.run(Population.of(RECIPE), references.iterator()))
        .withMessageEndingWith("but 1 follows 2");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void reenrolmentIsNoImpostorInFingerSearchesOrSweeps() throws IOException {
    SearchResult result =
        GallerySearch.of(EVALUATION, Population.of(RECIPE)).withProbes(2, 6).run();

    assertThat(result.rankOne().value()).isOne();
    assertThat(result.probes()).allMatch(probe -> probe.matches() == 0);
    assertThat(
            EVALUATION
                .sweep(RECIPE, Map.of(PerturbationSweep.Factor.ROTATION, List.of(5.0)))
                .summary())
        .contains(Prints.of(RECIPE).set.getPrintIndicesByFinger().size() + " fingers");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void shardedStreamedAndStoredDeduplicationAgree() throws Exception {
    Population population = Population.of(RECIPE);
    Dataset dataset = writeTemplates(population);
    PersonSearch search = PersonSearch.deduplication(EVALUATION);

    PersonSearchResult expected = search.run(Prints.open(dataset.folder()));
    PersonSearchResult streamed = search.run(population, dataset);
    PersonSearchResult merged =
        copyBySerialization(search.run(population, new Shard(2, 2)))
            .plus(search.run(population, List.<Reference>of().iterator()))
            .plus(search.run(population, new Shard(1, 2)));

    assertThat(expected.overall().matedSearches()).isEqualTo(3);
    assertThat(expected.overall().rankOne().orElseThrow().count()).isPositive();
    assertThat(merged.summary()).isEqualTo(streamed.summary());
    assertThat(merged.byFingers()).isEqualTo(expected.byFingers());
    assertThat(readCandidates(merged)).isEqualTo(readCandidates(expected));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> merged.plus(search.withProbes(1, 1).run(population, dataset)));
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void slapFingersAreSearchedAmongRolledPrints() throws IOException {
    Population population = Population.of(Recipe.preset("tenprint").withSubjects(2).withFingers(2));
    Dataset dataset = writeTemplates(population);
    PersonSearch search = PersonSearch.identification(EVALUATION).withProbes(0, 2);

    for (PersonSearchResult result :
        List.of(search.run(Prints.open(dataset.folder())), search.run(population, dataset))) {
      assertThat(result.byFingers()).containsOnlyKeys(1, 2);
      assertThat(result.overall().atThreshold().orElseThrow().fnmr().toString())
          .startsWith("0 of 2");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void ownPrintsAreRejectedIfTheirNamesOrKeyAreWrong() throws IOException {
    Population population =
        Population.of(Recipe.preset("easy").withGenerator("gabor").withFingers(4));
    Path named = Files.createDirectory(directory.resolve("named"));
    Path unnumbered = Files.createDirectory(directory.resolve("unnumbered"));
    for (int subject = 1; subject <= 5; subject++) {
      // Subjects 4 and 5 are re-enrolments of 1 and 2.
      for (Finger finger : population.subject((subject - 1) % 3 + 1).fingers()) {
        String name = subject + "_" + finger.position().code();
        byte[] record = Templates.iso(finger.impression(subject).truth().template());
        Files.write(named.resolve(name + "_1.iso"), record);
        Files.write(unnumbered.resolve(name + ".iso"), record);
      }
    }
    Path key = Files.writeString(directory.resolve("key.csv"), "subject,duplicate_of\n4,1\n");
    PersonSearch search = PersonSearch.deduplication(EVALUATION);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.run(Prints.open(named).withAnswerKey(key)))
        .withMessageContainingAll("5_2_1 and 2_2_1 are one finger", "--answer-key");
    Files.writeString(key, "subject,duplicate_of\n4,1\n2,5\n");
    assertThat(search.run(Prints.open(named).withAnswerKey(key)).summary()).contains("2 of 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.run(Prints.open(unnumbered).withAnswerKey(key)))
        .withMessageContaining("may identify subjects");
  }

  private static GeneratedFinger getFinger(ComparisonPlan plan, int printIndex) {
    return plan.prints().get(printIndex).source().findFinger().orElseThrow();
  }

  private Dataset writeTemplates(Population population) throws IOException {
    return Dataset.writer(population)
        .withOutput(Output.STANDARD.withFormat(Format.ISO_2005))
        .write(directory.resolve("dataset"));
  }

  private String readCandidates(PersonSearchResult result) throws IOException {
    result.write(directory.resolve("report"));
    return Files.readString(directory.resolve("report/candidates.csv"));
  }

  private static PersonSearchResult copyBySerialization(PersonSearchResult result)
      throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(result);
    }
    return (PersonSearchResult)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
