package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import org.synfp.api.Chance;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Simulates the development of a residue, and composites the result onto the surface as the camera
 * will image it.
 */
final class DevelopmentSimulator {
  private final NoiseFieldFactory noiseFactory;
  private final ContactFootprint footprint;
  private final Chance random;
  private final double degradation;

  /** The opacity of a reagent or polymer on a ridge with ample residue. */
  private final float opacity;

  DevelopmentSimulator(
      NoiseFieldFactory noiseFactory,
      ContactFootprint footprint,
      double degradation,
      Chance random) {
    this.footprint = footprint;
    this.noiseFactory = noiseFactory;
    this.random = random;
    this.degradation = degradation;
    opacity = (float) (random.uniform(0.7, 1) - 0.1 * degradation);
  }

  void developResidue(FloatGrid residue, LatentConditions conditions, FloatGrid surface) {
    float[] coverage =
        switch (conditions.development()) {
          case BLACK_POWDER, WHITE_POWDER ->
              new PowderModel(noiseFactory, random)
                  .computeCoverage(
                      residue.values, footprint.computeBounds(0).getCentre(), degradation);
          case NINHYDRIN, DFO -> applyReagent(residue.values);
          case CYANOACRYLATE -> applyCyanoacrylate(residue.values);
        };
    if (conditions.surface() == SurfaceType.PAPER
        && conditions.development() == DevelopmentMethod.BLACK_POWDER) {
      applyTapeLift(coverage);
    }
    float[] values = surface.values;
    float mean = (float) Math.max(0.02, NoiseFieldFactory.estimateMean(surface));
    // Light ridges are photographed against a dark surface, and dark ridges against a bright
    // surface.
    float exposure =
        conditions.hasLightRidges()
            ? Math.min(1, (float) random.uniform(0.16, 0.34) / mean)
            : Math.max(1, 0.45f / mean);
    // The exposure is set for the latent print, so a dark surface retains much of its contrast.
    float contrast = Math.max(exposure, (float) Math.sqrt(exposure));
    float developerReflectance = conditions.hasLightRidges() ? 1 : 0.04f;
    if (conditions.development() == DevelopmentMethod.DFO) {
      // A fluorescent stain is absorbed into the paper, so ink occludes it.
      for (int i = 0; i < values.length; i++) {
        coverage[i] *= clampToUnit(values[i] / mean);
      }
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = clampToUnit(exposure * mean + contrast * (values[i] - mean));
    }
    for (int i = 0; i < values.length; i++) {
      values[i] += coverage[i] * (developerReflectance - values[i]);
    }
  }

  /**
   * Returns the reagent coverage: the reagent stains fibres that contain sweat, and leaves faint
   * blotches elsewhere. Overwrites {@code residue}.
   */
  private float[] applyReagent(float[] residue) {
    double tint = random.uniform(0.02, 0.08) + 0.05 * degradation;
    float[] blotches =
        noiseFactory.sampleCoarseNoise(
            random, (x, y, noise) -> tint * (1 + 0.4 * noise + Math.max(0, noise - 1.2)));
    float[] fibres = noiseFactory.sampleFineNoise(random);
    float[] spots = noiseFactory.sampleMediumNoise(random);
    for (int i = 0; i < residue.length; i++) {
      spots[i] = blotches[i] + 0.4f * clampToUnit(spots[i] + 4 * blotches[i] - 2.9f);
    }
    for (int i = 0; i < residue.length; i++) {
      residue[i] = clampToUnit((0.85f * opacity * residue[i] + spots[i]) * (1 + 0.17f * fibres[i]));
    }
    return residue;
  }

  /**
   * Returns the polymer coverage: the polymer grows quickly on any residue, and on the background
   * if overdeveloped. Overwrites {@code residue}.
   */
  private float[] applyCyanoacrylate(float[] residue) {
    double overdevelopment = random.uniform(0.02, 0.08) + 0.06 * degradation;
    float[] backgroundPolymer =
        noiseFactory.sampleCoarseNoise(
            random, (x, y, noise) -> overdevelopment * Math.max(0, 1 + 0.4 * noise));
    float[] nodules = noiseFactory.sampleFineNoise(random);
    float[] droplets = noiseFactory.sampleMediumNoise(random);
    for (int i = 0; i < residue.length; i++) {
      float residueAmount = clampToUnit(residue[i]);
      float droplet = 0.6f * clampToUnit(3 * (droplets[i] + 3 * backgroundPolymer[i] - 3.1f));
      residue[i] =
          clampToUnit(
              opacity * residueAmount * (1.6f - 0.6f * residueAmount) * (1 + 0.1f * nodules[i])
                  + backgroundPolymer[i] * (1 + 0.3f * nodules[i])
                  + droplet);
    }
    return residue;
  }

  /**
   * Simulates a tape lift of {@code powder} onto a card: the tape covers the prints, has visible
   * edges, and transfers little powder under air bubbles.
   */
  private void applyTapeLift(float[] powder) {
    double rotation = random.normal(0, 0.25) + (random.uniform() < 0.7 ? 0 : Math.PI / 2);
    double cos = FastTrigonometry.cos(rotation);
    double sin = FastTrigonometry.sin(rotation);
    ContactFootprint.Bounds bounds = footprint.computeBounds(rotation);
    double halfWidth = Math.max(random.uniform(190, 280), bounds.getRadii().x() + 10);
    double offset =
        bounds.getCentre().x() + (halfWidth - bounds.getRadii().x()) * random.uniform(-1, 1);
    float[] lateralOffsets =
        noiseFactory.interpolateField(
            (x, y) ->
                (x - noiseFactory.width() / 2.0) * cos
                    - (y - noiseFactory.height() / 2.0) * sin
                    - offset);
    StrokeRasterizer bubbles = new StrokeRasterizer(noiseFactory, rotation);
    for (int remainingBubbleCount = random.integer(0, 4 + (int) (8 * degradation));
        remainingBubbleCount > 0;
        remainingBubbleCount--) {
      double x = random.normal(offset, 140);
      double y = random.normal(bounds.getCentre().y(), 160);
      double size = 4 + 22 * random.uniform() * random.uniform();
      bubbles.drawLine(x, y, x + random.normal(0, size / 2), y + random.normal(0, 3), size, 0.85);
    }
    float[] dirt = noiseFactory.sampleMediumNoise(random);
    for (int i = 0; i < powder.length; i++) {
      float edgeDistance = (float) halfWidth - Math.abs(lateralOffsets[i]);
      float edgeCoverage =
          clampToUnit(1 - 0.4f * Math.abs(edgeDistance)) * (0.35f + 0.14f * dirt[i]);
      powder[i] =
          clampToUnit(
              (powder[i] + 0.04f) * clampToUnit(edgeDistance) * (1 - bubbles.coverage.values[i])
                  + edgeCoverage);
    }
  }
}
