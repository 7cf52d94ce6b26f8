/** The perturbation plug-ins. Not public API. */
@NullMarked
package org.synfp.core.perturbation;

import org.jspecify.annotations.NullMarked;
