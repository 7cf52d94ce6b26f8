/**
 * Tensors, weights, optimisers and model files: the components shared by all networks. Not public
 * API.
 */
@NullMarked
package org.synfp.torch.nn;

import org.jspecify.annotations.NullMarked;
