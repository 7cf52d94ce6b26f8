package org.synfp.benchmarks;

import java.util.List;

/**
 * One operation, timed at several sizes.
 *
 * @param itemLabel what the size counts, such as {@code prints}
 * @param sizes in ascending order; the last is ten times the typical size
 */
record BenchmarkCase<W>(String name, String itemLabel, List<Integer> sizes, Job<W> job) {
  /** Creates the inputs for a size, which is not timed, and returns the task to time. */
  interface Job<W> {
    W prepare(BenchmarkInputs inputs, int size) throws Exception;
  }
}
