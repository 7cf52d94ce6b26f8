package org.synfp.torch.gan;

import java.util.List;
import java.util.stream.LongStream;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.support.HorizontalFlip;

/**
 * The infinite sequence of real images for the discriminator. Each is a random patch, unchanged or
 * with one augmentation, and flipped horizontally with probability 0.5, so the 13-fold augmented
 * set is never stored.
 */
record AugmentedPatchSampler(
    List<GreyImage> patches, List<Augmentation> augmentations, Chance random) {
  List<GreyImage> sampleBatch(long firstIndex, int count) {
    return LongStream.range(firstIndex, firstIndex + count).mapToObj(this::sampleImage).toList();
  }

  private GreyImage sampleImage(long index) {
    Chance sampleRandom = random.derive(index);
    GreyImage image = patches.get(sampleRandom.integer(0, patches.size() - 1));
    int augmentationIndex = sampleRandom.integer(0, augmentations.size());
    if (augmentationIndex < augmentations.size()) {
      image = augmentations.get(augmentationIndex).at(image.ppi()).apply(image, sampleRandom);
    }
    return sampleRandom.uniform() < 0.5 ? image : HorizontalFlip.of(image);
  }
}
