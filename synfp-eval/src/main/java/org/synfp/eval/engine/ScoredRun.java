package org.synfp.eval.engine;

import java.util.OptionalDouble;

/**
 * The scores of a run, with its metadata.
 *
 * @param input a description of the matcher's input
 * @param digest the kind and a hash of the prints that were read; empty if none were
 * @param threshold the user's threshold, or else the matcher's
 * @param threadCount the number of threads; 0 for imported scores
 */
public record ScoredRun(
    RawScores results,
    String matcher,
    String input,
    String digest,
    OptionalDouble threshold,
    int threadCount) {
  /** Returns a run with the same metadata and {@code newResults}. */
  public ScoredRun withResults(RawScores newResults) {
    return new ScoredRun(newResults, matcher, input, digest, threshold, threadCount);
  }
}
