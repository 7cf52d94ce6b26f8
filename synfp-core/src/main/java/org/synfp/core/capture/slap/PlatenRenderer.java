package org.synfp.core.capture.slap;

import java.util.Arrays;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.render.ContactRenderer;

/**
 * Renders an empty platen or card from random pixels of one small image without contact. A
 * full-size image would cost as much as the fingers, and would show the aperture of a model that
 * was fitted to a single-finger sensor.
 */
final class PlatenRenderer {
  /** The side of the rendered image in pixels at 500 ppi; single-finger sensors are larger. */
  private static final int SAMPLE_SIDE = 160;

  /** Pixels are sampled into a pool, from which runs at random offsets are copied. */
  private static final int POOL_LENGTH = 1 << 16;

  private static final int RUN_LENGTH = 61;

  private PlatenRenderer() {}

  /** Returns the pixels of {@code frame}, with the sensor noise that {@link Contact#noise} sets. */
  static byte[] renderPixels(Generator generator, ImageFrame frame, double noise, Chance random) {
    GreyImage sample =
        ContactRenderer.renderImage(
            generator,
            createEmptyContact(noise),
            ImageFrame.ofStandardSize(SAMPLE_SIDE, SAMPLE_SIDE, frame.ppi()),
            random.derive("sample"));
    byte[] samplePixels = sample.pixels();
    Chance pixelRandom = random.derive("pixels");
    byte[] pool = new byte[POOL_LENGTH];
    for (int i = 0; i < pool.length; i++) {
      pool[i] = samplePixels[pixelRandom.integer(0, samplePixels.length - 1)];
    }
    byte[] pixels = new byte[frame.imageWidth() * frame.imageHeight()];
    for (int start = 0; start < pixels.length; start += RUN_LENGTH) {
      int poolStart = pixelRandom.integer(0, POOL_LENGTH - RUN_LENGTH);
      System.arraycopy(pool, poolStart, pixels, start, Math.min(RUN_LENGTH, pixels.length - start));
    }
    return pixels;
  }

  private static Contact createEmptyContact(double noise) {
    ScalarField zeros =
        new LazyScalarField(
            SAMPLE_SIDE, SAMPLE_SIDE, (y, output) -> Arrays.fill(output, 0, SAMPLE_SIDE, 0));
    return new Contact(
        zeros, zeros, zeros, List.of(), noise, Template.of(SAMPLE_SIDE, SAMPLE_SIDE, List.of()));
  }
}
