package org.synfp.eval.statistics;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.eval.metrics.MatchCountPrediction;
import org.synfp.eval.metrics.Rate;

/**
 * Scores that are all mated or all non-mated, each with the fingers that were compared. A higher
 * score means more similar, and a score equal to a threshold matches. NaN matches at no threshold.
 * Immutable.
 *
 * <p>Trials that share a finger are correlated, so their effective sample size is less than their
 * count. The variance of a rate is therefore summed per finger. That alone underestimates it when
 * errors are rare, since a sample may contain none of the poor prints that cause clusters of
 * errors; so one additional cluster is assumed, of the size that a single poor print would cause.
 */
public final class ComparisonTrials {
  private final Source source;
  private final int size;
  private final int[] trialCountsByFinger;
  private final int fingerCount;
  private final boolean hasTwoFingersPerTrial;

  /** Computed on first use, since a rate at a given threshold needs no sorting. */
  private final Supplier<ScoreArray> sortedScores;

  /** Receives trials. A mated trial has the same finger index twice. */
  public interface Visitor {
    void visitTrial(double score, int probeFinger, int candidateFinger);
  }

  /**
   * Enumerates the same trials in the same order on every call, so that they need not be copied.
   */
  public interface Source {
    void forEachTrial(Visitor visitor);

    /** Returns a source that may omit trials that do not match at {@code threshold}, for speed. */
    default Source omitNonMatches(double threshold) {
      return this;
    }
  }

  /** Counts the trials of each finger. */
  private static final class TrialCounter implements Visitor {
    final int[] countsByFinger;
    int count;
    int scoredCount;
    boolean hasDistinctFingers;
    boolean isSinglePrecision = true;

    TrialCounter(int fingerIndexLimit) {
      countsByFinger = new int[fingerIndexLimit];
    }

    @Override
    public void visitTrial(double score, int probeFinger, int candidateFinger) {
      count++;
      countsByFinger[probeFinger]++;
      if (candidateFinger != probeFinger) {
        countsByFinger[candidateFinger]++;
        hasDistinctFingers = true;
      }
      if (!Double.isNaN(score)) {
        scoredCount++;
        isSinglePrecision &= (float) score == score;
      }
    }
  }

  /** Creates a view of {@code source}, whose finger indices are below {@code fingerIndexLimit}. */
  public ComparisonTrials(Source source, int fingerIndexLimit) {
    this.source = source;
    TrialCounter counter = new TrialCounter(fingerIndexLimit);
    source.forEachTrial(counter);
    size = counter.count;
    int maxFingerIndex =
        IntStream.range(0, fingerIndexLimit)
            .filter(finger -> counter.countsByFinger[finger] > 0)
            .max()
            .orElse(0);
    trialCountsByFinger = Arrays.copyOf(counter.countsByFinger, maxFingerIndex + 1);
    hasTwoFingersPerTrial = counter.hasDistinctFingers;
    fingerCount = (int) Arrays.stream(trialCountsByFinger).filter(n -> n > 0).count();
    sortedScores = Suppliers.memoize(() -> sortScores(source, counter));
  }

  private static ScoreArray sortScores(Source source, TrialCounter counter) {
    ScoreArray scores = new ScoreArray(counter.scoredCount, counter.isSinglePrecision);
    int[] nextIndex = {0};
    source.forEachTrial(
        (score, probeFinger, candidateFinger) -> {
          if (!Double.isNaN(score)) {
            scores.set(nextIndex[0]++, score);
          }
        });
    scores.sort();
    return scores;
  }

  /**
   * Adding 0 normalises -0 to 0; clamping keeps the infinities free for thresholds beyond all
   * scores.
   */
  public static double normalizeScore(double score) {
    return Double.isInfinite(score) ? Math.copySign(Double.MAX_VALUE, score) : score + 0.0;
  }

  /** Returns a builder for at most {@code capacity} trials. */
  public static Builder builder(int capacity) {
    return new Builder(capacity);
  }

  /** Collects trials. Not thread-safe, and not reusable after {@link #build}. */
  public static final class Builder {
    private final double[] scores;
    private final int[] probeFingers;
    private final int[] candidateFingers;
    private int size;
    private boolean built;

    private Builder(int capacity) {
      scores = new double[capacity];
      probeFingers = new int[capacity];
      candidateFingers = new int[capacity];
    }

    /**
     * Adds a trial. Fingers are indexed from 0; a mated trial passes the same index twice.
     *
     * @throws IllegalArgumentException if the builder is full or already built
     */
    public Builder add(double score, int probeFinger, int candidateFinger) {
      checkArgument(
          !built && size < scores.length,
          "the builder is already built or has reached its capacity of %s trials",
          scores.length);
      scores[size] = score;
      probeFingers[size] = probeFinger;
      candidateFingers[size++] = candidateFinger;
      return this;
    }

