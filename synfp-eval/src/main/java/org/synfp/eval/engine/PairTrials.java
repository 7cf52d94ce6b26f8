package org.synfp.eval.engine;

import java.util.BitSet;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import org.synfp.eval.statistics.ComparisonTrials;

/**
 * A view of some of a run's pairs as trials.
 *
 * @param selection the indices of the pairs
 * @param score returns the score of a pair index
 * @param selectMatches returns a subset of {@code selection} that includes all matches at a
 *     threshold
 */
record PairTrials(
    RawScores results,
    BitSet selection,
    IntToDoubleFunction score,
    DoubleFunction<BitSet> selectMatches)
    implements ComparisonTrials.Source {
  @Override
  public void forEachTrial(ComparisonTrials.Visitor visitor) {
    results.pairs.forEachPair(
        selection,
        (pair, probe, candidate) ->
            visitor.visitTrial(
                score.applyAsDouble(pair),
                results.prints.getFingerIndex(probe),
                results.prints.getFingerIndex(candidate)));
  }

  @Override
  public PairTrials omitNonMatches(double threshold) {
    return new PairTrials(results, selectMatches.apply(threshold), score, selectMatches);
  }

  ComparisonTrials toTrials() {
    return new ComparisonTrials(this, results.prints.getPrintIndicesByFinger().size());
  }
}
