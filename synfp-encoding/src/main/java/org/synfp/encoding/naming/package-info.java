/** Resolves the finger of each print from its file name, its directory or a table. */
@NullMarked
package org.synfp.encoding.naming;

import org.jspecify.annotations.NullMarked;
