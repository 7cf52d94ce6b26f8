package org.synfp.eval.person;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.OperatingPoints;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.person.PersonScores.Search;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/**
 * Computes FNIR and FPIR for each number of fingers and each gallery size.
 *
 * <p>A truncated list may omit candidates that a smaller gallery would have returned. Each rate of
 * a smaller gallery is therefore computed with the omitted candidates at both extremes, and is
 * reported only if the error counts agree.
 */
public final class PersonRateCalculator {
  private final PersonScores scores;
  private final List<Search> matedSearches;
  private final List<Search> nonMatedSearches;

  /** The searches of one person are correlated, so they form one cluster in the intervals. */
  private final Map<Integer, Integer> clusterByPerson = new HashMap<>();

  public PersonRateCalculator(PersonScores scores) {
    this.scores = scores;
    boolean reusesMated = scores.setup().reusesMatedSearches();
    matedSearches = scores.searches().stream().filter(Search::mated).toList();
    nonMatedSearches = scores.searches().stream().filter(s -> reusesMated || !s.mated()).toList();
    scores.searches().forEach(s -> clusterByPerson.putIfAbsent(s.person(), clusterByPerson.size()));
  }

  /** Returns the rates in ascending order of finger count, and then of gallery size. */
  public List<PersonSearchMetrics> computeAllMetrics() {
    List<PersonSearchMetrics> metrics = new ArrayList<>();
    for (int listIndex = 0; listIndex < scores.setup().fingerCounts().size(); listIndex++) {
      for (int sizeIndex = 0; sizeIndex < scores.setup().gallerySizes().size(); sizeIndex++) {
        metrics.add(computeMetrics(listIndex, sizeIndex));
      }
    }
    return List.copyOf(metrics);
  }

  /** Returns the curve of the whole gallery, with {@code fingerCount} fingers. */
  public DetCurve computeDetCurve(int fingerCount) {
    int lastSizeIndex = scores.setup().gallerySizes().size() - 1;
    return computeCurve(
        scores.setup().fingerCounts().indexOf(fingerCount),
        CandidateList::getMateSimilarity,
        list -> list.getBestNonMated(lastSizeIndex));
  }

  private PersonSearchMetrics computeMetrics(int listIndex, int sizeIndex) {
    boolean mayOmitCandidates =
        scores.scorer().isImported() && sizeIndex < scores.setup().gallerySizes().size() - 1;
    ToDoubleFunction<CandidateList> listedMate = CandidateList::getMateSimilarity;
    ToDoubleFunction<CandidateList> listedNonMated = list -> list.getBestNonMated(sizeIndex);
    ToDoubleFunction<CandidateList> bestMate = includeOmitted(listedMate, mayOmitCandidates);
    DetCurve curve = computeCurve(listIndex, listedMate, listedNonMated);
    List<DetCurve> extremes =
        mayOmitCandidates
            ? List.of(
                computeCurve(listIndex, bestMate, listedNonMated),
                computeCurve(listIndex, listedMate, includeOmitted(listedNonMated, true)))
            : List.of();

    DoubleFunction<Optional<OperatingPoint>> computePoint =
        fpir -> findStablePoint(curve, extremes, c -> c.evaluateAtFmr(fpir), false);
    ImmutableMap.Builder<Double, OperatingPoint> atFpir = ImmutableMap.builder();
    for (double fpir : IdentificationMetrics.FPIRS) {
      computePoint.apply(fpir).ifPresent(point -> atFpir.put(fpir, point));
    }
    double threshold = scores.scorer().threshold();
    Rate rankOne = computeRankOne(listIndex, listedMate, listedNonMated);
    return new PersonSearchMetrics(
        scores.setup().fingerCounts().get(listIndex),
        scores.setup().gallerySizes().get(sizeIndex),
        matedSearches.size(),
        nonMatedSearches.size(),
        Optional.of(rankOne)
            .filter(
                r ->
                    !mayOmitCandidates
                        || r.equals(computeRankOne(listIndex, bestMate, listedNonMated))),
        new OperatingPoints(atFpir.buildOrThrow(), computePoint),
        Double.isNaN(threshold)
            ? Optional.empty()
            : findStablePoint(
                curve, extremes, c -> Optional.of(c.evaluateAtThreshold(threshold)), true));
  }

  private static ToDoubleFunction<CandidateList> includeOmitted(
      ToDoubleFunction<CandidateList> listed, boolean mayOmitCandidates) {
    return mayOmitCandidates
        ? list -> CandidateList.selectBetter(listed.applyAsDouble(list), list.getOmittedBound())
        : listed;
  }

  /** Returns the point of {@code curve}, if all {@code extremes} have the same error counts. */
  private static Optional<OperatingPoint> findStablePoint(
      DetCurve curve,
      List<DetCurve> extremes,
      Function<DetCurve, Optional<OperatingPoint>> evaluate,
      boolean comparesFalsePositives) {
    return evaluate
        .apply(curve)
        .filter(
            point ->
                extremes.stream()
                    .flatMap(extreme -> evaluate.apply(extreme).stream())
                    .allMatch(
                        other ->
                            other.fnmr().count() == point.fnmr().count()
                                && (!comparesFalsePositives
                                    || other.fmr().count() == point.fmr().count())));
  }

  private Rate computeRankOne(
      int listIndex,
      ToDoubleFunction<CandidateList> mate,
      ToDoubleFunction<CandidateList> bestNonMated) {
    ToDoubleFunction<CandidateList> isFirst =
        list -> {
          double similarity = mate.applyAsDouble(list);
          return Double.isNaN(similarity) || bestNonMated.applyAsDouble(list) >= similarity ? 0 : 1;
        };
    return collectTrials(matedSearches, listIndex, isFirst).computeMatchRate(1);
  }

  private DetCurve computeCurve(
      int listIndex,
      ToDoubleFunction<CandidateList> mate,
      ToDoubleFunction<CandidateList> bestNonMated) {
    ComparisonTrials mated = collectTrials(matedSearches, listIndex, mate);
    ComparisonTrials nonMated = collectTrials(nonMatedSearches, listIndex, bestNonMated);
    return scores.scorer().higherIsBetter()
        ? DetCurve.of(mated, nonMated)
        : DetCurve.ofNegated(mated, nonMated);
  }

  private ComparisonTrials collectTrials(
      List<Search> searches, int listIndex, ToDoubleFunction<CandidateList> similarity) {
    ComparisonTrials.Builder trials = ComparisonTrials.builder(searches.size());
    for (Search search : searches) {
      int cluster = clusterByPerson.getOrDefault(search.person(), 0);
      trials.add(similarity.applyAsDouble(search.lists().get(listIndex)), cluster, cluster);
    }
    return trials.build();
  }
}
