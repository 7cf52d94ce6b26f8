/** Projects a master print into a sensor's frame, with its ground truth. Not public API. */
@NullMarked
package org.synfp.core.contact;

import org.jspecify.annotations.NullMarked;
