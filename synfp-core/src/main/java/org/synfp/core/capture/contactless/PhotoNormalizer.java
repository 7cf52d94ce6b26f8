package org.synfp.core.capture.contactless;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.core.math.CubicResampler;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.VectorOps;

/**
 * Turns a photo into the image that a contact matcher takes, as a capture app does: grey, at the
 * matcher's scale, with even contrast, dark ridges and a white background. It does not unroll the
 * finger.
 */
final class PhotoNormalizer {
  /** The scale of the shading that is removed, in pixels at 500 ppi: about half a ridge period. */
  private static final double SHADING_SIGMA = 4;

  private static final int CONTRAST_STEP = 8;

  /** The amplitude below which the contrast is no longer raised, so that noise stays grey. */
  private static final float MIN_AMPLITUDE = 0.002f;

  /** The grey levels per mean absolute deviation. */
  private static final float GAIN = 66;

  private PhotoNormalizer() {}

  /**
   * Returns the image of {@code frame}.
   *
   * @param foreground 1 on the print, falling to 0 at its outline, in the pixels of the image
   */
  static GreyImage normalizePhoto(
      List<FloatGrid> channels, int photoPpi, float[] foreground, ImageFrame frame) {
    FloatGrid luminance = new FloatGrid(channels.get(0).width, channels.get(0).height);
    VectorOps.add(luminance.values, 0.299f, channels.get(0).values);
    VectorOps.add(luminance.values, 0.587f, channels.get(1).values);
    VectorOps.add(luminance.values, 0.114f, channels.get(2).values);
    FloatGrid detail =
        FloatGrid.of(
            CubicResampler.resample(
                luminance.toScalarField(),
                (double) frame.ppi() / photoPpi,
                frame.imageWidth(),
                frame.imageHeight()));
    VectorOps.add(detail.values, -1, detail.blur(SHADING_SIGMA * frame.scale()).values);
    float[] amplitudes = measureAmplitudes(detail, foreground, frame);

    byte[] pixels = new byte[foreground.length];
    for (int i = 0; i < pixels.length; i++) {
      float level = 132 - GAIN * detail.values[i] / (amplitudes[i] + MIN_AMPLITUDE);
      pixels[i] =
          FloatGrid.toByte(255 - 255 * foreground[i] * FloatGrid.clampToUnit(1 - level / 255));
    }
    return GreyImage.of(frame.imageWidth(), frame.imageHeight(), frame.ppi(), pixels);
  }

  /** Returns the local mean of the absolute {@code detail}, over the foreground only. */
  private static float[] measureAmplitudes(FloatGrid detail, float[] foreground, ImageFrame frame) {
    FloatGrid sums =
        new FloatGrid(
            FloatGrid.countNodes(detail.width, CONTRAST_STEP),
            FloatGrid.countNodes(detail.height, CONTRAST_STEP));
    FloatGrid weights = new FloatGrid(sums.width, sums.height);
    for (int y = 0, i = 0; y < detail.height; y++) {
      for (int x = 0; x < detail.width; x++, i++) {
        int node =
            (y + CONTRAST_STEP / 2) / CONTRAST_STEP * sums.width
                + (x + CONTRAST_STEP / 2) / CONTRAST_STEP;
        sums.values[node] += foreground[i] * Math.abs(detail.values[i]);
        weights.values[node] += foreground[i];
      }
    }
    double sigma = 1.2 * frame.scale();
    return sums.blur(sigma)
        .zip(weights.blur(sigma), (sum, weight) -> sum / (weight + 1e-6))
        .upsample(CONTRAST_STEP, detail.width, detail.height)
        .toArray();
  }
}
