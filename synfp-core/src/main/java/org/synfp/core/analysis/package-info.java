/** Measurement of a print's mask, orientation field, ridge period and singular points. */
@NullMarked
package org.synfp.core.analysis;

import org.jspecify.annotations.NullMarked;
