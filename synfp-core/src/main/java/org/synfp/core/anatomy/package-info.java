/** The dimensions and the ridge flow of a finger. Not public API. */
@NullMarked
package org.synfp.core.anatomy;

import org.jspecify.annotations.NullMarked;
