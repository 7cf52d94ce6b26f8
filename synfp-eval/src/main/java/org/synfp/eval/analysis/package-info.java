/** Checks of scores, rates by group, baselines and score files. */
@NullMarked
package org.synfp.eval.analysis;

import org.jspecify.annotations.NullMarked;
