/** Who the subjects are, and how sex, age, work and time change their skin. Not public API. */
@NullMarked
package org.synfp.core.demography;

import org.jspecify.annotations.NullMarked;
