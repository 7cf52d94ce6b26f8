/**
 * Benchmarks each feature. The cases are in {@code CommandBenchmarks} and {@code ApiBenchmarks};
 * docs/performance.md has the results.
 */
@NullMarked
package org.synfp.benchmarks;

import org.jspecify.annotations.NullMarked;
