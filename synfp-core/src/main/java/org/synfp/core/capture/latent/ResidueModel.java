package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.VectorOps;

/**
 * Models the residue that a finger deposits, as an amount per pixel: 0 for none, and about 1 on a
 * ridge.
 */
final class ResidueModel {

  private ResidueModel() {}

  /**
   * Returns a film of grease, which coats the ridges and leaves their pores open.
   *
   * @param fragmentation the amplitude of the noise that fragments the ridges; 0.15 is low
   */
  static FloatGrid depositFilm(
      Contact contact, NoiseFieldFactory noiseFactory, double fragmentation, Chance random) {
    FloatGrid film = FloatGrid.of(contact.ridges());
    float[] pressure = contact.pressure().toArray();
    float[] moisture = contact.moisture().toArray();
    float[] pores = contact.skin().poreDepths().toArray();
    float[] relief = contact.skin().relief().toArray();
    float[] edgeNoise = noiseFactory.sampleFineNoise(random);
    float[] fragmentNoise = noiseFactory.sampleMediumNoise(random);
    float poreWeight = (float) random.uniform(1.3, 2.1);
    float[] values = film.values;
    VectorOps.add(values, 0.9f, pressure);
    VectorOps.add(values, 0.7f, moisture);
    VectorOps.add(values, 0.08f, edgeNoise);
    addFragmentation(values, 0.1 + fragmentation, relief, fragmentNoise);
    VectorOps.add(values, -poreWeight, pores);
    for (int i = 0; i < values.length; i++) {
      values[i] = clampToUnit(0.5f + 0.85f * (values[i] - 0.75f));
    }
    attenuateByPressure(values, pressure);
    return film;
  }

  /** Returns a sweat deposit, which is concentrated around the pores and faint between them. */
  static FloatGrid depositSweat(
      Contact contact, NoiseFieldFactory noiseFactory, double fragmentation, Chance random) {
    FloatGrid sweat = FloatGrid.of(contact.ridges());
    float[] pressure = contact.pressure().toArray();
    float[] moisture = contact.moisture().toArray();
    float[] drops = renderPoreDots(contact, pressure, random.uniform(2.4, 3.1), random);
    float[] fragmentNoise = noiseFactory.sampleMediumNoise(random);
    float spread = (float) random.uniform(0.25, 0.7);
    float[] values = sweat.values;
    VectorOps.add(values, 1, pressure);
    addFragmentation(values, fragmentation, contact.skin().relief().toArray(), fragmentNoise);
    for (int i = 0; i < values.length; i++) {
      values[i] = clampToUnit(0.45f + 0.6f * (values[i] - 1));
    }
    for (int i = 0; i < values.length; i++) {
      values[i] *= clampToUnit(spread + 0.45f * moisture[i]) + 0.75f * drops[i];
    }
    attenuateByPressure(values, pressure);
    return sweat;
  }

  /** Ridges break mostly where the skin's relief is low, and partly where the surface is uneven. */
  private static void addFragmentation(
      float[] sum, double amplitude, float[] relief, float[] surfaceNoise) {
    VectorOps.add(sum, (float) (0.85 * amplitude), relief);
    VectorOps.add(sum, (float) (0.5 * amplitude), surfaceNoise);
  }

  /** Attenuates {@code residue} where {@code pressure} is low, to 0 where it is 0. */
  private static void attenuateByPressure(float[] residue, float[] pressure) {
    for (int i = 0; i < residue.length; i++) {
      residue[i] *= clampToUnit(1.5f * pressure[i]);
    }
  }

  /** Attenuates {@code residue} in patches, to simulate drying and abrasion. */
  static void applyWeathering(
      FloatGrid residue, NoiseFieldFactory noiseFactory, double degradation, Chance random) {
    float[] retainedFractions =
        noiseFactory.sampleCoarseNoise(
            random,
            (x, y, noise) ->
                FloatGrid.clamp(
                    0.85 - 0.15 * degradation + (0.2 + 0.18 * degradation) * noise, 0.04, 1.2));
    for (int i = 0; i < retainedFractions.length; i++) {
      residue.values[i] *= retainedFractions[i];
    }
  }

