package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Finger;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Templates;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.sample.PrintSet;

class ProbeSetTest {
  private static final Evaluation EVALUATION =
      Evaluation.of(() -> new StubMatcher(StubMatcher.PERFECT));

  @TempDir Path directory;

  /** The names are those of {@link StubMatcher#writePrints}, and the images are different. */
  private Prints writeProbes(int firstFinger, int lastFinger) throws IOException {
    Path probes = directory.resolve("probes");
    for (int finger = firstFinger; finger <= lastFinger; finger++) {
      for (int impression = 1; impression <= 2; impression++) {
        StubMatcher.writePrint(probes, finger + "_" + impression, finger, 100 + impression);
      }
    }
    return Prints.open(probes);
  }

  private Prints writeReferences(int fingerCount) throws IOException {
    return Prints.open(StubMatcher.writePrints(directory.resolve("references"), fingerCount, 3));
  }

  @Test
  void eachProtocolComparesProbesWithReferences() throws IOException {
    Prints references =
        writeReferences(4).withClasses(Map.of("1", "a", "2", "a", "3", "a", "4", "b"));
    Evaluation evaluation = EVALUATION.withProbes(writeProbes(2, 5));
    Map<Protocol, List<Long>> expectedCounts =
        Map.of(
            Protocol.ALL_PAIRS,
            List.of(18L, 78L),
            Protocol.FVC,
            List.of(18L, 13L),
            Protocol.PAPER,
            List.of(18L, 4L),
            Protocol.CLOSED_SET,
            List.of(6L, 18L),
            Protocol.OPEN_SET,
            List.of(2L, 14L),
            Protocol.MULTI_TOUCH,
            List.of(6L, 26L));
    for (Protocol protocol : Protocol.values()) {
      Report report = evaluation.withProtocol(protocol).run(references);
      VerificationMetrics overall = report.overall();
      assertThat(List.of(overall.genuinePairs(), overall.impostorPairs()))
          .as(protocol.label())
          .isEqualTo(expectedCounts.get(protocol));
      assertThat(overall.eer().orElseThrow().value()).isZero();
      assertThat(report.byProfiles()).containsOnlyKeys(new ProfilePair("references", "probes"));
      assertThat(report.byProfiles().values())
          .singleElement()
          .extracting(VerificationMetrics::identification)
          .isEqualTo(overall.identification());
    }
  }

  @Test
  void paperProtocolSamplesImpostorPairsAcrossSets() {
    PrintSet references = StubMatcher.createPrints(70, 1, finger -> "whorl").set;
    PrintSet prints = references.withProbes(references);
    ComparisonPairs pairs = PairGenerator.PAPER.createPairs(prints, 0, 1);
    assertThat(pairs.size()).isEqualTo(70 + 4000);
    assertThat(pairs.streamIndices())
        .allMatch(i -> prints.isProbe(pairs.getProbe(i)) && !prints.isProbe(pairs.getCandidate(i)));
  }

  @Test
  void exportedPairsAreImportedByNameOrPathAndComparedWithBaseline() throws IOException {
    Prints references = writeReferences(3);
    Evaluation evaluation = EVALUATION.withProbes(writeProbes(1, 3));
    evaluation.run(references).write(directory.resolve("baseline"));
    assertThat(directory.resolve("baseline/report.json"))
        .content()
        .contains("\"probe\": \"probes\"");
    Path csv = directory.resolve("pairs.csv");
    assertThat(evaluation.exportPairs(references, csv)).isEqualTo(54);
    List<String[]> rows =
        Files.readAllLines(csv).stream().skip(1).map(line -> line.split(",", -1)).toList();
    assertThat(rows.get(0)).startsWith("probe/1_1", "1_1", "1");
    for (int column : new int[] {0, 4}) {
      Files.writeString(
          csv,
          rows.stream()
              .map(row -> row[column] + "," + row[column + 1] + "," + row[2])
              .collect(Collectors.joining("\n", "probe,candidate,score\n", "\n")));
      Report report =
          evaluation
              .withBaseline(directory.resolve("baseline"))
              .importScores(references, csv, true);
      assertThat(report.overall().eer().orElseThrow().value()).isZero();
      assertThat(report.baseline()).isPresent();
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> evaluation.importScores(references, csv, false))
        .withMessageContaining("--lower-is-better");
  }

  @Test
  void rejectsSameSetAndCopiesAndDisjointFingers() throws IOException {
    Prints references = writeReferences(3);
    Map<String, Prints> probesByMessage =
        Map.of(
            "the same files",
            references,
            "copies of the references",
            Prints.open(StubMatcher.writePrints(directory.resolve("copy"), 3, 2)),
            "no finger in common",
            writeProbes(7, 8));
    probesByMessage.forEach(
        (message, probes) ->
            assertThatIllegalArgumentException()
                .isThrownBy(() -> EVALUATION.withProbes(probes).run(references))
                .withMessageContaining(message));
  }

  @Test
  void rejectsDistractorsThatAreProbes() throws IOException {
    Prints probes = writeProbes(1, 3);
    Evaluation evaluation =
        EVALUATION.withProbes(probes).withProtocol(Protocol.CLOSED_SET).withDistractors(probes);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> evaluation.run(writeReferences(3)))
        .withMessageContaining("among the prints themselves");
  }

  @Test
  void rejectsTemplatesOfOtherPeopleUnderEqualNames() throws IOException {
    Prints references = writeTemplates("first", 1, 1);
    Evaluation sourceAfis = Evaluation.of("sourceafis");
    assertThat(
            sourceAfis
                .withProbes(writeTemplates("mates", 1, 2))
                .run(references)
                .overall()
                .genuinePairs())
        .isEqualTo(10);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sourceAfis.withProbes(writeTemplates("others", 2, 1)).run(references))
        .withMessageContaining("different people");
  }

  private Prints writeTemplates(String name, long seed, int impression) throws IOException {
    Path templates = Files.createDirectory(directory.resolve(name));
    Recipe recipe =
        Recipe.preset("easy").withGenerator("gabor").withSeed(seed).withSubjects(10).withFingers(1);
    for (Finger finger : Population.of(recipe).fingers().toList()) {
      Files.write(
          templates.resolve(finger.subject() + "_1.iso"),
          Templates.iso(finger.impression(impression).truth().template()));
    }
    return Prints.open(templates);
  }
}
