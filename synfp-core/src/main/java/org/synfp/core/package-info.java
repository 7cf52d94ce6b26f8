/** Synthetic subjects and their prints. The entry point is {@link org.synfp.core.Population}. */
@NullMarked
package org.synfp.core;

import org.jspecify.annotations.NullMarked;
