/** The interface of the methods that turn a finger into an image. Not public API. */
@NullMarked
package org.synfp.core.capture;

import org.jspecify.annotations.NullMarked;
