package org.synfp.eval.analysis;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.synfp.api.QualityScorer;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.engine.QualityRunner;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;

/**
 * Turns a plan into error rates: obtains the scores, checks them and analyses them.
 *
 * @param baselinePath the report to compare with, if any
 */
public record Evaluator(
    ComparisonPlan plan,
    PairScorer pairScorer,
    @Nullable QualityScorer scorer,
    @Nullable Path baselinePath) {
  public EvaluationResult runMatcher() throws IOException {
    Optional<BaselineRun> baseline = readBaseline();
    return analyzeRun(
        pairScorer.scorePairs(plan.prints(), hasThreshold -> plan.pairs(), scorer), baseline);
  }

  public EvaluationResult importScores(Path csvFile, boolean higherIsBetter) throws IOException {
    Optional<BaselineRun> baseline = readBaseline();
    RawScores results = new RawScores(plan.prints(), plan.pairs(), higherIsBetter);
    ScoreReader.read(csvFile, results);
    if (ScoreReader.isBlank(results)) {
      throw new IOException(csvFile + ": the column score is empty; fill it in");
    }
    if (scorer != null) {
      QualityRunner.scoreImages(results, scorer, pairScorer.threadCount());
    }
    String name = String.valueOf(csvFile.getFileName());
    return analyzeRun(
        new ScoredRun(results, name, "imported scores", "", pairScorer.userThreshold(), 0),
        baseline);
  }

  private Optional<BaselineRun> readBaseline() throws IOException {
    return baselinePath == null
        ? Optional.empty()
        : Optional.of(BaselineRun.read(baselinePath, plan));
  }

  private EvaluationResult analyzeRun(ScoredRun run, Optional<BaselineRun> baseline)
      throws IOException {
    ScoredRun attempts = run.withResults(plan.selectAttempts(run.results()));
    // A best score is biased by the declared polarity, so the polarity check reads all comparisons.
    PairingCheck.validatePairing(attempts);
    PolarityCheck.validatePolarity(run);
    run.results().checkAnySuccess();
    try {
      return EvaluationResult.of(
          attempts, run.results(), plan, scorer == null ? "" : scorer.name(), baseline);
    } catch (CancellationException e) {
      throw new InterruptedIOException("the evaluation was interrupted");
    }
  }
}
