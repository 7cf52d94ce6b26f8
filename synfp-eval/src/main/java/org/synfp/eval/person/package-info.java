/** 1:N searches of persons with fused fingers, de-duplication and candidate lists. Internal. */
@NullMarked
package org.synfp.eval.person;

import org.jspecify.annotations.NullMarked;
