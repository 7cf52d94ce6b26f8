package org.synfp.eval.matchers;

import org.synfp.api.Matcher;

/**
 * A matcher whose score distribution on real prints is known, so that an audit needs no
 * user-specified threshold.
 *
 * @param <T> the matcher's native template type
 */
public interface CalibratedMatcher<T> extends Matcher<T> {
  /** The fraction of non-mated pairs of real prints that bozorth3 scores 30 or more. */
  double LINK_FMR = 0.00035;

  /**
   * With fewer minutiae, bozorth3 returns 0 without comparing, so a low score is no evidence of a
   * non-match.
   */
  int MIN_MINUTIA_COUNT = 10;

  /**
   * Returns the threshold at which non-mated real prints have an FMR of about {@link #LINK_FMR}, or
   * less.
   */
  double getLinkThreshold();

  /** Returns the number of minutiae or keypoints in {@code nativeTemplate}. */
  int countFeatures(T nativeTemplate);
}
