package org.synfp.eval;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Matcher;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.sample.PrintSet;

/**
 * The settings of an {@link Evaluation}, and the plans and scorers that follow from them. Mutated
 * only after it is copied and before it is assigned to an evaluation's final field.
 */
final class EvaluationSettings {
  Supplier<? extends Matcher<?>> matcherSupplier;
  boolean closesMatchers;
  boolean addsKeypoints;
  @Nullable Protocol protocol;
  @Nullable Integer touchCount;
  OptionalDouble threshold = OptionalDouble.empty();
  int threadCount = Runtime.getRuntime().availableProcessors();
  ProgressListener progress = ProgressListener.NONE;
  @Nullable MatcherInputMode inputMode;
  @Nullable QualityScorer scorer;
  @Nullable Prints probes;
  @Nullable Prints distractors;
  @Nullable Path baseline;

  EvaluationSettings(Supplier<? extends Matcher<?>> matcherSupplier, boolean closesMatchers) {
    this.matcherSupplier = matcherSupplier;
    this.closesMatchers = closesMatchers;
  }

  EvaluationSettings copy() {
    EvaluationSettings copy = new EvaluationSettings(matcherSupplier, closesMatchers);
    copy.addsKeypoints = addsKeypoints;
    copy.protocol = protocol;
    copy.touchCount = touchCount;
    copy.threshold = threshold;
    copy.threadCount = threadCount;
    copy.progress = progress;
    copy.inputMode = inputMode;
    copy.scorer = scorer;
    copy.probes = probes;
    copy.distractors = distractors;
    copy.baseline = baseline;
    return copy;
  }

  PairScorer createPairScorer() {
    return new PairScorer(
        matcherSupplier, closesMatchers, threadCount, inputMode, threshold, progress);
  }

  /** Returns a scorer for each matcher, beginning with that of {@link #createPairScorer}. */
  List<PairScorer> createPairScorers() {
    PairScorer first = createPairScorer();
    return addsKeypoints ? List.of(first, first.createKeypointScorer()) : List.of(first);
  }

  ComparisonPlan createPlan(Prints prints) {
    return ComparisonPlan.of(
        prints.set,
        probes == null ? null : prints.applyAnswerKey(probes),
        Objects.requireNonNullElse(protocol, selectDefaultProtocol(prints.set)).getPairGenerator(),
        distractors == null ? null : distractors.set,
        touchCount);
  }

  private Protocol selectDefaultProtocol(PrintSet prints) {
    if (touchCount != null) {
      return Protocol.MULTI_TOUCH;
    }
    if (prints.hasMarksAsProbes() || (probes != null && probes.set.hasMarksAsProbes())) {
      return Protocol.CLOSED_SET;
    }
    return prints.isSmallArea() ? Protocol.MULTI_TOUCH : Protocol.ALL_PAIRS;
  }
}
