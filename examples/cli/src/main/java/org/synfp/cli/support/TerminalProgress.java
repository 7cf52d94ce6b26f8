package org.synfp.cli.support;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.ProgressListener;

/**
 * A progress bar on standard error, shown from the first step and only on a terminal. Java cannot
 * detect whether standard error is a terminal, so the launcher sets {@code synfp.terminal}.
 * Thread-safe.
 */
public final class TerminalProgress implements ProgressListener, AutoCloseable {
  private static final boolean IS_TERMINAL = Boolean.getBoolean("synfp.terminal");

  private @Nullable ProgressBar bar;

  @Override
  public synchronized void report(String stage, long completed, long initialTotal, String detail) {
    if (!IS_TERMINAL) {
      return;
    }
    if (bar == null || !bar.getTaskName().equals(stage)) {
      close();
      bar =
          new ProgressBarBuilder()
              .setTaskName(stage)
              .setInitialMax(initialTotal)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .clearDisplayOnFinish()
              .build();
    }
    bar.stepTo(completed);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
