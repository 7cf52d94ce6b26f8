package org.synfp.torch.gan;

import org.synfp.encoding.support.EnumLabels;

/** What a GAN's generator draws. */
public enum GanOutput {
  /** The pixels of a patch, as in the paper. */
  PIXELS,

  /**
   * The flow, ridge period, grey level and contrast of each 8x8 pixels at 500 ppi. Ridges are grown
   * from random phases along that flow, and a second, small GAN adds their texture.
   */
  LAYOUT;

  @Override
  public String toString() {
    return EnumLabels.of(this);
  }
}
