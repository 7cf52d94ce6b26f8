package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.eval.Audit.Entry;
import org.synfp.eval.Audit.Status;
import org.synfp.eval.Audit.Verdict;
import org.synfp.eval.metrics.ChanceMatchEstimate;

/** Tests the audit's rules with a stub matcher. Real fingers are numbered from 1. */
class AuditTest {
  private static final int FIRST_SYNTHETIC_FINGER = 101;
  private static final Prints REAL = Prints.of(createImages(1, 30, 2));
  private static final Prints SYNTHETIC = Prints.of(createImages(FIRST_SYNTHETIC_FINGER, 100, 1));

  /** Non-mated scores follow a standard normal distribution, so 0.13% of them reach 3. */
  private static final StubMatcher.ScoreFunction RANDOM_SCORES =
      StubMatcher.createNoisyScores(20, 1);

  @TempDir Path directory;

  @Test
  void matchesAtNonMatedRateAreNotAboveChance() throws IOException {
    int aboveChanceCount = 0;
    for (int seed = 0; seed < 20; seed++) {
      Audit audit =
          createEvaluation(2.5, StubMatcher.createNoisyScores(20, seed)).audit(SYNTHETIC, REAL);
      assertThat(audit.verdict()).isNotEqualTo(Verdict.PASSED);
      assertThat(audit.chance().orElseThrow().matches().expected())
          .isCloseTo(0.0062 * 6000, within(35.0));
      aboveChanceCount += audit.verdict() == Verdict.ABOVE_CHANCE ? 1 : 0;
    }
    assertThat(aboveChanceCount).isLessThanOrEqualTo(1);
  }

  @Test
  void manyWeakMatchesAreAboveChance() throws IOException {
    Audit audit =
        createEvaluation(3, (a, b) -> isLeakedPair(a, b, 30) ? 3.5 : RANDOM_SCORES.score(a, b))
            .audit(SYNTHETIC, REAL);
    assertThat(audit.beyondChance()).isEmpty();
    assertThat(audit.verdict()).isEqualTo(Verdict.ABOVE_CHANCE);
  }

  @Test
  void oneStrongMatchIsAboveChance() throws IOException {
    Audit audit =
        createEvaluation(3, (a, b) -> isLeakedPair(a, b, 1) ? 20 : RANDOM_SCORES.score(a, b))
            .audit(SYNTHETIC, REAL);
    assertThat(audit.matches()).isLessThanOrEqualTo(audit.chance().orElseThrow().matches().high());
    assertThat(audit.beyondChance()).extracting(Entry::name).containsExactly("101_1");
    assertThat(audit.verdict()).isEqualTo(Verdict.ABOVE_CHANCE);
  }

  @Test
  void duplicateFingerIsExcludedFromChanceRate() throws IOException {
    Map<String, GreyImage> real = createImages(1, 30, 2);
    real.put("again_1", createImage(1, 3));
    ChanceMatchEstimate estimate =
        createEvaluation(9, RANDOM_SCORES).audit(SYNTHETIC, Prints.of(real)).chance().orElseThrow();
    assertThat(estimate.twins()).isOne();
    assertThat(estimate.rate().count()).isZero();
  }

  @Test
  void chanceRateIsAbsentWithoutSubjectFingers() throws IOException {
    Map<String, GreyImage> real = new LinkedHashMap<>();
    createImages(1, 30, 2).values().forEach(image -> real.put("IMG_" + real.size(), image));
    Audit audit = createEvaluation(3, RANDOM_SCORES).audit(SYNTHETIC, Prints.of(real));
    assertThat(audit.chance()).isEmpty();
    assertThat(audit.verdict()).isEqualTo(Verdict.NOT_PASSED);
  }

  @Test
  void estimatesThresholdOfUncalibratedMatcherFromRealPrints() throws IOException {
    Evaluation uncalibrated = Evaluation.of(new BlankRejectingMatcher(RANDOM_SCORES));
    Prints singlePrint = Prints.of(createImages(FIRST_SYNTHETIC_FINGER, 1, 1));
    // A standard normal variable exceeds 3.19 with a probability of 0.07%.
    assertThat(uncalibrated.audit(singlePrint, Prints.of(createImages(1, 90, 2))).threshold())
        .isCloseTo(3.19, within(0.3));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> uncalibrated.audit(singlePrint, REAL))
        .withMessageContaining("specify a threshold");

