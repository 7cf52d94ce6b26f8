package org.synfp.torch.gan;

import org.synfp.encoding.support.EnumLabels;

/** The three networks of Karras et al. that the paper compares. */
public enum GanKind {
  /** Grows from 4x4 pixels; trained with the Wasserstein loss and a gradient penalty. */
  PROGRESSIVE,
  /**
   * Grows from 8x8 pixels, with a mapping network, AdaIN, noise and style mixing; trained with R1
   * regularisation.
   */
  STYLEGAN,
  /**
   * Has demodulated weights and skip and residual connections; trained with R1 and path length
   * regularisation.
   */
  STYLEGAN2;

  /**
   * Returns the kind with the case-insensitive {@code name}. {@code ProgressiveGAN} is also
   * accepted.
   *
   * @throws IllegalArgumentException if {@code name} is unknown
   */
  public static GanKind named(String name) {
    return EnumLabels.parseLabel(
        "GAN", GanKind.class, name.replaceFirst("(?i)(progressive)gan", "$1"));
  }

  @Override
  public String toString() {
    return EnumLabels.of(this);
  }
}
