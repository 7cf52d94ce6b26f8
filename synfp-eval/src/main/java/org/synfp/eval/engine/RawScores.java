package org.synfp.eval.engine;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.core.Mark;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;
import org.synfp.eval.statistics.ScoreArray;

/**
 * The per-pair and per-print results of a run. Threads write disjoint elements of the arrays;
 * nothing changes once the run has ended.
 */
public final class RawScores {

  public final PrintSet prints;
  public final ComparisonPairs pairs;
  public final boolean higherIsBetter;

  /** The matcher's raw scores; NaN for a failure. */
  public final ScoreArray scores;

  private final BitSet matedPairs;

  /** Valid only once all scores are set. */
  private final Supplier<BitSet> failedPairs =
      Suppliers.memoize(() -> selectIndices(pair -> Double.isNaN(getSimilarity(pair))));

  /** NaN for a print that was not passed to the matcher. */
  public final double[] enrolSeconds;

  public final boolean[] failedToEnrol;

  /** The time and the number of the comparisons in which each print was the probe. */
  public final double[] compareSeconds;

  public final int[] comparisonCounts;

  /** NaN for a print that has no score. */
  public final double[] quality;

  final int[] checksums;

  /**
   * The marks of latents by print index, cached on enrolment, since obtaining the mark of a
   * generated latent requires rendering it.
   */
  public final Map<Integer, Optional<Mark>> marks = new ConcurrentHashMap<>();

  final FailureLog failureLog;

  /** The files that the scores were read from, which the report must not replace. */
  public final List<Path> inputFiles = new ArrayList<>();

  /** Shares the per-print results of {@code source}, and copies its scores of {@code pairs}. */
  private RawScores(RawScores source, ComparisonPairs pairs) {
    this.pairs = pairs;
    prints = source.prints;
    higherIsBetter = source.higherIsBetter;
    matedPairs = findMatedPairs(prints, pairs);
    scores = new ScoreArray(pairs.size(), source.scores.isSinglePrecision());
    for (int pair = 0; pair < pairs.size(); pair++) {
      scores.set(
          pair,
          source.scores.get(source.pairs.indexOf(pairs.getProbe(pair), pairs.getCandidate(pair))));
    }
    enrolSeconds = source.enrolSeconds;
    failedToEnrol = source.failedToEnrol;
    compareSeconds = source.compareSeconds;
    comparisonCounts = source.comparisonCounts;
    quality = source.quality;
    checksums = source.checksums;
    failureLog = source.failureLog;
    marks.putAll(source.marks);
    inputFiles.addAll(source.inputFiles);
  }

  public RawScores(PrintSet prints, ComparisonPairs pairs, boolean higherIsBetter) {
    this(prints, pairs, higherIsBetter, false);
  }

  /**
   * With {@code isSinglePrecision}, every score must be a float.
   *
   * @throws IllegalArgumentException if the heap cannot hold the results
   */
  RawScores(
      PrintSet prints, ComparisonPairs pairs, boolean higherIsBetter, boolean isSinglePrecision) {
    this.prints = prints;
    this.pairs = pairs;
    this.higherIsBetter = higherIsBetter;
    matedPairs = findMatedPairs(prints, pairs);
    // Each mated score also yields two thresholds of the DET curve, in double precision.
    pairs.checkHeapSize(isSinglePrecision ? pairs.size() - matedPairs.cardinality() : 0);
    scores = new ScoreArray(pairs.size(), isSinglePrecision);
    enrolSeconds = createNanArray(prints.size());
    failedToEnrol = new boolean[prints.size()];
    compareSeconds = new double[prints.size()];
    comparisonCounts = new int[prints.size()];
    quality = createNanArray(prints.size());
    checksums = new int[prints.size()];
    failureLog = new FailureLog();
  }

  /** Returns the results of those of the pairs that {@code pairEnumerator} lists. */
  RawScores selectPairs(Consumer<ComparisonPairs.Sink> pairEnumerator) {
    return new RawScores(this, ComparisonPairs.of(pairEnumerator));
  }

  private static double[] createNanArray(int count) {
    double[] values = new double[count];
    Arrays.fill(values, Double.NaN);
    return values;
  }

  private static BitSet findMatedPairs(PrintSet prints, ComparisonPairs pairs) {
    BitSet mated = new BitSet(pairs.size());
    pairs
        .streamIndices()
        .filter(pair -> ComparisonPlan.isMated(prints, pairs, pair))
        .forEach(mated::set);
    return mated;
  }

  public boolean isMated(int pair) {
    return matedPairs.get(pair);
  }

