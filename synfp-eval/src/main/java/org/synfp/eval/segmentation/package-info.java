/** Scores a slap segmentation against the true boxes. Not public API. */
@NullMarked
package org.synfp.eval.segmentation;

import org.jspecify.annotations.NullMarked;
