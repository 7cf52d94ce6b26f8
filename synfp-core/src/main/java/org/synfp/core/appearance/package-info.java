/**
 * The {@code learned} generator: a sensor's appearance model, which conditions the texture network.
 * Not public API.
 */
@NullMarked
package org.synfp.core.appearance;

import org.jspecify.annotations.NullMarked;
