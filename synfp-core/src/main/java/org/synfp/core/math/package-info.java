/** Numeric grids and platform-independent arithmetic. Not public API. */
@NullMarked
package org.synfp.core.math;

import org.jspecify.annotations.NullMarked;
