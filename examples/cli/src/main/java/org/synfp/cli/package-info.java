/**
 * The {@code synfp} command: one class per subcommand, each a thin wrapper around the public API.
 */
@NullMarked
package org.synfp.cli;

import org.jspecify.annotations.NullMarked;
