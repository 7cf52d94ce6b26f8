/** Runs external programs. Internal. */
@NullMarked
package org.synfp.eval.process;

import org.jspecify.annotations.NullMarked;
