/** Sampling, locking and image utilities that several modules share. Not public API. */
@NullMarked
package org.synfp.core.support;

import org.jspecify.annotations.NullMarked;
