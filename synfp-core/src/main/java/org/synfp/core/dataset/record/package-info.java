/** The content of enrolment records: quality scores, and the files of MOSIP's mock device. */
@NullMarked
package org.synfp.core.dataset.record;

import org.jspecify.annotations.NullMarked;
