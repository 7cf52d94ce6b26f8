package org.synfp.eval.fidelity;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.Images;
import org.synfp.eval.analysis.ErrorRateCalculator;
import org.synfp.eval.analysis.PairingCheck;
import org.synfp.eval.analysis.PolarityCheck;
import org.synfp.eval.analysis.ResultSubgroup;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.ComparisonRunner;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.matchers.SourceAfisExtractor;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** The feature values of one of the two sets that are compared. */
public final class FeatureDistributions {
  /** The distributions converge well below these limits, which bound a run to a few minutes. */
  private static final int MAX_PRINT_COUNT = 1000;

  private static final int MAX_IMPOSTOR_PAIR_COUNT = 50_000;
  private static final int MAX_SPLIT_COUNT = 20;
  private static final int MIN_SUBJECT_COUNT = 4;

  /** The first matcher's run. */
  public final ScoredRun scoredRun;

  /** The run of each matcher. All have the same prints and pairs. */
  public final List<ScoredRun> runs;

  private final RawScores results;
  private final List<Map<Feature, Double>> imageFeatures;

  private FeatureDistributions(List<ScoredRun> runs, List<Map<Feature, Double>> imageFeatures) {
    this.runs = List.copyOf(runs);
    scoredRun = runs.get(0);
    this.imageFeatures = imageFeatures;
    results = scoredRun.results();
  }

  /**
   * Measures {@code allPrints}, or a systematic sample of its fingers.
   *
   * @param withScores whether both sets have finger labels, so that pairs can be scored
   */
  static FeatureDistributions of(
      List<PairScorer> pairScorers,
      String stage,
      PrintSet allPrints,
      @Nullable QualityScorer scorer,
      boolean withScores)
      throws IOException {
    PrintSet prints = allPrints.sample(MAX_PRINT_COUNT);
    List<Map<Feature, Double>> imageFeatures =
        Collections.synchronizedList(
            new ArrayList<>(Collections.nCopies(prints.size(), new EnumMap<>(Feature.class))));
    ComparisonRunner.ImageObserver imageObserver =
        (printIndex, image, enrolledTemplate) -> {
          GreyImage resampledImage = Images.resample(image, GreyImage.STANDARD_PPI);
          imageFeatures.set(
              printIndex,
              ImageFeatureExtractor.of(
                  resampledImage, new SourceAfisExtractor().extract(image, enrolledTemplate)));
        };
    ComparisonPairs pairs =
        ComparisonPairs.of(sink -> samplePairs(withScores ? prints.size() : 0, prints, sink));
    ScoredRun scoredRun =
        pairScorers
            .get(0)
            .withStage(stage)
            .scorePairs(prints, hasThreshold -> pairs, scorer, imageObserver);
    PairingCheck.validatePairing(scoredRun);
    PolarityCheck.validatePolarity(scoredRun);
    List<ScoredRun> runs = new ArrayList<>(List.of(scoredRun));
    if (pairScorers.size() > 1 && withScores) {
      runs.add(
          pairScorers
              .get(1)
              .withStage(stage + " with keypoints")
              .scorePairs(prints, hasThreshold -> pairs, null));
    }
    return new FeatureDistributions(runs, imageFeatures);
  }

  /** Adds all mated pairs, and a random sample of the non-mated pairs with a fixed seed. */
  private static void samplePairs(int printCount, PrintSet prints, ComparisonPairs.Sink sink) {
    double samplingProbability = MAX_IMPOSTOR_PAIR_COUNT / (printCount * (printCount - 1) / 2.0);
    Chance random = new Chance(0);
    for (int a = 0; a < printCount; a++) {
      for (int b = a + 1; b < printCount; b++) {
        if (prints.getFingerIndex(a) == prints.getFingerIndex(b)
            || random.uniform() < samplingProbability) {
          sink.add(a, b);
        }
      }
    }
  }

