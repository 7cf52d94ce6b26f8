/**
 * The numeric parameters that a recipe may set and that fitting estimates, with their defaults and
 * ranges.
 */
@NullMarked
package org.synfp.core.parameter;

import org.jspecify.annotations.NullMarked;
