package org.synfp.core.render;

import static org.synfp.core.math.FloatGrid.clampToSignedUnit;
import static org.synfp.core.math.FloatGrid.clampToUnit;

import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;

/** Renders one image of {@link RandomSensorGenerator}. Each stage samples its own parameters. */
final class RandomSensorRenderer {
  private static final double DROPLET_PROBABILITY = 0.45;
  private static final double EARLIER_PRINT_PROBABILITY = 0.25;
  private static final double GREY_BACKGROUND_PROBABILITY = 0.55;

  private final Contact contact;
  private final Chance random;
  private final RandomFields fields;
  private final float[] pressure;

  /** From -1, where only the highest points touch, to 1, where the valleys are nearly filled. */
  private final float[] contactLevel;

  RandomSensorRenderer(Contact contact, Chance random) {
    this.contact = contact;
    this.random = random;
    fields = new RandomFields(contact.width(), contact.height(), random);
    pressure = contact.pressure().toArray();
    contactLevel = computeContactLevel();
  }

  GreyImage render() {
    FloatGrid signal = computeCoverage();
    float[] coverage = signal.values.clone();
    applyShading(signal.values);
    if (random.uniform() < DROPLET_PROBABILITY) {
      addDroplets(signal.values);
    }
    if (random.uniform() < EARLIER_PRINT_PROBABILITY) {
      addEarlierPrint(signal.values, coverage);
    }
    FloatGrid blurred = signal.blur(0.45 + fields.sampleAmplitude(0.9));
    addSensorNoise(blurred.values);
    return convertToImage(blurred.values);
  }

  /** The level saturates, since neither sweat nor dryness removes all relief from the contact. */
  private float[] computeContactLevel() {
    float[] level = contact.moisture().toArray();
    VectorOps.add(level, fields.sampleAmplitude(0.45), fields.samplePatches(25, 90));
    float offset = fields.sampleUniform(-0.4, 0.8);
    float pressureGain = fields.sampleUniform(0.3, 1.3);
    for (int i = 0; i < level.length; i++) {
      float sum = 0.8f * level[i] + offset + pressureGain * (pressure[i] - 0.9f);
      level[i] = 1.15f * sum / (float) Math.sqrt(0.7f + sum * sum);
    }
    return level;
  }

  /** Returns the fraction of each pixel that skin or sweat touches. */
  private FloatGrid computeCoverage() {
    FloatGrid coverage = FloatGrid.of(contact.ridges());
    float[] heights = coverage.values;
    VectorOps.add(heights, fields.sampleUniform(0.08, 0.35), contact.skin().relief().toArray());
    VectorOps.add(heights, -fields.sampleAmplitude(1.8), contact.skin().poreDepths().toArray());
    // Flakes and beads of sweat break the ridges into dots, and bridge the valleys.
    float[] grain = fields.sampleGrain();
    float[] grainPatches = fields.samplePatches(30, 120);
    float grainAmplitude = fields.sampleAmplitude(1.1);
    for (int i = 0; i < heights.length; i++) {
      heights[i] +=
          grainAmplitude * (1 + 0.7f * clampToSignedUnit(0.7f * grainPatches[i])) * grain[i];
    }
    float sharpness = fields.sampleUniform(0.6, 2.5);
    for (int i = 0; i < heights.length; i++) {
      float covered = clampToUnit(0.5f + sharpness * (heights[i] + contactLevel[i]));
      // Heights are undefined where the pressure is 0.
      heights[i] = pressure[i] > 0 ? covered * clampToUnit(5 * pressure[i]) : 0;
    }
    return coverage;
  }

  /** Dry ridges give a weaker signal, and a film of sweat gives one in wet valleys. */
  private void applyShading(float[] signal) {
    float dryAttenuation = fields.sampleUniform(0, 0.75);
    float filmOpacity = fields.sampleUniform(0, 0.85);
    float filmThreshold = fields.sampleUniform(-0.5, 0.5);
    float[] mottle = fields.samplePatches(12, 60);
    float mottleAmplitude = fields.sampleAmplitude(0.2);
    for (int i = 0; i < signal.length; i++) {
      float film =
          filmOpacity * clampToUnit(contactLevel[i] - filmThreshold) * clampToUnit(2 * pressure[i]);
      float gain = 1 - dryAttenuation * clampToUnit(0.4f - 0.7f * contactLevel[i]);
      signal[i] = (signal[i] + film * (1 - signal[i])) * gain * (1 + mottleAmplitude * mottle[i]);
    }
  }

  /** Adds patches of condensation and dirt. The finger wipes away a part of what is under it. */
  private void addDroplets(float[] signal) {
    float[] grain = fields.sampleGrain();
    float[] density = fields.samplePatches(50, 160);
    float threshold = fields.sampleUniform(0.4, 2.4);
    float opacity = fields.sampleUniform(0.25, 1);
    float wipedShare = fields.sampleUniform(0.2, 1);
    for (int i = 0; i < signal.length; i++) {
      float droplet = clampToUnit(2 * (grain[i] + 0.6f * density[i] - threshold));
      signal[i] +=
          opacity * droplet * (1 - wipedShare * clampToUnit(2 * pressure[i])) * (1 - signal[i]);
    }
  }

  /**
   * Adds the faint, broken residue of an earlier touch around the print. Its ridges are those of
   * {@code coverage}, mirrored and shifted.
   */
  private void addEarlierPrint(float[] signal, float[] coverage) {
    int width = contact.width();
    int height = contact.height();
    int shiftX = random.integer(-width / 4, width / 4);
    int shiftY = random.integer(-height / 4, height / 4);
    float[] grain = fields.sampleGrain();
    float opacity = fields.sampleUniform(0.08, 0.35);
    for (int y = Math.max(0, shiftY); y < Math.min(height, height + shiftY); y++) {
      for (int x = Math.max(0, shiftX); x < Math.min(width, width + shiftX); x++) {
        int i = y * width + x;
        float residue = coverage[(y - shiftY) * width + width - 1 - (x - shiftX)];
        signal[i] +=
            opacity * residue * clampToUnit(0.4f + grain[i]) * (1 - clampToUnit(3 * pressure[i]));
      }
    }
  }

  /** Adds noise, stripes from the gains of the columns, and uneven sensitivity. */
  private void addSensorNoise(float[] signal) {
    float noise = (float) contact.noise();
    VectorOps.add(signal, noise * fields.sampleAmplitude(0.08), fields.sampleWhiteNoise());
    VectorOps.add(signal, noise * fields.sampleAmplitude(0.05), fields.sampleGrain());
    VectorOps.add(signal, noise * fields.sampleAmplitude(0.07), fields.sampleColumnNoise());
    VectorOps.add(signal, fields.sampleAmplitude(0.12), fields.samplePatches(80, 250));
  }

  /** Maps a signal of 0 to the background's grey level, and 1 to that of full contact. */
  private GreyImage convertToImage(float[] signal) {
    float background =
        random.uniform() < GREY_BACKGROUND_PROBABILITY
            ? fields.sampleUniform(0.35, 1)
            : fields.sampleUniform(1, 1.15);
    float contrast = background * fields.sampleUniform(0.4, 1);
    float curvature = fields.sampleUniform(-0.4, 0.4);
    byte[] pixels = new byte[signal.length];
    for (int i = 0; i < signal.length; i++) {
      float response = signal[i] + curvature * signal[i] * (1 - signal[i]);
      pixels[i] = FloatGrid.toByte(255 * clampToUnit(background - contrast * response));
    }
    return GreyImage.of(contact.width(), contact.height(), GreyImage.STANDARD_PPI, pixels);
  }
}
