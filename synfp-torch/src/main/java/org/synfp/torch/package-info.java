/** Types shared by the neural-network generators and trainers. */
@NullMarked
package org.synfp.torch;

import org.jspecify.annotations.NullMarked;
