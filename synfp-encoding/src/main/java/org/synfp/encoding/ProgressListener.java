package org.synfp.encoding;

/**
 * Receives the progress of a long operation: a conversion, a dataset, an evaluation or a training.
 * The method that takes a listener states on which threads it is called.
 */
@FunctionalInterface
public interface ProgressListener {
  /** Ignores all progress. */
  ProgressListener NONE = (stage, completed, total, detail) -> {};

  /**
   * Reports the state of one stage.
   *
   * @param stage the current activity, such as {@code training}
   * @param completed the number of this stage's units of work that are finished
   * @param total the number of units in this stage
   * @param detail the latest figures, for display; may be empty
   */
  void report(String stage, long completed, long total, String detail);
}
