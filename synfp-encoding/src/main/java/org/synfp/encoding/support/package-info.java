/** File, text and concurrency utilities that synfp's modules share. Not public API. */
@NullMarked
package org.synfp.encoding.support;

import org.jspecify.annotations.NullMarked;
