/** The subcommands that fit recipes and train networks. */
@NullMarked
package org.synfp.cli.training;

import org.jspecify.annotations.NullMarked;
