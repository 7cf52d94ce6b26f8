/** The per-pixel work of the {@code learned} generator, on whole batches in libtorch. */
@NullMarked
package org.synfp.torch.render;

import org.jspecify.annotations.NullMarked;
