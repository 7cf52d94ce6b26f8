/** The index of a dataset: its slots, its manifest and its other tables. Not public API. */
@NullMarked
package org.synfp.core.dataset.index;

import org.jspecify.annotations.NullMarked;
