/**
 * Converts between patches and the coarse layouts that a GAN can learn on a CPU. Not public API.
 */
@NullMarked
package org.synfp.torch.gan.ridge;

import org.jspecify.annotations.NullMarked;
