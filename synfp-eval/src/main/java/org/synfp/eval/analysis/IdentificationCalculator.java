package org.synfp.eval.analysis;

import com.google.common.collect.ImmutableSortedMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.OperatingPoints;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/**
 * Computes identification metrics, treating each probe's scores as one search of the gallery.
 *
 * <p>An entry without any score is excluded from the gallery, and its mated searches are misses.
 * Any other failed comparison might have had a high score: it ranks ahead of the mate, and excludes
 * a non-mated search from the FPIR.
 */
final class IdentificationCalculator {
  private static final List<Integer> RANKS = List.of(1, 2, 3, 4, 5, 10, 20, 50, 100);

  /**
   * One probe's search.
   *
   * @param rank the mate's one-based rank; NaN if it has no score
   * @param score for a mated search, the mate's score if its rank is 1; for a non-mated search, the
   *     best score
   */
  private record Search(int probe, boolean mated, double rank, double score) {}

  private final RawScores results;
  private final BitSet gallery = new BitSet();
  private final List<Search> searches = new ArrayList<>();

  IdentificationCalculator(RawScores results) {
    this.results = results;
    ComparisonPairs pairs = results.pairs;
    pairs
        .streamIndices()
        .filter(pairIndex -> !Double.isNaN(results.scores.get(pairIndex)))
        .forEach(pairIndex -> gallery.set(pairs.getCandidate(pairIndex)));
    for (int from = 0; from < pairs.size(); ) {
      int to = pairs.findLowerBound(pairs.getProbe(from) + 1, 0);
      searches.add(evaluateSearch(from, to));
      from = to;
    }
  }

  private Search evaluateSearch(int from, int to) {
    int probe = results.pairs.getProbe(from);
    int matePairIndex = from;
    while (matePairIndex < to && !results.isMated(matePairIndex)) {
      matePairIndex++;
    }
    double mateScore = matePairIndex < to ? results.getSimilarity(matePairIndex) : Double.NaN;
    double bestNonMatedScore = gallery.isEmpty() ? Double.NaN : Double.NEGATIVE_INFINITY;
    int rank = 1;
    for (int pairIndex = from; pairIndex < to; pairIndex++) {
      if (pairIndex != matePairIndex && gallery.get(results.pairs.getCandidate(pairIndex))) {
        double nonMatedScore = results.getSimilarity(pairIndex);
        bestNonMatedScore =
            Math.max(bestNonMatedScore, nonMatedScore); // Stays NaN after a failure.
        rank += nonMatedScore < mateScore ? 0 : 1;
      }
    }
    if (matePairIndex == to) {
      return new Search(probe, false, Double.NaN, bestNonMatedScore);
    }
    return new Search(
        probe,
        true,
        Double.isNaN(mateScore) ? Double.NaN : rank,
        rank == 1 ? mateScore : Double.NaN);
  }

  IdentificationMetrics computeMetrics(IntPredicate probeFilter, OptionalDouble threshold) {
    Predicate<Search> mated = search -> search.mated() && probeFilter.test(search.probe());
    Predicate<Search> nonMated = search -> !search.mated() && probeFilter.test(search.probe());
    ComparisonTrials ranks = collectTrials(mated, search -> -search.rank());
    ImmutableSortedMap.Builder<Integer, Rate> cmc = ImmutableSortedMap.naturalOrder();
    RANKS.stream()
        .filter(rank -> rank == 1 || rank <= gallery.cardinality())
        .forEach(rank -> cmc.put(rank, ranks.computeMatchRate(-rank)));
    DetCurve curve =
        results.computeDetCurve(
            collectTrials(mated, Search::score),
            collectTrials(nonMated.and(search -> !Double.isNaN(search.score())), Search::score));
    return new IdentificationMetrics(
        gallery.cardinality(),
        ranks.size(),
        (int) searches.stream().filter(nonMated).count(),
        cmc.buildOrThrow(),
        new OperatingPoints(
            ErrorRateCalculator.findOperatingPoints(curve, IdentificationMetrics.FPIRS),
            curve::evaluateAtFmr),
        ErrorRateCalculator.findOperatingPoint(curve, threshold));
  }

  /** Returns the mated searches, each with a score only if its mate has rank 1. */
  ComparisonTrials collectRankOneTrials() {
    return collectTrials(Search::mated, Search::score);
  }

  private ComparisonTrials collectTrials(
      Predicate<Search> searchFilter, ToDoubleFunction<Search> scoreFunction) {
    ComparisonTrials.Builder trials = ComparisonTrials.builder(searches.size());
    for (Search search : searches) {
      if (searchFilter.test(search)) {
        int finger = results.prints.getFingerIndex(search.probe());
        trials.add(scoreFunction.applyAsDouble(search), finger, finger);
      }
    }
    return trials.build();
  }
}
