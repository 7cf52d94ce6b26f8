package org.synfp.core.analysis;

import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;

/** Makes faint ridges, such as a residue print beside a finger, visible to a matcher. */
public final class FaintRidgeAmplifier {
  private static final double OUTPUT_AMPLITUDE = 80;

  /** A region is erased where its RMS contrast exceeds this multiple of the faint amplitude. */
  private static final double MAX_CONTRAST_RATIO = 2;

  private FaintRidgeAmplifier() {}

  /**
   * Returns {@code image} with ridges of about {@code faintAmplitude} at full contrast, and all
   * stronger regions a uniform grey.
   */
  public static GreyImage amplifyRidges(GreyImage image, double faintAmplitude) {
    FloatGrid grey = FloatGrid.of(image);
    FloatGrid bandPassed = grey.blur(0.7).zip(grey.blur(5), (fine, wide) -> fine - wide);
    FloatGrid power = bandPassed.map(value -> value * value).blur(4);
    double maxContrast = MAX_CONTRAST_RATIO * faintAmplitude;
    byte[] pixels = new byte[power.values.length];
    for (int i = 0; i < pixels.length; i++) {
      double gain =
          power.values[i] > maxContrast * maxContrast ? 0 : OUTPUT_AMPLITUDE / faintAmplitude;
      pixels[i] = (byte) (int) FloatGrid.clamp(128 + gain * bandPassed.values[i], 0, 255);
    }
    return GreyImage.of(image.width(), image.height(), image.ppi(), pixels);
  }
}
