/** Tables, charts and self-contained pages. Internal. */
@NullMarked
package org.synfp.eval.format;

import org.jspecify.annotations.NullMarked;
