package org.synfp.eval.analysis;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.synfp.core.Traits;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.PeopleMetrics;
import org.synfp.eval.sample.GeneratedPerson;
import org.synfp.eval.sample.PrintHandle;

/** Groups a run's pairs by their subjects' traits and kinship, and by the time between captures. */
final class PeopleSubgroups {
  /** The group index of a print or a pair that is in no group. */
  private static final int NO_GROUP = -1;

  private static final List<String> SEXES =
      Arrays.stream(Traits.Sex.values()).map(Traits.Sex::label).toList();

  private static final List<String> AGE_BANDS = List.of("5-11", "12-17", "18-44", "45-64", "65-90");
  private static final int[] AGE_BAND_ENDS = {11, 17, 44, 64};

  /** Elapsed times are compared in thousandths of a year. */
  private static final int ELAPSED_DECIMALS = 3;

  private final RawScores results;
  private final List<PrintHandle> prints;
  private final List<Optional<GeneratedPerson>> people;

  private PeopleSubgroups(RawScores results) {
    this.results = results;
    prints = results.prints.getAll();
    people = prints.stream().map(print -> print.source().findPerson()).toList();
  }

  static PeopleMetrics computeMetrics(ScoredRun run, ErrorRateCalculator calculator) {
    PeopleSubgroups groups = new PeopleSubgroups(run.results());
    return new PeopleMetrics(
        calculator.computeMetrics(
            groups.groupByTrait(SEXES, traits -> SEXES.indexOf(traits.sex().label()))),
        calculator.computeMetrics(groups.groupByTrait(AGE_BANDS, PeopleSubgroups::findAgeBand)),
        calculator.computeMetrics(
            groups.groupByTrait(List.of("no", "yes"), traits -> traits.manualWork() ? 1 : 0)),
        calculator.computeMetrics(groups.groupByElapsedTime()),
        // A search covers twins and unrelated people at once, so these rates are always 1:1.
        new ErrorRateCalculator(run.results(), PairGenerator.ALL_PAIRS, run.threshold())
            .computeMetrics(groups.groupByKinship()));
  }

  private static int findAgeBand(Traits traits) {
    return (int) Arrays.stream(AGE_BAND_ENDS).filter(end -> end < traits.age()).count();
  }

  private List<ResultSubgroup> groupByTrait(List<String> labels, ToIntFunction<Traits> getIndex) {
    int[] indices =
        people.stream()
            .map(person -> person.flatMap(GeneratedPerson::traits))
            .mapToInt(traits -> traits.map(getIndex::applyAsInt).orElse(NO_GROUP))
            .toArray();
    List<ResultSubgroup> groups = new ArrayList<>();
    for (int index : Arrays.stream(indices).filter(i -> i >= 0).distinct().sorted().toArray()) {
      groups.add(
          new ResultSubgroup(
              labels.get(index),
              print -> indices[print] == index,
              selectPairs((a, b) -> indices[a] == indices[b] ? indices[a] : NO_GROUP, index)));
    }
    return groups.size() > 1 ? groups : List.of();
  }

  /** A group's prints, which select its searches, are those captured that long after the first. */
  private List<ResultSubgroup> groupByElapsedTime() {
    // A distractor belongs to the gallery, which has the time of the first print.
    int[] times =
        IntStream.range(0, prints.size()).map(i -> findTime(isDistractor(i) ? 0 : i)).toArray();
    if (Arrays.stream(times).filter(time -> time >= 0).distinct().count() < 2) {
      return List.of();
    }
    IntBinaryOperator computeInterval =
        (a, b) -> Math.min(times[a], times[b]) < 0 ? NO_GROUP : Math.abs(times[a] - times[b]);
    BitSet intervals = new BitSet();
    results
        .pairs
        .streamIndices()
        .map(pair -> applyToPair(computeInterval, pair))
        .filter(interval -> interval >= 0)
        .forEach(intervals::set);
    return intervals.stream()
        .mapToObj(
            interval ->
                new ResultSubgroup(
                    BigDecimal.valueOf(interval, ELAPSED_DECIMALS)
                        .stripTrailingZeros()
                        .toPlainString(),
                    print -> computeInterval.applyAsInt(0, print) == interval,
                    selectPairs(computeInterval, interval)))
        .toList();
  }

  private int findTime(int print) {
    return prints
        .get(print)
        .source()
        .findCapture()
        .map(capture -> capture.profile().elapsedYears() * Math.pow(10, ELAPSED_DECIMALS))
        .map(time -> (int) Math.round(time))
        .orElse(NO_GROUP);
  }

  /** Other pairs within a family, such as two fingers of one person, are in neither group. */
  private List<ResultSubgroup> groupByKinship() {
    // A distractor's subject number belongs to another population, so it gets a family of its own.
    int[] families =
        IntStream.range(0, prints.size())
            .map(
                i -> people.get(i).filter(p -> !isDistractor(i)).map(p -> p.getFamily()).orElse(-i))
            .toArray();
    int[] positions =
        prints.stream()
            .map(print -> print.source().findFinger())
            .mapToInt(finger -> finger.map(present -> present.position().code()).orElse(0))
            .toArray();
    IntPredicate isRelated = selectPairs((a, b) -> families[a] - families[b], 0);
    IntPredicate isTwinPair =
        isRelated
            .and(selectPairs((a, b) -> positions[a] - positions[b], 0))
            .and(selectPairs((a, b) -> people.get(a).equals(people.get(b)) ? 1 : 0, 0));
    if (people.stream().allMatch(Optional::isEmpty)
        || results.pairs.streamIndices().noneMatch(isTwinPair)) {
      return List.of();
    }
    return List.of(
        new ResultSubgroup("unrelated", print -> true, isRelated.negate().or(results::isMated)),
        new ResultSubgroup("twins", print -> true, isTwinPair.or(results::isMated)));
  }

  private boolean isDistractor(int print) {
    return prints.get(print).name().startsWith(ComparisonPlan.DISTRACTOR_PREFIX);
  }

  /** Selects the pairs for whose two print indices {@code function} returns {@code value}. */
  private IntPredicate selectPairs(IntBinaryOperator function, int value) {
    return pair -> applyToPair(function, pair) == value;
  }

  private int applyToPair(IntBinaryOperator function, int pair) {
    return function.applyAsInt(results.pairs.getProbe(pair), results.pairs.getCandidate(pair));
  }
}
