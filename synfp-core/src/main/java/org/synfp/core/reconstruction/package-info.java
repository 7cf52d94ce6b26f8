/** Builds a master print from bare minutiae. Not public API. */
@NullMarked
package org.synfp.core.reconstruction;

import org.jspecify.annotations.NullMarked;