    /** Returns the trials. */
    public ComparisonTrials build() {
      built = true;
      int maxFingerIndex =
          IntStream.concat(Arrays.stream(probeFingers), Arrays.stream(candidateFingers))
              .max()
              .orElse(0);
      return new ComparisonTrials(
          visitor -> {
            for (int i = 0; i < size; i++) {
              visitor.visitTrial(scores[i], probeFingers[i], candidateFingers[i]);
            }
          },
          maxFingerIndex + 1);
    }
  }

  /** The number of trials. */
  public int size() {
    return size;
  }

  /** Returns the scores that are not NaN, in ascending order. */
  public DoubleStream streamScores() {
    return sortedScores.get().stream().map(ComparisonTrials::normalizeScore);
  }

  /** Returns the fraction of trials whose score is at least {@code threshold}. */
  public Rate computeMatchRate(double threshold) {
    if (size == 0) {
      return ConfidenceIntervals.computeRate(0, 0, 1, 0);
    }
    TrialCounter matches = countMatchesByFinger(threshold);
    return ConfidenceIntervals.computeRate(
        matches.count, size, computeDesignEffect(matches), fingerCount);
  }

  /**
   * Predicts how many of {@code futureTrialCount} similar trials would score at least {@code
   * threshold}.
   *
   * @throws IllegalArgumentException if this set is empty, or {@code futureTrialCount} is not
   *     positive
   */
  public MatchCountPrediction predictMatchCount(double threshold, long futureTrialCount) {
    checkArgument(
        size() > 0 && futureTrialCount > 0,
        "size and futureTrialCount must be positive, not %s and %s",
        size(),
        futureTrialCount);
    TrialCounter matches = countMatchesByFinger(threshold);
    return ConfidenceIntervals.predictMatchCount(
        matches.count, size, computeDesignEffect(matches), futureTrialCount);
  }

  private TrialCounter countMatchesByFinger(double threshold) {
    TrialCounter matches = new TrialCounter(trialCountsByFinger.length);
    source
        .omitNonMatches(threshold)
        .forEachTrial(
            (score, probeFinger, candidateFinger) -> {
              if (normalizeScore(score) >= threshold) {
                matches.visitTrial(score, probeFinger, candidateFinger);
              }
            });
    return matches;
  }

  /** Returns the ratio of the match count's variance to that of independent trials. */
  private double computeDesignEffect(TrialCounter matches) {
    int matchCount = matches.count;
    double matchRate = matchCount / (double) size();
    double binomialVariance = matchCount * (1 - matchRate);
    double variance = 0;
    for (int finger = 0; finger < trialCountsByFinger.length; finger++) {
      double residual = matches.countsByFinger[finger] - matchRate * trialCountsByFinger[finger];
      variance += residual * residual;
    }
    // Corrects for the degrees of freedom lost by measuring residuals from the sample's own rate.
    variance *= fingerCount / Math.max(1.0, fingerCount - (hasTwoFingersPerTrial ? 3 : 1));
    if (hasTwoFingersPerTrial) {
      variance -= binomialVariance; // Each trial was counted under both of its fingers.
    }
    double clusterSize = estimateClusterSize();
    return (Math.max(variance, binomialVariance) + clusterSize * clusterSize)
        / (binomialVariance + clusterSize);
  }

  /**
   * Estimates the number of errors that one poor print causes: one for each impression that it is
   * compared with.
   */
  private double estimateClusterSize() {
    if (hasTwoFingersPerTrial) {
      return Math.sqrt(Math.max(1, size() / (fingerCount * (fingerCount - 1) / 2.0)));
    }
    double trialsPerFinger = size() / (double) fingerCount;
    return Math.min(trialsPerFinger, Math.sqrt(2 * trialsPerFinger));
  }

  int countMatches(double threshold) {
    return getScoredCount() - findFirstRank(score -> score >= threshold);
  }

  /** Returns the lowest score above {@code limit}, or NaN if there is none. */
  double findLowestScoreAbove(double limit) {
    int rank = findFirstRank(score -> score > limit);
    return rank < getScoredCount() ? getSortedScore(rank) : Double.NaN;
  }

  /** Returns the rank of the lowest score that satisfies the monotonic {@code predicate}. */
  int findFirstRank(DoublePredicate predicate) {
    return BinarySearch.findFirstIndex(
        getScoredCount(), rank -> predicate.test(getSortedScore(rank)));
  }

  /** The number of trials whose score is not NaN. */
  int getScoredCount() {
    return sortedScores.get().size();
  }

  /** Returns the score at the zero-based {@code rank}, in ascending order. */
  double getSortedScore(int rank) {
    return normalizeScore(sortedScores.get().get(rank));
  }

  void forEachTrial(Visitor visitor) {
    source.forEachTrial(
        (score, probeFinger, candidateFinger) ->
            visitor.visitTrial(normalizeScore(score), probeFinger, candidateFinger));
  }

  int getFingerCount() {
    return fingerCount;
  }

  int getMaxFingerIndex() {
    return trialCountsByFinger.length - 1;
  }
}
