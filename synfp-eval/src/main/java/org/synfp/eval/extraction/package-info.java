/** Compares the minutiae of an extractor with the ground truth. Not public API. */
@NullMarked
package org.synfp.eval.extraction;

import org.jspecify.annotations.NullMarked;
