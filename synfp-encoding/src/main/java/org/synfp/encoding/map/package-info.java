/**
 * The minutiae map encoders of Makrushin et al. (2023), section 3.1.2, loaded as plug-ins by name.
 */
@NullMarked
package org.synfp.encoding.map;

import org.jspecify.annotations.NullMarked;
