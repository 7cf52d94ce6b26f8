/**
 * The training loop that all networks share, with the optimiser and checkpoints. Not public API.
 *
 * <p>A {@link org.synfp.torch.training.Trainer} defines one step, and {@link
 * org.synfp.torch.training.TrainingLoop} runs the steps.
 */
@NullMarked
package org.synfp.torch.training;

import org.jspecify.annotations.NullMarked;
