/** The subcommands that run a matcher and write a report. */
@NullMarked
package org.synfp.cli.evaluation;

import org.jspecify.annotations.NullMarked;
