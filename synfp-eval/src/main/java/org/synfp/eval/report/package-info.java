/** The writers of text, JSON and HTML reports. */
@NullMarked
package org.synfp.eval.report;

import org.jspecify.annotations.NullMarked;
