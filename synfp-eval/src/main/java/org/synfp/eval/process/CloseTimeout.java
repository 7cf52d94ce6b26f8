package org.synfp.eval.process;

import java.time.Duration;

/** A matcher whose {@code close()} waits for its program, in order to validate earlier scores. */
public interface CloseTimeout {
  /** Returns the maximum time that {@code close()} waits for a response. */
  Duration getCloseTimeout();
}
