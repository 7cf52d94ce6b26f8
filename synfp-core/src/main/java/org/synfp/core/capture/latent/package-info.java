/**
 * Simulation of developed and photographed latent prints, and of the inked reference prints that
 * they are searched against. Lengths are in pixels at 500 ppi, regardless of the image's
 * resolution. Not public API.
 */
@NullMarked
package org.synfp.core.capture.latent;

import org.jspecify.annotations.NullMarked;
