/** The search for real fingers among synthetic prints. */
@NullMarked
package org.synfp.eval.privacy;

import org.jspecify.annotations.NullMarked;
