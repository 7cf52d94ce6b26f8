package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.core.Recipe;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.ComparisonRunner;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

class ProtocolTest {
  private static final Evaluation PERFECT_EVALUATION =
      Evaluation.of(() -> new StubMatcher(StubMatcher.PERFECT));

  @Test
  void eachProtocolProducesExpectedPairs() {
    Prints prints = StubMatcher.createPrints(3, 2);
    assertThat(listPairNames(prints, Protocol.ALL_PAIRS)).hasSize(15).doesNotHaveDuplicates();
    assertThat(listPairNames(prints, Protocol.FVC))
        .containsExactly("1_1-1_2", "1_1-2_1", "1_1-3_1", "2_1-2_2", "2_1-3_1", "3_1-3_2");
    assertThat(listPairNames(prints, Protocol.CLOSED_SET))
        .hasSize(9)
        .allMatch(pairIndex -> pairIndex.matches("._2-._1"));
    assertThat(listPairNames(prints, Protocol.OPEN_SET))
        .containsExactly(
            "1_2-1_1", "1_2-3_1", "2_1-1_1", "2_1-3_1", "2_2-1_1", "2_2-3_1", "3_2-1_1", "3_2-3_1");
  }

  @Test
  void paperPresetReproducesPairCountsOfTable4() {
    ComparisonPlan plan =
        ComparisonPlan.of(
            Prints.of(Recipe.preset("paper")).set, null, PairGenerator.PAPER, null, null);
    Map<String, Integer> genuineCounts = new TreeMap<>();
    Map<String, Integer> impostorCounts = new TreeMap<>();
    for (int pairIndex = 0; pairIndex < plan.pairs().size(); pairIndex++) {
      PrintHandle probe = plan.prints().get(plan.pairs().getProbe(pairIndex));
      PrintHandle candidate = plan.prints().get(plan.pairs().getCandidate(pairIndex));
      boolean isMated = probe.finger().equals(candidate.finger());
      (isMated ? genuineCounts : impostorCounts).merge(probe.pattern(), 1, Integer::sum);
      if (!isMated) {
        assertThat(candidate.pattern()).isEqualTo(probe.pattern());
        assertThat(List.of(probe.name(), candidate.name())).allMatch(name -> name.endsWith("_1"));
      }
    }
    assertThat(genuineCounts)
        .isEqualTo(
            Map.of(
                "ulnar-loop", 99_000,
                "radial-loop", 9_000,
                "whorl", 36_000,
                "arch", 18_000,
                "tented-arch", 18_000));
    assertThat(impostorCounts.values()).hasSize(5).containsOnly(4000);
  }

  @Test
  void rejectsPrintsIncompatibleWithProtocol() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                PERFECT_EVALUATION.withProtocol(Protocol.PAPER).run(StubMatcher.createPrints(3, 2)))
        .withMessageContaining("needs class labels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PERFECT_EVALUATION.run(StubMatcher.createPrints(3, 1)))
        .withMessageContaining("no mated pairs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PERFECT_EVALUATION.run(StubMatcher.createPrints(1, 3)))
        .withMessageContaining("no impostor pairs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Protocol.of("FVC2002"))
        .withMessageContaining("all-pairs, fvc, paper, closed-set, open-set");
    Prints generated = Prints.of(Recipe.preset("easy").withSubjects(2).withFingers(1));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                ComparisonPlan.of(
                    generated.set, null, PairGenerator.CLOSED_SET, generated.set, null))
        .withMessageContaining("same fingers");
    assertThat(
            ComparisonPlan.of(
                    generated.set,
                    null,
                    PairGenerator.CLOSED_SET,
                    generated.set.generateDistractors(3),
                    null)
                .pairs()
                .size())
        .isEqualTo(14 * 5);
  }

  @Test
  void tiedOrFailedNonMatedCandidateRanksAheadOfMate() throws IOException {
    // Probe 1 ranks its mate first. One non-mated candidate ties with the mate of probe 2, and two
    // outscore the mate of probe 3. One comparison of probe 4 fails.
    double[][] scores = {{9, 1, 1, 1}, {5, 5, 1, 1}, {7, 8, 6, 1}, {Double.NaN, 1, 1, 9}};
    IdentificationMetrics metrics =
        Evaluation.of(new StubMatcher((a, b) -> scores[a.finger() - 1][b.finger() - 1]))
            .withProtocol(Protocol.CLOSED_SET)
            .run(StubMatcher.createPrints(4, 2))
            .overall()
            .identification()
            .orElseThrow();
    assertThat(metrics.cmc().values().stream().map(rate -> rate.count()))
        .containsExactly(1L, 3L, 4L, 4L);
    assertThat(metrics.nonMatedSearches()).isZero();
  }

  @Test
  void openSetRatesMatchManualCalculation() throws IOException {
    // Odd fingers are enrolled. Finger n scores n against its mate; an even finger n scores n
    // against finger 1.
    StubMatcher.ScoreFunction scoreFunction =
        (a, b) ->
            a.finger() == b.finger() || (a.finger() % 2 == 0 && b.finger() == 1) ? a.finger() : 0;
    IdentificationMetrics metrics =
        Evaluation.of(new StubMatcher(scoreFunction))
            .withProtocol(Protocol.OPEN_SET)
            .withThreshold(38)
            .run(StubMatcher.createPrints(40, 2))
            .overall()
            .identification()
            .orElseThrow();
    assertThat(List.of(metrics.gallery(), metrics.matedSearches(), metrics.nonMatedSearches()))
        .containsExactly(20, 20, 40);
    assertThat(metrics.atThreshold().orElseThrow().fmr().count()).isEqualTo(4);
    assertThat(metrics.atFpir()).containsOnlyKeys(0.1);
    assertThat(metrics.atFpir().get(0.1).threshold()).isEqualTo(37);
    assertThat(metrics.atFpir().get(0.1).fnmr().count()).isEqualTo(18);
  }

  @Test
  void searchesAllDistractorsAcrossBatches() throws IOException {
    int distractorCount = 2 * ComparisonRunner.CHUNK_SIZE + 10;
    Prints distractors =
        new Prints(
            new PrintSet(
                "more",
                IntStream.range(0, distractorCount)
                    .mapToObj(i -> StubMatcher.createPrint(100 + i, 1, null))
                    .toList(),
                null));
    int lastDistractor = 99 + distractorCount;
    StubMatcher.ScoreFunction scoreFunction =
        (a, b) ->
            a.finger() == 1 && b.finger() == lastDistractor ? 99 : StubMatcher.PERFECT.score(a, b);
    VerificationMetrics metrics =
        Evaluation.of(() -> new StubMatcher(scoreFunction))
            .withProtocol(Protocol.CLOSED_SET)
            .withDistractors(distractors)
            .run(StubMatcher.createPrints(3, 2))
            .overall();
    assertThat(metrics.failedImpostor().count()).isZero();
    assertThat(metrics.identification().orElseThrow().gallery()).isEqualTo(distractorCount + 3);
    assertThat(metrics.identification().orElseThrow().cmc().get(1).count()).isEqualTo(2);
  }

  private static List<String> listPairNames(Prints prints, Protocol protocol) {
    ComparisonPairs pairs = protocol.getPairGenerator().createPairs(prints.set, 0, 1);
    return pairs
        .streamIndices()
        .mapToObj(
            i ->
                prints.set.get(pairs.getProbe(i)).name()
                    + "-"
                    + prints.set.get(pairs.getCandidate(i)).name())
        .toList();
  }
}
