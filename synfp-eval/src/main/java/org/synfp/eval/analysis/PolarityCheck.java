package org.synfp.eval.analysis;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.core.support.SystematicSampler;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;

/**
 * Rejects scores that rank mated pairs below non-mated pairs, by a one-sided Mann-Whitney test. A
 * weak, random or constant matcher has an area under the ROC curve (AUC) of about 0.5 or more.
 */
public final class PolarityCheck {
  private static final double MAX_REVERSED_AUC = 0.4;

  /** An AUC within this distance of 0.5 is consistent with mates that are different fingers. */
  private static final double MAX_CHANCE_AUC_OFFSET = 0.2;

  /** The z-score of a significance level of 1 in 10,000. */
  private static final double CRITICAL_Z = -3.72;

  // A small set cannot reach that level. If it is almost fully reversed, 1 in 200 suffices.
  private static final double MAX_FULLY_REVERSED_AUC = 0.1;
  private static final double FULLY_REVERSED_CRITICAL_Z = -2.57;

  /** The mean rank of mated scores, from 0 to 1, is at least 0.5 for an unmatchable print. */
  private static final double MAX_REVERSED_RANK = 0.3;

  private static final int MAX_RANKED_PAIRS = 16;
  private static final int MAX_SAMPLE_SIZE = 1_000_000;

  /** The fraction of non-mated scores that form the lower tail. */
  private static final double TAIL_FRACTION = 0.05;

  /** The matchers whose score polarity is known. */
  private static final Set<String> BUNDLED_MATCHERS = Set.of("sourceafis", "keypoints", "nbis");

  private PolarityCheck() {}

  public static void validatePolarity(ScoredRun scored) {
    if (!BUNDLED_MATCHERS.contains(scored.matcher()) && isReversed(scored)) {
      throw createException(
          scored.matcher(), scored.results().higherIsBetter, scored.threadCount() == 0);
    }
  }

  /** As {@link #validatePolarity}, for ascending similarities. */
  public static void validateSimilarities(
      String matcher, boolean higherIsBetter, boolean imported, double[] mated, double[] nonMated) {
    if (!BUNDLED_MATCHERS.contains(matcher) && isReversed(mated, nonMated)) {
      throw createException(matcher, higherIsBetter, imported);
    }
  }

  private static IllegalArgumentException createException(
      String matcher, boolean higherIsBetter, boolean imported) {
    String finding =
        higherIsBetter
            ? "mated pairs have lower scores than non-mated pairs, so the scores are distances; "
            : "mated pairs have higher scores than non-mated pairs, so the scores are similarities;"
                + " ";
    String remedy =
        imported
            ? (higherIsBetter ? "add" : "remove") + " --lower-is-better"
            : "the matcher's higherIsBetter() must return %s (a command must answer '%s')"
                .formatted(!higherIsBetter, higherIsBetter ? "lower" : "higher");
    return new IllegalArgumentException(matcher + ": " + finding + remedy);
  }

  /**
   * Unmatchable latents also score under pairs of two references, but no lower than the worst of
   * those, and no lower with their mates than with other prints.
   */
  private static boolean isReversed(ScoredRun scored) {
    double[] mated = sortScores(scored.results(), true);
    double[] nonMated = sortScores(scored.results(), false);
    return isReversed(mated, nonMated)
        || (ranksMatedLower(mated, nonMated)
            && computeMeanMatedRank(scored, nonMated) < MAX_REVERSED_RANK);
  }

  /** Returns whether mated scores rank lower, also in the lower tail. Both arrays are sorted. */
  public static boolean isReversed(double[] mated, double[] nonMated) {
    if (!ranksMatedLower(mated, nonMated)) {
      return false;
    }
    double tailLimit = nonMated[(int) (TAIL_FRACTION * nonMated.length)];
    return countPrefix(mated, x -> x < tailLimit) > 2 * TAIL_FRACTION * mated.length;
  }

  private static boolean ranksMatedLower(double[] mated, double[] nonMated) {
    int m = mated.length;
    int n = nonMated.length;
    if (m == 0 || n == 0) {
      return false;
    }
    double gap = nonMated[0] - mated[m - 1];
    if (m > 1 && n > 1 && gap > Math.max(mated[m - 1] - mated[0], nonMated[n - 1] - nonMated[0])) {
      return true;
    }
    double auc = computeAuc(mated, nonMated);
    if (auc >= MAX_REVERSED_AUC) {
      return false;
    }
    double z = (auc - 0.5) / computeAucDeviation(mated, nonMated);
    return z < CRITICAL_Z || (auc <= MAX_FULLY_REVERSED_AUC && z < FULLY_REVERSED_CRITICAL_Z);
  }

