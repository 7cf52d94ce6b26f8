package org.synfp.torch.learned;

import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;

/**
 * A simulated sensor with known parameters: a grey background that darkens to the right, a black
 * speck, a dark smear under the finger, and an aperture with a slanted right edge. Its prints are
 * discs of stripes.
 */
final class SimulatedSensor {
  static final int WIDTH = 208;
  static final int HEIGHT = 128;
  static final int SPECK_X = 6;
  static final int SPECK_Y = 8;
  static final int SMEAR_X = 110;
  static final int SMEAR_Y = 44;
  static final int RIDGE_GREY = 40;
  static final int EDGE_DEGREES = 15;
  static final int EDGE_DISTANCE = 58;

  private SimulatedSensor() {}

  static double getBackgroundAt(int x, int y) {
    return Math.hypot(x - SPECK_X, y - SPECK_Y) < 3 ? 20 : 170 - 0.15 * x;
  }

  /** Returns the signed distance, in pixels, outside the aperture's edge. */
  static double computeDistanceOutsideAperture(double x, double y) {
    double angle = Math.toRadians(EDGE_DEGREES);
    return (x - WIDTH / 2.0) * Math.cos(angle)
        - (y - HEIGHT / 2.0) * Math.sin(angle)
        - EDGE_DISTANCE;
  }

  /**
   * Returns ten fingers of eight prints each. The first finger has a white scar at a fixed
   * position.
   */
  static List<List<GreyImage>> createFingers(double noise, boolean negative) {
    return IntStream.range(0, 10)
        .mapToObj(
            f -> IntStream.range(0, 8).mapToObj(i -> renderPrint(f, i, noise, negative)).toList())
        .toList();
  }

  static boolean isScar(int x, int y) {
    return Math.hypot(x - 110, y - 92) < 12;
  }

  private static GreyImage renderPrint(int finger, int impression, double noise, boolean negative) {
    Chance random = new Chance(finger).derive(impression);
    double centreX = random.uniform(95, 125);
    double inkScale = random.uniform(0.8, 1);
    double radius = random.uniform(52, 72);
    double cos = Math.cos(finger * 0.3);
    double sin = Math.sin(finger * 0.3);
    byte[] pixels = new byte[WIDTH * HEIGHT];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % WIDTH;
      int y = i / WIDTH;
      double ink = 0;
      if (Math.hypot(x - centreX, y - 64) < radius
          && computeDistanceOutsideAperture(x, y) < 0
          && !(finger == 0 && isScar(x, y))) {
        ink = FloatGrid.clamp(0.5 + Math.cos(2 * Math.PI * (x * cos + y * sin) / 9), 0, 1);
        ink = inkScale * Math.max(ink, Math.hypot(x - SMEAR_X, y - SMEAR_Y) < 10 ? 0.6 : 0);
      }
      double grey =
          getBackgroundAt(x, y)
              + ink * (RIDGE_GREY - getBackgroundAt(x, y))
              + noise * random.uniform(-1, 1);
      pixels[i] = (byte) Math.round(negative ? 255 - grey : grey);
    }
    return GreyImage.of(WIDTH, HEIGHT, pixels);
  }
}
