/** Sets of prints, and the sources that load or generate them. */
@NullMarked
package org.synfp.eval.sample;

import org.jspecify.annotations.NullMarked;