    Map<String, GreyImage> misnamed = new LinkedHashMap<>();
    createImages(1, 90, 2).values().forEach(image -> misnamed.put(misnamed.size() + "_1", image));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> uncalibrated.audit(singlePrint, Prints.of(misnamed)));
  }

  @Test
  void printThatCannotBeComparedFailsAudit() throws IOException {
    StubMatcher.ScoreFunction scoreFunction =
        (a, b) ->
            switch (a.finger()) {
              case 101 -> b.finger() == 7 ? Double.NaN : RANDOM_SCORES.score(a, b);
              case 102 -> throw new IllegalStateException("crashed");
              case 103 -> 0;
              default -> RANDOM_SCORES.score(a, b);
            };
    Map<String, GreyImage> synthetic = createImages(FIRST_SYNTHETIC_FINGER, 4, 1);
    synthetic.put("blank", createImage(0, 0));
    Audit audit = createEvaluation(9, scoreFunction).audit(Prints.of(synthetic), REAL);
    assertThat(audit.entries(Status.NOT_COMPARED))
        .extracting(Entry::doubt)
        .containsExactly(
            "a comparison gave no score",
            "crashed",
            "it would not match even a copy of itself",
            "blank");
    assertThat(audit.entries(Status.ANONYMOUS)).extracting(Entry::name).containsExactly("104_1");
    assertThat(audit.verdict()).isEqualTo(Verdict.NOT_PASSED);
  }

  @Test
  void enrolmentFailureOfRealPrintAbortsAudit() {
    Map<String, GreyImage> real = createImages(1, 3, 1);
    real.put("4_1", createImage(0, 0));
    assertThatIOException()
        .isThrownBy(() -> createEvaluation(9, RANDOM_SCORES).audit(SYNTHETIC, Prints.of(real)))
        .withMessageContaining("4_1 (blank)");
  }

  @Test
  void writesScoreBandsAndReportForDistanceMatcher() throws IOException {
    StubMatcher distanceMatcher =
        new BlankRejectingMatcher(
            (a, b) -> a.finger() == b.finger() ? 0 : isLeakedPair(a, b, 3) ? b.finger() : 9) {
          @Override
          public boolean higherIsBetter() {
            return false;
          }

          @Override
          public OptionalDouble threshold() {
            return OptionalDouble.of(1);
          }
        };
    Audit audit = Evaluation.of(distanceMatcher).withThreshold(2).audit(SYNTHETIC, REAL);
    assertThat(audit.summary().replaceAll(" +", " "))
        .contains(" over 2 98 98%\n 2 to over 1 1 1%\n 1 or less 1 1%\n", " 0 98\n 2 2\n");

    audit.write(directory);
    assertThat(Files.readAllLines(directory.resolve("audit.csv")))
        .hasSize(101)
        .contains("102_1,linkable,2,2.0,2_1,0,,toy", "103_1,anonymous,0,3.0,3_1,0,,toy");
    assertThat(directory.resolve("report.json")).content().contains("\"linkable\": 2,");
    assertThat(directory.resolve("report.html")).content().doesNotContain("class=\"print\"");
    audit.withRealImages().write(directory);
    assertThat(directory.resolve("report.html")).content().contains("class=\"print\"");
  }

  /**
   * Returns whether {@code probe} is one of the first {@code leakedFingerCount} synthetic fingers
   * and {@code candidate} is the real finger with the same index.
   */
  private static boolean isLeakedPair(
      StubMatcher.Id probe, StubMatcher.Id candidate, int leakedFingerCount) {
    return probe.finger() - FIRST_SYNTHETIC_FINGER + 1 == candidate.finger()
        && candidate.finger() <= leakedFingerCount;
  }

  private static Evaluation createEvaluation(
      double threshold, StubMatcher.ScoreFunction scoreFunction) {
    return Evaluation.of(new BlankRejectingMatcher(scoreFunction)).withThreshold(threshold);
  }

  private static Map<String, GreyImage> createImages(
      int firstFinger, int fingerCount, int impressionCount) {
    Map<String, GreyImage> images = new LinkedHashMap<>();
    for (int finger = firstFinger; finger < firstFinger + fingerCount; finger++) {
      for (int impression = 1; impression <= impressionCount; impression++) {
        images.put(finger + "_" + impression, createImage(finger, impression));
      }
    }
    return images;
  }

  /** Returns an image one pixel wide, which a horizontal flip leaves unchanged. */
  private static GreyImage createImage(int finger, int impression) {
    return GreyImage.of(1, 2, new byte[] {(byte) finger, (byte) impression});
  }

  private static class BlankRejectingMatcher extends StubMatcher {
    BlankRejectingMatcher(ScoreFunction scoreFunction) {
      super(scoreFunction);
    }

    @Override
    public Id enrol(GreyImage image) {
      if (image.get(0, 0) == 0) {
        throw new IllegalArgumentException("blank");
      }
      return new Id(image.get(0, 0), image.get(0, 1));
    }
  }
}
