package org.synfp.torch.gan;

import java.nio.file.Path;

/**
 * A generator's weights at one point of its training.
 *
 * @param file the weights file, for {@link GanSampler#load}
 * @param shown the number of real images that the discriminator had seen
 * @param fullSize whether the network had reached its full resolution and completed the fade-in
 */
public record GanSnapshot(Path file, long shown, boolean fullSize) {}