  /**
   * Returns the values of {@code measure} for the selected prints, or their pairs, in ascending
   * order.
   */
  public double[] getSortedValues(Feature measure, IntPredicate printFilter) {
    return switch (measure) {
      case GENUINE, IMPOSTOR -> getSortedScores(results, measure == Feature.GENUINE, printFilter);
      case KEYPOINTS_GENUINE, KEYPOINTS_IMPOSTOR ->
          runs.size() > 1
              ? getSortedScores(
                  runs.get(1).results(), measure == Feature.KEYPOINTS_GENUINE, printFilter)
              : new double[0];
      default ->
          sortFiniteValues(
              IntStream.range(0, imageFeatures.size()).filter(printFilter),
              printIndex ->
                  measure == Feature.QUALITY
                      ? results.quality[printIndex]
                      : imageFeatures.get(printIndex).getOrDefault(measure, Double.NaN));
    };
  }

  private static double[] getSortedScores(
      RawScores results, boolean isMated, IntPredicate printFilter) {
    ComparisonPairs pairs = results.pairs;
    return sortFiniteValues(
        pairs
            .streamIndices()
            .filter(pairIndex -> results.isMated(pairIndex) == isMated)
            .filter(
                pairIndex ->
                    printFilter.test(pairs.getProbe(pairIndex))
                        && printFilter.test(pairs.getCandidate(pairIndex))),
        pairIndex -> results.scores.get(pairIndex));
  }

  private static double[] sortFiniteValues(IntStream indices, IntToDoubleFunction valueFunction) {
    return indices.mapToDouble(valueFunction).filter(Double::isFinite).sorted().toArray();
  }

  /** Returns random splits of the set in two, each as a predicate that selects the first half. */
  List<IntPredicate> createRandomSplits() {
    int[] groupIndices = assignGroupIndices(isSplitBySubject());
    int groupCount = Arrays.stream(groupIndices).max().orElse(0) + 1;
    Chance random = new Chance(0);
    Set<Set<Integer>> splits = new LinkedHashSet<>();
    for (int attempt = 0;
        attempt < 10 * MAX_SPLIT_COUNT && splits.size() < MAX_SPLIT_COUNT && groupCount > 1;
        attempt++) {
      double[] sortKeys =
          IntStream.range(0, groupCount).mapToDouble(groupIndex -> random.uniform()).toArray();
      List<Integer> order =
          IntStream.range(0, groupCount)
              .boxed()
              .sorted(Comparator.comparing(o -> sortKeys[o]))
              .toList();
      List<Integer> firstHalf = order.subList(0, groupCount / 2);
      splits.add(
          Set.copyOf(
              firstHalf.contains(0) ? firstHalf : order.subList(groupCount / 2, groupCount)));
    }
    return splits.stream().<IntPredicate>map(half -> i -> half.contains(groupIndices[i])).toList();
  }

  /**
   * One subject's fingers are correlated, so splits keep them together if names identify subjects.
   */
  public boolean isSplitBySubject() {
    return results.prints.hasFingerIds()
        && results.prints.getAll().stream().allMatch(print -> print.finger().lastIndexOf('_') > 0)
        && Arrays.stream(assignGroupIndices(true)).max().orElse(0) + 1 >= MIN_SUBJECT_COUNT;
  }

  private int[] assignGroupIndices(boolean bySubject) {
    Map<String, Integer> indexByGroup = new HashMap<>();
    return results.prints.getAll().stream()
        .map(PrintHandle::finger)
        .map(finger -> bySubject ? finger.substring(0, finger.lastIndexOf('_')) : finger)
        .mapToInt(groupName -> indexByGroup.computeIfAbsent(groupName, key -> indexByGroup.size()))
        .toArray();
  }

  /** Returns the error rates of {@code matcher}; empty if it scored no pairs. */
  public Optional<VerificationMetrics> computeMetrics(String matcher) {
    return runs.stream()
        .filter(run -> run.matcher().equals(matcher) && run.results().pairs.size() > 0)
        .findFirst()
        .map(
            run ->
                new ErrorRateCalculator(run.results(), PairGenerator.ALL_PAIRS, run.threshold())
                    .computeMetrics(ResultSubgroup.ALL));
  }
}
