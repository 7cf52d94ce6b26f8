/** Prints of a finger that is rolled from nail to nail. Not public API. */
@NullMarked
package org.synfp.core.capture.rolled;

import org.jspecify.annotations.NullMarked;
