/** Reads and writes images and templates, as single files or as directories. */
@NullMarked
package org.synfp.encoding;

import org.jspecify.annotations.NullMarked;
