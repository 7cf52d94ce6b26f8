/** Trains the {@code learned} generator's models on a sensor's prints. */
@NullMarked
package org.synfp.torch.learned;

import org.jspecify.annotations.NullMarked;
