/** WebDataset samples, and the tar files and streams that contain them. Not API. */
@NullMarked
package org.synfp.core.dataset.tar;

import org.jspecify.annotations.NullMarked;
