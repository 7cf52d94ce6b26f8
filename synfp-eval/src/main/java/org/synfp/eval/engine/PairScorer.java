package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Matcher;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.matchers.KeypointMatcher;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ResolutionValidator;

/**
 * A matcher with the settings that every workflow shares.
 *
 * @param closesMatchers whether the supplied matchers are closed after a run
 * @param requestedMode the matcher's input; null selects it from the matcher and the prints
 * @param userThreshold overrides the matcher's threshold
 */
public record PairScorer(
    Supplier<? extends Matcher<?>> matcherSupplier,
    boolean closesMatchers,
    int threadCount,
    @Nullable MatcherInputMode requestedMode,
    OptionalDouble userThreshold,
    ProgressListener progress) {
  /** Creates the pairs, which may depend on whether there is a threshold. */
  public interface PairProvider {
    ComparisonPairs createPairs(boolean hasThreshold);
  }

  public ScoredRun scorePairs(
      PrintSet prints, PairProvider pairProvider, @Nullable QualityScorer scorer)
      throws IOException {
    return scorePairs(prints, pairProvider, scorer, null);
  }

  public ScoredRun scorePairs(
      PrintSet prints,
      PairProvider pairProvider,
      @Nullable QualityScorer scorer,
      ComparisonRunner.@Nullable ImageObserver imageObserver)
      throws IOException {
    checkArgument(prints.size() > 0, "%s: every finger is missing or bandaged", prints);
    try (MatcherPool matcherPool = createMatcherPool()) {
      Matcher<?> matcher = matcherPool.getMatcher();
      MatcherInputMode inputMode =
          imageObserver == null
              ? selectInputMode(matcherPool, prints)
              : validateResolution(
                  MatcherInputMode.ofImages(matcher, prints, requestedMode), prints);
      OptionalDouble threshold = selectThreshold(matcher);
      RawScores results =
          new RawScores(
              prints,
              pairProvider.createPairs(threshold.isPresent()),
              matcher.higherIsBetter(),
              Embeddings.isDeclaredBy(matcher));
      new ComparisonRunner(matcherPool, inputMode, scorer, imageObserver, progress, results).run();
      String digest =
          (inputMode.readsImages() ? "images:" : "templates:") + results.computeDigest();
      return new ScoredRun(
          results, matcher.name(), inputMode.getLabel(), digest, threshold, matcherPool.size());
    }
  }

  /** Selects the matcher's input for {@code prints}, and checks the resolution of their files. */
  public MatcherInputMode selectInputMode(MatcherPool matcherPool, PrintSet prints)
      throws IOException {
    return validateResolution(
        MatcherInputMode.selectMode(matcherPool.getMatcher(), prints, requestedMode), prints);
  }

  private MatcherInputMode validateResolution(MatcherInputMode inputMode, PrintSet prints)
      throws IOException {
    if (inputMode.readsImages()) {
      ResolutionValidator.validateFiles(prints, inputMode.isNativeResolution(), threadCount);
    }
    return inputMode;
  }

  /** Returns the user's threshold, or else that of {@code matcher}. */
  public OptionalDouble selectThreshold(Matcher<?> matcher) {
    return userThreshold.isPresent() ? userThreshold : matcher.threshold();
  }

  public MatcherPool createMatcherPool() throws IOException {
    return MatcherPool.create(matcherSupplier, closesMatchers, threadCount);
  }

  /** Returns a scorer of the {@code keypoints} matcher, with this one's threads and progress. */
  public PairScorer createKeypointScorer() {
    return new PairScorer(
        KeypointMatcher::new, true, threadCount, null, OptionalDouble.empty(), progress);
  }

  /** Returns a copy that reports all progress as {@code stage}. */
  public PairScorer withStage(String stage) {
    return new PairScorer(
        matcherSupplier,
        closesMatchers,
        threadCount,
        requestedMode,
        userThreshold,
        (ignored, completed, total, detail) -> progress.report(stage, completed, total, detail));
  }
}
