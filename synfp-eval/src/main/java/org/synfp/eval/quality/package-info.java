/**
 * Quality scores of prints: NIST's NFIQ 2 program, and an embedded estimate of its score.
 *
 * <p>The estimate is a small model over the features of ISO/IEC 29794-4, which {@code
 * QualityFeatures} lists. Where a feature's definition is ambiguous, it follows NFIQ 2.3, which is
 * the standard's reference implementation and the score to be estimated.
 */
@NullMarked
package org.synfp.eval.quality;

import org.jspecify.annotations.NullMarked;
