package org.synfp.core.capture;

import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;

/** Converts rendered intensities to 8-bit images. */
public final class IntensityQuantizer {
  private IntensityQuantizer() {}

  /** Rounds {@code intensities}, which must be from 0 to 1, to 256 levels. */
  public static GreyImage quantizeGrid(FloatGrid intensities, int ppi) {
    byte[] pixels = new byte[intensities.values.length];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = FloatGrid.toByte(255 * intensities.values[i]);
    }
    return GreyImage.of(intensities.width, intensities.height, ppi, pixels);
  }
}
