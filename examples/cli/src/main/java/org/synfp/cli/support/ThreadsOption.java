package org.synfp.cli.support;

import picocli.CommandLine.Option;

/** The {@code --threads} option of the multithreaded commands. */
public final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Number of threads; does not affect results (default: one per CPU).")
  public int threadCount = Runtime.getRuntime().availableProcessors();
}
