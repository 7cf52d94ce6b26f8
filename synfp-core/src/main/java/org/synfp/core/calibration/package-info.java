/**
 * Calibrates recipe parameters so that the statistics of synthetic prints match those of real
 * prints.
 */
@NullMarked
package org.synfp.core.calibration;

import org.jspecify.annotations.NullMarked;
