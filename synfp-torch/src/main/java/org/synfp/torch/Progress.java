package org.synfp.torch;

import org.synfp.encoding.ProgressListener;

/** A {@link ProgressListener} for a training. It is called on the thread that trains. */
@FunctionalInterface
public interface Progress extends ProgressListener {
  /** Ignores all progress. */
  Progress NONE = ProgressListener.NONE::report;
}