  /** Returns the standard deviation of the AUC under random labels, which ties reduce. */
  private static double computeAucDeviation(double[] mated, double[] nonMated) {
    double rankVariance =
        DoubleStream.concat(Arrays.stream(mated), Arrays.stream(nonMated))
            .map(x -> countBelow(mated, x) + countBelow(nonMated, x))
            .map(rank -> rank - (mated.length + nonMated.length) / 2.0)
            .map(offset -> offset * offset)
            .sum();
    double total = (double) mated.length + nonMated.length;
    return Math.sqrt(rankVariance / (total * (total - 1) * mated.length * nonMated.length));
  }

  /**
   * Ranks a sample of mated scores among the non-mated scores of each of their two prints, and
   * averages the higher ranks. A print without non-mated pairs is ranked among all if it is clear.
   */
  private static double computeMeanMatedRank(ScoredRun scored, double[] nonMated) {
    RawScores results = scored.results();
    ReferenceVerifier verifier = new ReferenceVerifier(scored);
    List<Integer> matedPairs = streamScoredPairs(results, true).boxed().toList();
    double rankSum = 0;
    List<Integer> sample = SystematicSampler.sample(matedPairs, MAX_RANKED_PAIRS);
    for (int pair : sample) {
      double[] score = {results.getSimilarity(pair)};
      double maxRank = 0;
      for (int print : List.of(results.pairs.getProbe(pair), results.pairs.getCandidate(pair))) {
        double[] others = sortNonMatedScores(results, print);
        if (others.length == 0) {
          others = verifier.isClear(print) ? nonMated : score;
        }
        maxRank = Math.max(maxRank, computeAuc(score, others));
      }
      rankSum += maxRank;
    }
    return rankSum / sample.size();
  }

  private static double[] sortNonMatedScores(RawScores results, int print) {
    return streamScoredPairs(results, false)
        .filter(p -> results.pairs.getProbe(p) == print || results.pairs.getCandidate(p) == print)
        .mapToDouble(results::getSimilarity)
        .sorted()
        .toArray();
  }

  /** Returns whether the AUC is far from 0.5, in either direction, or is undefined. */
  static boolean separatesMates(RawScores results) {
    double auc = computeAuc(sortScores(results, true), sortScores(results, false));
    return Double.isNaN(auc) || Math.abs(auc - 0.5) > MAX_CHANCE_AUC_OFFSET;
  }

  private static double computeAuc(double[] mated, double[] nonMated) {
    return Arrays.stream(mated).map(x -> countBelow(nonMated, x)).sum()
        / ((double) mated.length * nonMated.length);
  }

  /** Counts the elements of {@code sorted} below {@code value}, and half of those equal to it. */
  private static double countBelow(double[] sorted, double value) {
    return (countPrefix(sorted, x -> x < value) + countPrefix(sorted, x -> x <= value)) / 2;
  }

  /** Counts the leading elements of {@code sorted} that satisfy {@code predicate}. */
  private static double countPrefix(double[] sorted, DoublePredicate predicate) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (predicate.test(sorted[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Returns the similarities of the mated or non-mated pairs that did not fail, ascending. In a
   * large run, the non-mated pairs are a systematic sample.
   */
  static double[] sortScores(RawScores results, boolean mated) {
    int pairCount = results.pairs.size();
    int stride = mated ? 1 : 1 + pairCount / MAX_SAMPLE_SIZE;
    double[] scores =
        IntStream.range(0, IntMath.divide(pairCount, stride, RoundingMode.CEILING))
            .map(i -> i * stride)
            .filter(pair -> results.isMated(pair) == mated)
            .mapToDouble(results::getSimilarity)
            .filter(score -> !Double.isNaN(score))
            .toArray();
    Arrays.sort(scores);
    return scores;
  }

  private static IntStream streamScoredPairs(RawScores results, boolean mated) {
    return results
        .pairs
        .streamIndices()
        .filter(pair -> results.isMated(pair) == mated && !Double.isNaN(results.scores.get(pair)));
  }
}