  /**
   * Applies streaked motion blur to one side of {@code residue}, to simulate a finger that slides
   * as it lands or lifts.
   */
  static void applySmudge(
      FloatGrid residue,
      ContactFootprint footprint,
      NoiseFieldFactory noiseFactory,
      double degradation,
      Chance random) {
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    double length = random.uniform(14, 30 + 70 * degradation) * noiseFactory.frame().scale();
    // Fine noise that is blurred with the residue produces the streaks.
    float[] trail = noiseFactory.sampleFineNoise(random);
    for (int i = 0; i < trail.length; i++) {
      trail[i] = residue.values[i] * (1.05f + 0.55f * trail[i]);
    }
    float[] shifted = new float[trail.length];
    // Averaging with a translated copy, at twice the distance in each pass, produces a long motion
    // blur.
    for (int divisor = 32; divisor > 1; divisor /= 2) {
      translateImage(trail, shifted, residue.width, length / divisor, direction);
      for (int i = 0; i < trail.length; i++) {
        trail[i] = 0.5f * (trail[i] + shifted[i]);
      }
    }
    double smudgeDirection = direction + random.normal(0, 0.7);
    double cos = FastTrigonometry.cos(smudgeDirection);
    double sin = FastTrigonometry.sin(smudgeDirection);
    ContactFootprint.Bounds bounds = footprint.computeBounds(smudgeDirection);
    double boundaryOffset =
        bounds.getCentre().x()
            + bounds.getRadii().x() * (random.uniform(0.55, 1.3) - 0.35 * degradation);
    float[] smudgeWeights =
        noiseFactory.sampleCoarseNoise(
            random,
            (x, y, noise) -> {
              double axialOffset =
                  (x - noiseFactory.width() / 2.0) * cos - (y - noiseFactory.height() / 2.0) * sin;
              return FloatGrid.clamp(
                  0.5 + (axialOffset - boundaryOffset) / 110 + 0.33 * noise, 0.15 * degradation, 1);
            });

    float[] values = residue.values;
    for (int i = 0; i < values.length; i++) {
      values[i] += smudgeWeights[i] * (Math.abs(trail[i]) - values[i]);
    }
  }

  /**
   * Copies {@code source} to {@code target}, translated by {@code distance} along {@code
   * direction}. Pixels whose source is outside the frame keep their untranslated values.
   */
  private static void translateImage(
      float[] source, float[] target, int width, double distance, double direction) {
    int dx = (int) Math.round(distance * FastTrigonometry.cos(direction));
    int dy = (int) -Math.round(distance * FastTrigonometry.sin(direction));
    System.arraycopy(source, 0, target, 0, source.length);
    if (Math.abs(dx) >= width) {
      return;
    }
    for (int y = Math.max(0, dy); y < source.length / width + Math.min(0, dy); y++) {
      int start = y * width + Math.max(0, dx);
      System.arraycopy(source, start - dy * width - dx, target, start, width - Math.abs(dx));
    }
  }

  /** Renders a smooth dot at each pore. The activity of each pore is resampled for each touch. */
  private static float[] renderPoreDots(
      Contact contact, float[] pressure, double radius, Chance random) {
    int width = contact.width();
    float[] dots = new float[width * contact.height()];
    double scaleFactor = ImageFrame.of(contact).scale();
    for (Point pore : contact.pores()) {
      double activity = random.uniform(0.2, 1.35);
      if (pressure[((int) pore.y()) * width + (int) pore.x()] == 0) {
        continue;
      }
      double dotRadius = scaleFactor * radius * (0.9 + 0.5 * activity);
      int right = Math.min(width - 1, (int) (pore.x() + dotRadius));
      int bottom = Math.min(contact.height() - 1, (int) (pore.y() + dotRadius));
      for (int y = Math.max(0, (int) (pore.y() - dotRadius) + 1); y <= bottom; y++) {
        for (int x = Math.max(0, (int) (pore.x() - dotRadius) + 1); x <= right; x++) {
          double squaredDistance =
              (x - pore.x()) * (x - pore.x()) + (y - pore.y()) * (y - pore.y());
          float falloff = clampToUnit((float) (1 - squaredDistance / (dotRadius * dotRadius)));
          dots[y * width + x] += (float) activity * falloff * falloff * (3 - 2 * falloff);
        }
      }
    }
    return dots;
  }
}
