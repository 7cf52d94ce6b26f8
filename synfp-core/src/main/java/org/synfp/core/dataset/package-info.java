/** Datasets on disk: writing, resuming, opening and verifying them. */
@NullMarked
package org.synfp.core.dataset;

import org.jspecify.annotations.NullMarked;
