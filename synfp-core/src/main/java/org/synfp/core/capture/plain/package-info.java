/** The capture of a finger that is laid flat on a sensor. Not public API. */
@NullMarked
package org.synfp.core.capture.plain;

import org.jspecify.annotations.NullMarked;
