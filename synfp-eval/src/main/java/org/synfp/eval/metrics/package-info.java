/** The metrics in a report, each with its confidence interval. */
@NullMarked
package org.synfp.eval.metrics;

import org.jspecify.annotations.NullMarked;
