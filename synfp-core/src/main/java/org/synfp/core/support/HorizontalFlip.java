package org.synfp.core.support;

import org.synfp.api.GreyImage;

/** Mirrors images horizontally. Training augments prints this way, so an audit must too. */
public final class HorizontalFlip {
  private HorizontalFlip() {}

  /** Returns {@code image} mirrored left to right. */
  public static GreyImage of(GreyImage image) {
    int width = image.width();
    byte[] source = image.pixels();
    byte[] pixels = new byte[source.length];
    for (int rowOffset = 0; rowOffset < pixels.length; rowOffset += width) {
      for (int x = 0; x < width; x++) {
        pixels[rowOffset + x] = source[rowOffset + width - 1 - x];
      }
    }
    return GreyImage.of(width, image.height(), image.ppi(), pixels);
  }
}
