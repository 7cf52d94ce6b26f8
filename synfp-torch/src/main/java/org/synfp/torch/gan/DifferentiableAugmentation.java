package org.synfp.torch.gan;

import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.synfp.api.Chance;
import org.synfp.torch.nn.TensorOps;

/**
 * Random translation and cutout of images for the discriminator. They are applied to real and
 * generated images alike, so the discriminator cannot memorise a small collection, and the
 * generator does not learn to draw them.
 */
final class DifferentiableAugmentation {
  private static final double MAX_SHIFT_FRACTION = 0.1;
  private static final double CUTOUT_FRACTION = 0.375;

  private DifferentiableAugmentation() {}

  /** Shifts each of the square {@code images} at random, and sets one random square of it to 0. */
  static Tensor augmentImages(Tensor images, Chance random) {
    int size = (int) images.size(2);
    int maxShift = (int) Math.round(MAX_SHIFT_FRACTION * size);
    int cutoutSize = (int) Math.round(CUTOUT_FRACTION * size);
    Tensor padded = torch.constant_pad_nd(images, maxShift, maxShift, maxShift, maxShift);
    // The margin lets a cutout extend beyond the image.
    Tensor mask = images.new_ones(images.size(0), 1, size + cutoutSize, size + cutoutSize);
    TensorVector paddedImages = torch.unbind(padded, 0);
    Tensor[] shifted = new Tensor[(int) images.size(0)];
    for (int i = 0; i < shifted.length; i++) {
      shifted[i] =
          TensorOps.cropSquare(
              paddedImages.get(i),
              random.integer(0, 2 * maxShift),
              random.integer(0, 2 * maxShift),
              size);
      TensorOps.cropSquare(
              mask.select(0, i), random.integer(0, size), random.integer(0, size), cutoutSize)
          .zero_();
    }
    return TensorOps.stack(shifted)
        .mul(TensorOps.cropSquare(mask, cutoutSize / 2, cutoutSize / 2, size));
  }
}
