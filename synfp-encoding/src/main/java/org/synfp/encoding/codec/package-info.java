/** Compression codecs: deflate, PNG, WSQ and JPEG 2000. */
@NullMarked
package org.synfp.encoding.codec;

import org.jspecify.annotations.NullMarked;
