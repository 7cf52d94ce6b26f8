/** The subcommands that write, convert and inspect datasets and files. */
@NullMarked
package org.synfp.cli.dataset;

import org.jspecify.annotations.NullMarked;
