/** The distances between synthetic and real prints. */
@NullMarked
package org.synfp.eval.fidelity;

import org.jspecify.annotations.NullMarked;
