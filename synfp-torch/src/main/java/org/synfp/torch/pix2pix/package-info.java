/** The pix2pix network of Makrushin et al. (2023), which generates a print from a minutiae map. */
@NullMarked
package org.synfp.torch.pix2pix;

import org.jspecify.annotations.NullMarked;
