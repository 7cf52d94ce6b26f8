package org.synfp.core.analysis;

import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;

/**
 * The local average of squared gradients.
 *
 * @param orientationField the ridge orientation, weighted by the gradient energy in that
 *     orientation
 * @param energy the gradient energy of all orientations
 */
public record StructureTensor(OrientationField orientationField, FloatGrid energy) {
  /** The spacing in pixels of the nodes of both grids. */
  public static final int NODE_SPACING = RidgeAnalysis.GRID_SPACING;

  /** About one ridge period, in nodes. */
  private static final double WINDOW_SIGMA = 2;

  /** Computes the tensor of a band-passed {@code image} at about 500 ppi. */
  public static StructureTensor of(FloatGrid image) {
    int width = image.width;
    int height = image.height;
    FloatGrid cos = new FloatGrid(width, height);
    FloatGrid sin = new FloatGrid(width, height);
    FloatGrid energy = new FloatGrid(width, height);
    for (int y = 0, i = 0; y < height; y++) {
      for (int x = 0; x < width; x++, i++) {
        double gradientX = (image.at(x + 1, y) - image.at(x - 1, y)) / 2;
        double gradientY = (image.at(x, y - 1) - image.at(x, y + 1)) / 2;
        // Ridges are perpendicular to the gradient, which negates the doubled-angle vector.
        cos.values[i] = (float) (gradientY * gradientY - gradientX * gradientX);
        sin.values[i] = (float) (-2 * gradientX * gradientY);
        energy.values[i] = (float) (gradientX * gradientX + gradientY * gradientY);
      }
    }
    return new StructureTensor(
        new OrientationField(computeLocalAverage(cos), computeLocalAverage(sin)),
        computeLocalAverage(energy));
  }

  FloatGrid computeCoherence() {
    return orientationField
        .computeMagnitude()
        .zip(energy, (oriented, total) -> oriented / (total + 1e-3));
  }

  private static FloatGrid computeLocalAverage(FloatGrid pixels) {
    return pixels.downsample(NODE_SPACING).blur(WINDOW_SIGMA);
  }
}
