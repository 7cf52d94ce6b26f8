package org.synfp.eval.privacy;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.synfp.core.math.Quantiles;
import org.synfp.core.support.SystematicSampler;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.matchers.CalibratedMatcher;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/**
 * Real prints that are audited as if they were synthetic. Their non-mated scores estimate the rate
 * of chance matches, and their mated scores the sensitivity to a leak.
 */
public final class AuditControlGroup {
  private static final int MIN_CONTROL_COUNT = 100;
  private static final int TARGET_PAIR_COUNT = 1_000_000;
  private static final int MIN_PAIR_COUNT = 200;

  /** The tail's scale is estimated between the top 5% of non-mated scores and the top 1.25%. */
  private static final double TAIL_FRACTION = 0.05;

  /** The multiplier of the estimated scale, since real tails are heavier than exponential. */
  private static final double TAIL_SCALE_FACTOR = 2;

  private final PrintSet real;
  private final BitSet isControl = new BitSet();
  private final int[] controlIndices;
  private final double[][] similarities;

  /**
   * Selects evenly spaced controls from {@code real}: {@code syntheticCount} of them, within
   * bounds.
   */
  public AuditControlGroup(PrintSet real, int syntheticCount) {
    this.real = real;
    int requestedCount =
        Math.max(MIN_CONTROL_COUNT, Math.min(syntheticCount, TARGET_PAIR_COUNT / real.size()));
    controlIndices =
        SystematicSampler.sampleIndices(real.size(), real.hasFingerIds() ? requestedCount : 0)
            .toArray();
    Arrays.stream(controlIndices).forEach(isControl::set);
    similarities = new double[controlIndices.length][];
  }

  int size() {
    return controlIndices.length;
  }

  public void searchGallery(
      MatcherPool matcherPool, AuditGallery gallery, Runnable progressCallback) throws IOException {
    matcherPool.forEach(
        controlIndices.length,
        (matcher, controlIndex) -> {
          int[] candidateIndices = listCandidateIndices(controlIndices[controlIndex]);
          AuditGallery.ScoreRow row =
              gallery.searchPrints(
                  matcher, gallery.getTemplate(controlIndices[controlIndex]), candidateIndices);
          similarities[controlIndex] =
              IntStream.range(0, candidateIndices.length).mapToDouble(row::getSimilarity).toArray();
          progressCallback.run();
        });
  }

  /**
   * Returns the prints to compare with. Two controls are compared once, the lower index as probe.
   */
  private int[] listCandidateIndices(int printIndex) {
    return IntStream.range(0, real.size())
        .filter(i -> i > printIndex || !isControl.get(i))
        .toArray();
  }

  /**
   * Returns the similarity threshold of an uncalibrated matcher that has the FMR of bozorth3's 30.
   * Each pair is compared both unmirrored and mirrored, which doubles the target FMR. The result is
   * empty unless most mated pairs reach it, since mislabelled mates would have raised it.
   */
  OptionalDouble calibrateThreshold() {
    return DetCurve.of(collectMatedTrials(), collectNonMatedTrials(Set.of()))
        .evaluateAtFmr(2 * CalibratedMatcher.LINK_FMR)
        .stream()
        .filter(point -> point.fnmr().value() < 0.5)
        .mapToDouble(OperatingPoint::threshold)
        .findAny();
  }

  /** Returns the fraction of mated real pairs that reach {@code linkThreshold}. */
  Rate computeMatedLinkRate(double linkThreshold) {
    return collectMatedTrials().computeMatchRate(linkThreshold);
  }

  /**
   * Estimates the chance matches of {@code syntheticCount} prints; empty if there are too few
   * pairs.
   *
   * @param sign converts a similarity to the matcher's score
   */
  Optional<ChanceMatchEstimate> estimateChanceMatches(
      double linkThreshold, int syntheticCount, double sign) {
    ComparisonTrials allNonMated = collectNonMatedTrials(Set.of());
    if (allNonMated.size() < MIN_PAIR_COUNT
        || real.getPrintIndicesByFinger().size() < 3
        || syntheticCount == 0) {
      return Optional.empty();
    }
    long pairCount = (long) syntheticCount * real.size();
    double scoreLimit =
        Math.max(
            linkThreshold,
            extrapolateScoreLimit(allNonMated, Math.max(pairCount, allNonMated.size())));
    Set<List<Integer>> duplicateFingers = new HashSet<>();
    forEachPair(
        (a, b, score) -> {
          if (score > scoreLimit && real.getFingerIndex(a) != real.getFingerIndex(b)) {
            duplicateFingers.add(createFingerPairKey(a, b));
          }
        });
    ComparisonTrials nonMated = collectNonMatedTrials(duplicateFingers);
    return Optional.of(
        new ChanceMatchEstimate(
            nonMated.computeMatchRate(linkThreshold),
            collectBestNonMatedTrials(duplicateFingers)
                .predictMatchCount(linkThreshold, syntheticCount),
            nonMated.predictMatchCount(linkThreshold, pairCount),
            sign * scoreLimit,
            duplicateFingers.size()));
  }

