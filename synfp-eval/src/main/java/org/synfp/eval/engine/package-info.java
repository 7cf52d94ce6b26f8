/** Pair generation, enrolment and comparison. */
@NullMarked
package org.synfp.eval.engine;

import org.jspecify.annotations.NullMarked;
