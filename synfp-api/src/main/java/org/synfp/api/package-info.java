/**
 * Values and plug-in interfaces of synfp. Every value is immutable.
 *
 * <h2>Coordinates and angles</h2>
 *
 * <p>One convention applies everywhere, that of ISO/IEC 19794-2. Positions are in pixels: x
 * increases to the right, y increases downwards, and (0, 0) is the centre of the top left pixel.
 * Angles are in radians, counter-clockwise from the x axis as the image is displayed, so the unit
 * vector in direction {@code a} is {@code (cos a, -sin a)}. A minutia points back along its ending
 * ridge, or into the valley between the two branches of its bifurcation. File formats are converted
 * on input and output.
 */
@NullMarked
package org.synfp.api;

import org.jspecify.annotations.NullMarked;
