/** The codecs of ANSI/NIST-ITL, ISO 19794, ANSI INCITS 378, NBIS text files and JSON templates. */
@NullMarked
package org.synfp.encoding.standard;

import org.jspecify.annotations.NullMarked;
