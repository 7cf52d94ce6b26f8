package org.synfp.torch.pix2pix;

import org.synfp.encoding.support.EnumLabels;

/** The layers of a network, and the loss with which it is trained. */
public enum Pix2pixVariant {
  /** The paper's U-Net, PatchGAN and L1 loss. */
  PAPER(8, 0),
  /**
   * A U-Net and a loss that yield whole ridges and an outline from a short training. It has no
   * discriminator.
   */
  COMPACT(5, 48);

  private final int maxWidthFactor;
  private final int cropMargin;

  Pix2pixVariant(int maxWidthFactor, int cropMargin) {
    this.maxWidthFactor = maxWidthFactor;
    this.cropMargin = cropMargin;
  }

  /** Returns the channel count of the innermost levels, relative to that of the outermost. */
  int getMaxWidthFactor() {
    return maxWidthFactor;
  }

  /**
   * Returns how many pixels a training crop may extend beyond its image. Without a margin, a
   * network infers the outline from the edges of its input instead of from the minutiae.
   */
  int getCropMargin() {
    return cropMargin;
  }

  @Override
  public String toString() {
    return EnumLabels.of(this);
  }
}
