/**
 * Error rates from scores, with confidence intervals that account for trials that share a finger.
 */
@NullMarked
package org.synfp.eval.statistics;

import org.jspecify.annotations.NullMarked;
