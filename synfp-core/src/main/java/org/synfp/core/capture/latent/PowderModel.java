package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;

/**
 * Models dusting. Powder arrives in grains of about 0.1 to 0.2 mm, and each grain adheres with a
 * probability that rises with the residue under it. A faint ridge therefore has fewer grains, not
 * paler ones. The grains are the same at every resolution.
 */
final class PowderModel {
  /** The spacing in pixels at 500 ppi of the cells, each of which receives one grain. */
  private static final float CELL_SIZE = 1.5f;

  /** The optical density of the unresolved dust between the grains, on ample residue. */
  private static final float DUST_DENSITY = 0.9f;

  private final NoiseFieldFactory noiseFactory;
  private final Chance random;

  PowderModel(NoiseFieldFactory noiseFactory, Chance random) {
    this.noiseFactory = noiseFactory;
    this.random = random;
  }

  /**
   * Returns the powder's coverage of each pixel, from 0 to 1. Overwrites {@code residue}.
   *
   * @param markCentre in pixels at 500 ppi from the centre of the frame
   */
  float[] computeCoverage(float[] residue, Point markCentre, double degradation) {
    float[] adhesion = computeAdhesion(residue, markCentre, degradation);
    FloatGrid density = noiseFactory.createGrid();
    depositGrains(adhesion, density);
    float[] values = density.values;
    for (int i = 0; i < values.length; i++) {
      values[i] += DUST_DENSITY * adhesion[i];
    }
    for (int i = 0; i < values.length; i++) {
      // The denominator approximates the exponential of the optical density.
      values[i] = 1 - 1 / (1 + values[i] * (1 + 0.6f * values[i]));
    }
    return values;
  }

  /**
   * Returns the probability that a grain adheres. Residue contracts into droplets, and the brush
   * also leaves streaks on the background around the mark.
   */
  private float[] computeAdhesion(float[] residue, Point markCentre, double degradation) {
    double haze = random.uniform(0.005, 0.05) + 0.02 * degradation;
    double brushX = noiseFactory.width() / 2.0 + random.normal(markCentre.x(), 90);
    double brushY = noiseFactory.height() / 2.0 + random.normal(markCentre.y(), 90);
    float[] background =
        noiseFactory.sampleCoarseNoise(
            random,
            (x, y, noise) -> {
              double dx = (x - brushX) / 280;
              double dy = (y - brushY) / 280;
              return haze * Math.max(0.1, 1.1 + 0.55 * noise) / (1 + dx * dx + dy * dy);
            });
    float[] streaks =
        noiseFactory.sampleStreakNoise(
            random.uniform(0, Math.PI), 45, random.normal(0, 0.002), random);
    float streakAmplitude = (float) random.uniform(0.15, 0.7);
    float[] droplets = noiseFactory.sampleFineNoise(random);
    float load = (float) random.uniform(0.7, 1.1);
    // Short loops, which the JIT vectorises.
    for (int i = 0; i < residue.length; i++) {
      residue[i] *= load * (0.55f + 0.45f * residue[i]) * (1 + 0.2f * droplets[i]);
    }
    for (int i = 0; i < residue.length; i++) {
      residue[i] = clampToUnit(residue[i] + background[i] * (1 + streakAmplitude * streaks[i]));
    }
    return residue;
  }

  /** Each cell consumes one random number, whether or not its grain adheres. */
  private void depositGrains(float[] adhesion, FloatGrid density) {
    ImageFrame frame = noiseFactory.frame();
    float scale = (float) frame.scale();
    float coarseness = (float) random.uniform(0.3, 1.2);
    Chance grainRandom = new Chance(random.bits());
    for (float top = 0; top < frame.standardHeight(); top += CELL_SIZE) {
      for (float left = 0; left < frame.standardWidth(); left += CELL_SIZE) {
        long bits = grainRandom.bits();
        float x = scale * (left + CELL_SIZE * extractFraction(bits, 0));
        float y = scale * (top + CELL_SIZE * extractFraction(bits, 1));
        if (x >= density.width || y >= density.height) {
          continue;
        }
        float probability = adhesion[((int) y) * density.width + (int) x];
        if (extractFraction(bits, 2) < probability) {
          // Most grains are small. A few are agglomerates, which need more residue to hold them.
          float size = extractFraction(bits, 3);
          size *= coarseness * size * size * (0.45f + 0.55f * probability);
          addGrain(density, x - 0.5f, y - 0.5f, scale * (1.2f + 0.9f * size), 0.5f + 2 * size);
        }
      }
    }
  }

  /** Returns 16-bit field {@code fieldIndex} of {@code bits}, from 0 to 1. */
  private static float extractFraction(long bits, int fieldIndex) {
    return ((int) (bits >>> (16 * fieldIndex)) & 0xffff) * 0x1p-16f;
  }

  private static void addGrain(
      FloatGrid density, float centreX, float centreY, float radius, float peakDensity) {
    float inverseSquaredRadius = 1 / (radius * radius);
    int right = Math.min(density.width - 1, (int) (centreX + radius));
    int bottom = Math.min(density.height - 1, (int) (centreY + radius));
    for (int y = Math.max(0, (int) (centreY - radius + 1)); y <= bottom; y++) {
      for (int x = Math.max(0, (int) (centreX - radius + 1)); x <= right; x++) {
        float squaredDistance = (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY);
        float falloff = clampToUnit(1 - squaredDistance * inverseSquaredRadius);
        density.values[y * density.width + x] += peakDensity * falloff * falloff;
      }
    }
  }
}
