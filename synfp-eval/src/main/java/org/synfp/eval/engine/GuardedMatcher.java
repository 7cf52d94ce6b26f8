package org.synfp.eval.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Matcher;

/** Calls a worker's matcher, and logs each failure instead of throwing. */
public record GuardedMatcher(
    Matcher<Object> matcher, MatcherPool matcherPool, FailureLog failureLog) {
  /** Returns the template that {@code enrolment} creates, or null if it fails. */
  public @Nullable Object tryEnrol(String printName, Callable<?> enrolment) {
    try {
      return enrolment.call();
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      failureLog.add("enrol", matcherPool.describeFailure(e), printName, e);
      return null;
    }
  }

  /**
   * Returns the score of {@code probe} with each candidate, or NaN if the comparison fails.
   *
   * @param getCandidate returns the template at an index, or null to leave its score NaN
   */
  public double[] compareAll(
      Object probe,
      int candidateCount,
      IntFunction<@Nullable Object> getCandidate,
      IntFunction<String> getPairName) {
    ScoreRow row = new ScoreRow(candidateCount, getCandidate, getPairName);
    while (row.nextIndex < row.candidates.size()) {
      matcherPool.checkRunning();
      try {
        Embeddings.compareAll(matcher, probe, row.getRemainingCandidates(), row);
        row.recordNextFailure("the matcher gave too few scores", null);
      } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
        row.recordNextFailure(matcherPool.describeFailure(e), e);
      }
    }
    return row.scores;
  }

  /** Receives the scores of the candidates that have a template. */
  private final class ScoreRow implements DoubleConsumer {
    private final List<Object> candidates = new ArrayList<>();
    private final int[] scoreIndices;
    private final double[] scores;
    private final IntFunction<String> getPairName;
    private int nextIndex;

    ScoreRow(
        int count, IntFunction<@Nullable Object> getCandidate, IntFunction<String> getPairName) {
      this.getPairName = getPairName;
      scoreIndices = new int[count];
      scores = new double[count];
      Arrays.fill(scores, Double.NaN);
      for (int index = 0; index < count; index++) {
        Object candidate = getCandidate.apply(index);
        if (candidate != null) {
          scoreIndices[candidates.size()] = index;
          candidates.add(candidate);
        }
      }
    }

    List<Object> getRemainingCandidates() {
      return Collections.unmodifiableList(candidates.subList(nextIndex, candidates.size()));
    }

    @Override
    public void accept(double score) {
      matcherPool.checkRunning();
      if (Double.isNaN(score)) {
        recordNextFailure("the score is NaN", null);
      } else if (nextIndex < candidates.size()) {
        scores[scoreIndices[nextIndex++]] = score;
      }
    }

    void recordNextFailure(String cause, @Nullable Throwable exception) {
      if (nextIndex < candidates.size()) {
        failureLog.add("compare", cause, getPairName.apply(scoreIndices[nextIndex++]), exception);
      }
    }
  }
}
