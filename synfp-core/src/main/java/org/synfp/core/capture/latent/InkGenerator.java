package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.VectorOps;

/** Renders a scanned, inked fingerprint card impression. */
@AutoService(Generator.class)
public final class InkGenerator implements Generator {
  private static final float CARD_REFLECTANCE = 0.95f;

  /** Creates the generator, which has no options. */
  public InkGenerator() {}

  @Override
  public String name() {
    return "ink";
  }

  @Override
  public String description() {
    return "Ink on a card; pure Java";
  }

  @Override
  public boolean drawsAt(int ppi) {
    return ppi >= GreyImage.STANDARD_PPI;
  }

  @Override
  public GreyImage render(Contact contact, Chance random) {
    NoiseFieldFactory noiseFactory = new NoiseFieldFactory(ImageFrame.of(contact));
    float[] pressure = contact.pressure().toArray();
    float[] fibres = noiseFactory.sampleFineNoise(random);
    FloatGrid coverage = computeCoverage(contact, pressure, fibres, random);
    FloatGrid levels = computeReflectance(coverage, pressure, fibres, noiseFactory, random);
    // Light scatters in the card, and the scanner's optics add their own blur.
    levels = levels.blur(random.uniform(0.45, 0.85) * noiseFactory.frame().scale());
    VectorOps.add(levels.values, 0.006f, fibres);
    VectorOps.add(
        levels.values, 0.008f * (float) contact.noise(), noiseFactory.sampleWhiteNoise(random));
    return LatentCameraModel.toImage(levels, noiseFactory);
  }

  /**
   * Returns the fraction of each pixel that inked skin touches. The skin is cleaned and the ink
   * fills most pores, so moisture and pores matter less than on a sensor.
   */
  private static FloatGrid computeCoverage(
      Contact contact, float[] pressure, float[] fibres, Chance random) {
    FloatGrid coverage = FloatGrid.of(contact.ridges());
    float[] values = coverage.values;
    for (int i = 0; i < values.length; i++) {
      // Under light pressure only the highest points touch, and leave dark specks.
      values[i] += 0.7f * pressure[i] - 1.1f * clampToUnit(0.8f - pressure[i]);
    }
    VectorOps.add(values, 0.3f, contact.moisture().toArray());
    VectorOps.add(values, (float) random.uniform(0.24, 0.4), contact.skin().relief().toArray());
    VectorOps.add(values, (float) -random.uniform(0.4, 1.3), contact.skin().poreDepths().toArray());
    VectorOps.add(values, 0.08f, fibres);
    float threshold = (float) random.uniform(0.45, 0.9);
    for (int i = 0; i < values.length; i++) {
      values[i] = clampToUnit(0.5f + 0.8f * (values[i] - threshold));
    }
    return coverage;
  }

  /** A thick film of ink is darker, and spreads into the valleys under pressure. */
  private static FloatGrid computeReflectance(
      FloatGrid coverage,
      float[] pressure,
      float[] fibres,
      NoiseFieldFactory noiseFactory,
      Chance random) {
    double meanThickness = random.uniform(0.8, 1.7);
    float[] thickness =
        noiseFactory.sampleCoarseNoise(
            random, (x, y, noise) -> meanThickness * Math.max(0.3, 1 + 0.13 * noise));
    float spreading = (float) random.uniform(0.03, 0.16);
    float graininess = (float) random.uniform(0.08, 0.22);
    float[] values = coverage.values;
    for (int i = 0; i < values.length; i++) {
      values[i] =
          values[i] * clampToUnit(2.2f * pressure[i])
              + spreading * pressure[i] * pressure[i] * pressure[i];
    }
    for (int i = 0; i < values.length; i++) {
      values[i] *= thickness[i] * (1 + graininess * fibres[i]);
    }
    for (int i = 0; i < values.length; i++) {
      // The denominator approximates the exponential of the optical density.
      values[i] = CARD_REFLECTANCE / (1 + values[i] * (1 + 0.5f * values[i]));
    }
    return coverage;
  }
}
