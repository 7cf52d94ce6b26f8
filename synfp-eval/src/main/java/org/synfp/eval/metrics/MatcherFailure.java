package org.synfp.eval.metrics;

import java.io.Serializable;

/**
 * One cause of a matcher's failures.
 *
 * @param cause the stage and the matcher's message, such as "enrol: no minutiae"
 * @param count the number of prints or pairs that failed with this cause
 * @param example the name of one of them
 * @param exceptionClass the class of the matcher's exception, or empty if it threw none
 * @param stackTrace the stack trace of {@code example}, or empty if the matcher threw nothing
 */
public record MatcherFailure(
    String cause, long count, String example, String exceptionClass, String stackTrace)
    implements Serializable {
  /** Creates a failure without an exception. */
  public MatcherFailure(String cause, long count, String example) {
    this(cause, count, example, "", "");
  }
}
