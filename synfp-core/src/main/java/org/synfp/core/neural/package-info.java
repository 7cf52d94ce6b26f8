/** Model files, the texture network and its inference in plain Java. Not public API. */
@NullMarked
package org.synfp.core.neural;

import org.jspecify.annotations.NullMarked;
