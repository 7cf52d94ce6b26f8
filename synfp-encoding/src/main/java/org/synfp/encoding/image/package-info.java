/** Image decoding and encoding, file signatures, resolution tags, resampling and size limits. */
@NullMarked
package org.synfp.encoding.image;

import org.jspecify.annotations.NullMarked;
