package org.synfp.core.appearance;

import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.core.math.FloatGrid;

/**
 * The per-pixel work of the {@code learned} generator: it reads a contact's fields, runs the
 * network, and composites the ink onto the background. Implementations are thread-safe.
 */
public interface PixelPipeline {
  /** The pressure above which skin is in contact, and its ink is fully visible. */
  float CONTACT_THRESHOLD = 0.1f;

  /**
   * The input for one image.
   *
   * @param window the cells that can have ink
   * @param conditions the {@linkplain NetworkInput#createConditions conditions} in {@code window}
   * @param noiseScale the standard deviation of the network's white noise
   * @param random the source of the {@link NetworkInput.Noise}
   */
  record Input(
      Contact contact,
      CellRectangle window,
      List<FloatGrid> conditions,
      double noiseScale,
      Chance random) {}

  /** Returns the pixels of each input's frame. They do not depend on the other inputs. */
  List<byte[]> renderPixels(List<Input> inputs);

  /** Returns the number of inputs that {@link #renderPixels} should be given at once. */
  int getBatchSize();
}
