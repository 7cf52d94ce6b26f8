/**
 * The skin of one finger: orientation field, ridges, minutiae, pores and creases. Not public API.
 */
@NullMarked
package org.synfp.core.synthesis;

import org.jspecify.annotations.NullMarked;
