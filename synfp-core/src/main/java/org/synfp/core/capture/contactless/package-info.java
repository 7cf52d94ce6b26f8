/** Photos of a fingertip that touches nothing. Not public API. */
@NullMarked
package org.synfp.core.capture.contactless;

import org.jspecify.annotations.NullMarked;
