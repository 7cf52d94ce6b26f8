package org.synfp.eval.analysis;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.math.IntMath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.PeopleMetrics;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.sample.ProvenanceResolver;

/**
 * A run with all of its rates.
 *
 * @param run the pairs on which the rates are based
 * @param comparisons all scored pairs; more than those of {@code run} in the multi-touch protocol
 * @param byTouchCount the rates for each number of enrolled touches; empty in other protocols
 * @param scorerName the quality scorer's name; empty if there was none
 * @param inputFiles the score files and reports that were read, which a report must not replace
 */
public record EvaluationResult(
    ScoredRun run,
    RawScores comparisons,
    PairGenerator protocol,
    String scorerName,
    List<Provenance> provenance,
    List<Path> inputFiles,
    Optional<BaselineComparison> baseline,
    Optional<RawScores> baselineScores,
    VerificationMetrics overall,
    SortedMap<Integer, VerificationMetrics> byTouchCount,
    Map<ProfilePair, VerificationMetrics> byProfiles,
    Map<String, VerificationMetrics> byClass,
    Map<String, VerificationMetrics> byGrade,
    Map<String, VerificationMetrics> byQuality,
    PeopleMetrics byPeople,
    OptionalDouble worstCaseEer) {
  static EvaluationResult of(
      ScoredRun run,
      RawScores comparisons,
      ComparisonPlan plan,
      String scorerName,
      Optional<BaselineRun> baseline)
      throws IOException {
    PairGenerator protocol = plan.protocol();
    RawScores results = run.results();
    List<Path> inputFiles = new ArrayList<>(results.inputFiles);
    baseline.ifPresent(baselineRun -> inputFiles.addAll(baselineRun.results().inputFiles));
    ErrorRateCalculator calculator = new ErrorRateCalculator(results, protocol, run.threshold());
    VerificationMetrics overall = calculator.computeMetrics(ResultSubgroup.ALL);
    return new EvaluationResult(
        run,
        comparisons,
        protocol,
        scorerName,
        ProvenanceResolver.findAll(results.prints),
        inputFiles,
        baseline.map(baselineRun -> baselineRun.compareWith(run, protocol)),
        baseline.map(BaselineRun::results),
        overall,
        computeRatesByTouchCount(comparisons, plan, run.threshold()),
        ImmutableMap.copyOf(
            Maps.transformValues(
                ProfileSubgroups.of(results, protocol), group -> calculator.computeMetrics(group))),
        calculator.computeMetrics(ResultSubgroup.byClass(results)),
        calculator.computeMetrics(ResultSubgroup.byGrade(results)),
        calculator.computeMetrics(ResultSubgroup.byQuality(results)),
        PeopleSubgroups.computeMetrics(run, calculator),
        calculator.computeWorstCaseEer(overall));
  }

  /** Returns the rates of the same probes for each power of two, and for all enrolled touches. */
  private static SortedMap<Integer, VerificationMetrics> computeRatesByTouchCount(
      RawScores comparisons, ComparisonPlan plan, OptionalDouble threshold) {
    if (plan.protocol() != PairGenerator.MULTI_TOUCH) {
      return ImmutableSortedMap.of();
    }
    return IntStream.rangeClosed(1, plan.touchCount())
        .filter(count -> IntMath.isPowerOfTwo(count) || count == plan.touchCount())
        .boxed()
        .collect(
            ImmutableSortedMap.toImmutableSortedMap(
                Comparator.naturalOrder(),
                count -> count,
                count ->
                    new ErrorRateCalculator(
                            plan.selectAttempts(comparisons, count), plan.protocol(), threshold)
                        .computeMetrics(ResultSubgroup.ALL)));
  }

  /** Returns the number of enrolled touches; empty unless the protocol is multi-touch. */
  public Optional<Integer> findTouchCount() {
    return byTouchCount.isEmpty() ? Optional.empty() : Optional.of(byTouchCount.lastKey());
  }
}