  /** Returns the indices of the pairs that satisfy {@code pairFilter}. */
  public BitSet selectIndices(IntPredicate pairFilter) {
    long[] words = new long[pairs.size() / Long.SIZE + 1];
    for (int pair = 0; pair < pairs.size(); pair++) {
      words[pair / Long.SIZE] |= (pairFilter.test(pair) ? 1L : 0L) << pair;
    }
    return BitSet.valueOf(words);
  }

  /** Returns the mated or else the non-mated pairs of {@code selection}. */
  public BitSet selectByMating(BitSet selection, boolean mated) {
    BitSet subset = (BitSet) selection.clone();
    if (mated) {
      subset.and(matedPairs);
    } else {
      subset.andNot(matedPairs);
    }
    return subset;
  }

  /** Returns the score of {@code pair}, negated if necessary so that higher means more similar. */
  public double getSimilarity(int pair) {
    return higherIsBetter ? scores.get(pair) : -scores.get(pair);
  }

  /**
   * Returns the DET curve of the pairs that satisfy {@code pairFilter}. A failed mated pair is a
   * false non-match at every threshold. A failed non-mated pair is excluded: as a correct rejection
   * it would lower the FMR.
   */
  public DetCurve computeDetCurve(IntPredicate pairFilter) {
    return computeDetCurve(selectIndices(pairFilter));
  }

  /** As {@link #computeDetCurve(IntPredicate)}, for the pair indices in {@code selection}. */
  public DetCurve computeDetCurve(BitSet selection) {
    BitSet nonMated = selectByMating(selection, false);
    nonMated.andNot(failedPairs.get());
    return computeDetCurve(
        viewSimilarities(selectByMating(selection, true)), viewSimilarities(nonMated));
  }

  private ComparisonTrials viewSimilarities(BitSet selection) {
    return new PairTrials(this, selection, this::getSimilarity, t -> selectMatches(selection, t))
        .toTrials();
  }

  private BitSet selectMatches(BitSet selection, double threshold) {
    long[] words = selection.toLongArray();
    for (int wordIndex = 0; wordIndex < words.length; wordIndex++) {
      long matches = 0;
      for (long word = words[wordIndex]; word != 0; word &= word - 1) {
        double similarity = getSimilarity(wordIndex * Long.SIZE + Long.numberOfTrailingZeros(word));
        if (ComparisonTrials.normalizeScore(similarity) >= threshold) {
          matches |= Long.lowestOneBit(word);
        }
      }
      words[wordIndex] = matches;
    }
    return BitSet.valueOf(words);
  }

  /** Returns the fraction of the pairs in {@code selection} that have no score. */
  public Rate computeFailureRate(BitSet selection) {
    BitSet failed = (BitSet) selection.clone();
    failed.and(failedPairs.get());
    return new PairTrials(this, selection, pair -> failed.get(pair) ? 0 : Double.NaN, t -> failed)
        .toTrials()
        .computeMatchRate(0);
  }

  public DetCurve computeDetCurve(ComparisonTrials mated, ComparisonTrials nonMated) {
    return higherIsBetter ? DetCurve.of(mated, nonMated) : DetCurve.ofNegated(mated, nonMated);
  }

  public ComparisonTrials collectTrials(IntPredicate pairFilter) {
    return collectTrials(pairFilter, this::getSimilarity);
  }

  public ComparisonTrials collectTrials(IntPredicate pairFilter, IntToDoubleFunction score) {
    BitSet selection = selectIndices(pairFilter);
    return new PairTrials(this, selection, score, threshold -> selection).toTrials();
  }

  public String formatPairName(int pair) {
    return prints.get(pairs.getProbe(pair)).name()
        + " with "
        + prints.get(pairs.getCandidate(pair)).name();
  }

  public void recordFailure(String stage, String message, String example) {
    failureLog.add(stage, message, example, null);
  }

  /** Returns the causes of failure, in descending order of frequency. */
  public List<MatcherFailure> listFailures() {
    return failureLog.listFailures();
  }

  /** Throws if the matcher threw, and no enrolment or no pair succeeded. */
  public void checkAnySuccess() {
    if (IntStream.range(0, prints.size())
        .allMatch(print -> failedToEnrol[print] || Double.isNaN(enrolSeconds[print]))) {
      failureLog.throwIfAny("the matcher failed on every enrolment");
    }
    if (scores.size() > 0 && scores.stream().allMatch(Double::isNaN)) {
      failureLog.throwIfAny("the matcher failed on every pair");
    }
  }

  /**
   * Returns a hash of the prints' checksums, which distinguishes sets with equal names, such as
   * those of two seeds.
   */
  String computeDigest() {
    Hasher hasher = Hashing.sha256().newHasher();
    Arrays.stream(checksums).forEach(hasher::putInt);
    return hasher.hash().toString().substring(0, 16);
  }
}
