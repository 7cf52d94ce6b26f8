/** The layers, parameters and gradient penalties of the GANs. Not public API. */
@NullMarked
package org.synfp.torch.gan.layer;

import org.jspecify.annotations.NullMarked;