  /** Extrapolates an exponential tail to the similarity that one audit in twenty would reach. */
  private static double extrapolateScoreLimit(ComparisonTrials nonMated, long pairCount) {
    double tailStart = Quantiles.computeQuantile(nonMated.streamScores(), 1 - TAIL_FRACTION);
    double scale =
        (Quantiles.computeQuantile(nonMated.streamScores(), 1 - TAIL_FRACTION / 4) - tailStart)
            / Math.log(4);
    return tailStart + TAIL_SCALE_FACTOR * scale * Math.log(20 * TAIL_FRACTION * pairCount);
  }

  private ComparisonTrials collectMatedTrials() {
    ComparisonTrials.Builder trials = ComparisonTrials.builder(countPairs());
    forEachPair(
        (a, b, score) -> {
          if (real.getFingerIndex(a) == real.getFingerIndex(b)) {
            trials.add(score, real.getFingerIndex(a), real.getFingerIndex(b));
          }
        });
    return trials.build();
  }

  /**
   * Returns the non-mated pairs, except those of {@code duplicateFingers}: one finger with two
   * labels.
   */
  ComparisonTrials collectNonMatedTrials(Set<List<Integer>> duplicateFingers) {
    ComparisonTrials.Builder trials = ComparisonTrials.builder(countPairs());
    forEachPair(
        (a, b, score) -> {
          if (isNonMatedPair(a, b, duplicateFingers)) {
            trials.add(score, real.getFingerIndex(a), real.getFingerIndex(b));
          }
        });
    return trials.build();
  }

  /** Returns each control's best non-mated score. A pair counts for both of its prints. */
  ComparisonTrials collectBestNonMatedTrials(Set<List<Integer>> duplicateFingers) {
    double[] bestScores = new double[real.size()];
    int[] nearestIndices = new int[real.size()];
    Arrays.fill(bestScores, Double.NEGATIVE_INFINITY);
    PairVisitor updateBest =
        (a, b, score) -> {
          if (score > bestScores[a] && isNonMatedPair(a, b, duplicateFingers)) {
            bestScores[a] = score;
            nearestIndices[a] = b;
          }
        };
    forEachPair(updateBest);
    forEachPair((a, b, score) -> updateBest.visit(b, a, score));
    ComparisonTrials.Builder trials = ComparisonTrials.builder(controlIndices.length);
    for (int printIndex : controlIndices) {
      trials.add(
          bestScores[printIndex],
          real.getFingerIndex(printIndex),
          real.getFingerIndex(nearestIndices[printIndex]));
    }
    return trials.build();
  }

  private boolean isNonMatedPair(int a, int b, Set<List<Integer>> duplicateFingers) {
    return real.getFingerIndex(a) != real.getFingerIndex(b)
        && (duplicateFingers.isEmpty() || !duplicateFingers.contains(createFingerPairKey(a, b)));
  }

  private List<Integer> createFingerPairKey(int a, int b) {
    return List.of(
        Math.min(real.getFingerIndex(a), real.getFingerIndex(b)),
        Math.max(real.getFingerIndex(a), real.getFingerIndex(b)));
  }

  private int countPairs() {
    return Arrays.stream(similarities).mapToInt(row -> row.length).sum();
  }

  private interface PairVisitor {
    void visit(int a, int b, double similarity);
  }

  private void forEachPair(PairVisitor visitor) {
    for (int controlIndex = 0; controlIndex < controlIndices.length; controlIndex++) {
      int[] candidateIndices = listCandidateIndices(controlIndices[controlIndex]);
      for (int i = 0; i < candidateIndices.length; i++) {
        if (!Double.isNaN(similarities[controlIndex][i])) {
          visitor.visit(
              controlIndices[controlIndex], candidateIndices[i], similarities[controlIndex][i]);
        }
      }
    }
  }
}
