/** The capture of four fingers, or of both thumbs, in one image. Not public API. */
@NullMarked
package org.synfp.core.capture.slap;

import org.jspecify.annotations.NullMarked;
