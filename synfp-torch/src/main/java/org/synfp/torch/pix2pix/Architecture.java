package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The architecture of a pix2pix network.
 *
 * @param width the channel count of the outermost level; inner levels have up to eight times as
 *     many, or five times in the compact variant
 * @param depth the number of U-Net levels, each of which halves the resolution
 * @param norm how layers are normalised
 * @param size the side length of the square training images, in pixels at 500 ppi
 * @param shrink the downsampling factor: 1 for 500 ppi, or 2 for 250 ppi with a quarter of the
 *     computation
 * @param variant the layers of the networks, and their loss
 */
public record Architecture(
    int width, int depth, Norm norm, int size, int shrink, Pix2pixVariant variant) {
  /** The paper's architecture: 512 pixels, nine levels and 67 million weights. */
  public static final Architecture PAPER = new Architecture(64, 9, Norm.INSTANCE, 512, 1);

  /** The minimum input size, in pixels, for which the discriminator produces a logit. */
  private static final int MIN_SIZE = 64;

  /** Throws {@link IllegalArgumentException} if the architecture is invalid. */
  public Architecture {
    checkArgument(width >= 1 && width <= 96, "width must be from 1 to 96, not %s", width);
    checkArgument(depth >= 2 && depth <= 10, "depth must be from 2 to 10, not %s", depth);
    checkArgument(
        variant == Pix2pixVariant.PAPER || depth >= 3,
        "depth must be at least 3 in the variant %s, not %s",
        variant,
        depth);
    checkArgument(shrink == 1 || shrink == 2, "shrink must be 1 or 2, not %s", shrink);
    checkArgument(
        size >= MIN_SIZE * shrink && size <= 2048 && size % (shrink << depth) == 0,
        "with %s levels, the side must be a multiple of %s from %s to 2048, not %s",
        depth,
        shrink << depth,
        MIN_SIZE * shrink,
        size);
  }

  /** Creates an architecture of the paper's variant. */
  public Architecture(int width, int depth, Norm norm, int size, int shrink) {
    this(width, depth, norm, size, shrink, Pix2pixVariant.PAPER);
  }

  Pix2pixNetwork createNetwork() {
    return variant == Pix2pixVariant.PAPER ? new UNet(this) : new CompactUNet(this);
  }

  /**
   * Returns the authors' mode at the paper's size. A smaller network is trained on crops, whose
   * statistics differ from those of a whole image.
   */
  ForwardMode getDefaultInferenceMode() {
    boolean hasPaperSize = variant == Pix2pixVariant.PAPER && size >= PAPER.size;
    return hasPaperSize ? ForwardMode.AUTHORS : ForwardMode.EVAL;
  }

  /**
   * Returns the output channel count of the downsampling convolution of {@code level}; level 0 is
   * the image.
   */
  int getChannelCount(int level) {
    return level == 0 ? 1 : width * Math.min(variant.getMaxWidthFactor(), 1 << (level - 1));
  }

  /**
   * Returns the canvas size along one axis: {@code size}, or the next valid multiple if {@code
   * imageSize} is larger.
   */
  int computeCanvasSize(int imageSize) {
    int sizeMultiple = shrink << depth;
    return Math.max(size, (imageSize + sizeMultiple - 1) / sizeMultiple * sizeMultiple);
  }
}
