/** The options and terminal output that several subcommands share. */
@NullMarked
package org.synfp.cli.support;

import org.jspecify.annotations.NullMarked;
