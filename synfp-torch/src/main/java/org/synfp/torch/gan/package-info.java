/**
 * ProgressiveGAN, StyleGAN and StyleGAN2, which are trained on a private collection of prints and
 * generate similar new ones (Seidlitz et al., 2021). {@link org.synfp.torch.gan.Patches} extracts
 * the training patches, {@link org.synfp.torch.gan.GanTraining} trains the networks and {@link
 * org.synfp.torch.gan.GanSampler} generates samples. A network can memorise a finger, so neither it
 * nor its unfiltered samples are safe to share.
 */
@NullMarked
package org.synfp.torch.gan;

import org.jspecify.annotations.NullMarked;
