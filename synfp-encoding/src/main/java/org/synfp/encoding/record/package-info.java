/** The values that a fingerprint record declares: its impression type and its compression. */
@NullMarked
package org.synfp.encoding.record;

import org.jspecify.annotations.NullMarked;
