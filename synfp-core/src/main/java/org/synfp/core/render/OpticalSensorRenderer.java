package org.synfp.core.render;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import java.util.Arrays;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.TextureNoise;
import org.synfp.core.math.VectorOps;
import org.synfp.core.math.WhiteNoise;

/**
 * Simulates one capture by frustrated total internal reflection: the image is dark where skin or
 * sweat contacts the platen. Pressure and moisture offset the height map towards the platen, and
 * the skin's relief and pores determine which points make contact first.
 *
 * <p>Each stage is a short loop without branches over one row, which the JIT vectorises.
 */
final class OpticalSensorRenderer {

  /** The height offset at nominal pressure and moisture; above 0, ridges are wider than valleys. */
  private static final float BASE_PENETRATION = 0.18f;

  private static final float PENETRATION_PER_PRESSURE = 0.7f;
  private static final float PENETRATION_PER_MOISTURE = 0.7f;

  /** Beyond this offset the ridges are flattened, and the valleys resist closing. */
  private static final float STIFFENING_PENETRATION = 0.65f;

  /** The fraction of a further offset that stiff skin yields to. */
  private static final float STIFF_COMPLIANCE = 0.25f;

  private static final float RELIEF_AMPLITUDE = 0.14f;

  /** The height of the droplets of sweat on the platen, at a transient share of 1. */
  private static final double DROPLET_AMPLITUDE = 0.33;

  private static final float DRY_RELIEF_AMPLITUDE = 0.6f;
  private static final float PORE_GAIN = 1.6f;

  /** Pores that are shallower than this close under the pressure of a touch. */
  private static final float MIN_PORE_DEPTH = 0.2f;

  private static final float EDGE_SHARPNESS = 3f;

  /** The darkness of a ridge at nominal pressure and moisture, from 0 to 1. */
  private static final float BASE_DARKNESS = 0.65f;

  private static final float DARKNESS_PER_PRESSURE = 0.24f;
  private static final float MOTTLE_AMPLITUDE = 0.04f;
  private static final float SWEAT_FILM_OPACITY = 0.2f;

  /** The standard deviation of nominal sensor noise, in grey levels. */
  private static final float NOISE_SIGMA = 3.2f;

  /** The factor by which full darkness adds to that noise. */
  private static final float RIDGE_NOISE_GAIN = 4;

  private final Contact contact;
  private final int width;
  private final WhiteNoise sensorNoise;
  private final ScalarField droplets;
  private final float dropletAmplitude;
  private final float[] relief;
  private final float[] poreDepths;
  private final float[] noiseRow;
  private final float[] pressure;
  private final float[] moisture;

  /** The skin height beyond the platen surface, in height map units. */
  private final float[] penetration;

  /** The darkness of each pixel, from 0 to 1; after the last stage, its grey level. */
  private final float[] darkness;

  private int startX;
  private int endX;

  OpticalSensorRenderer(Contact contact, Chance random) {
    this.contact = contact;
    width = contact.width();
    sensorNoise = new WhiteNoise(width, 1, random);
    ImageFrame frame = ImageFrame.of(contact);
    droplets =
        frame.mapSmoothField(
            TextureNoise.sampleTransientField(
                frame.standardWidth(), frame.standardHeight(), random));
    dropletAmplitude = (float) (DROPLET_AMPLITUDE * Math.sqrt(contact.skin().transientShare()));
    relief = new float[width];
    poreDepths = new float[width];
    noiseRow = new float[width];
    pressure = new float[width];
    moisture = new float[width];
    penetration = new float[width];
    darkness = new float[width];
  }

  GreyImage render() {
    byte[] pixels = new byte[width * contact.height()];
    for (int y = 0; y < contact.height(); y++) {
      contact.pressure().row(y, pressure);
      findContactRange();
      if (startX < endX) {
        renderContact(y);
      }
      applySensorResponse(sensorNoise.readRow(noiseRow));
      VectorOps.toBytes(darkness, pixels, y * width);
    }
    return GreyImage.of(width, contact.height(), contact.template().ppi(), pixels);
  }

  private void renderContact(int y) {
    contact.ridges().row(y, penetration);
    contact.skin().relief().row(y, relief);
    contact.skin().poreDepths().row(y, poreDepths);
    contact.moisture().row(y, moisture);
    addRelief();
    droplets.row(y, noiseRow);
    VectorOps.add(penetration, dropletAmplitude, noiseRow);
    addPenetration(noiseRow);
    computeDarkness();
    openPores();
    addSweatFilm();
  }

  /** Restricts the column range to where the pressure is positive. */
  private void findContactRange() {
    startX = 0;
    endX = width;
    while (startX < endX && pressure[startX] <= 0) {
      startX++;
    }
    while (startX < endX && pressure[endX - 1] <= 0) {
      endX--;
    }
    Arrays.fill(darkness, 0);
  }

  /** Dry skin is too stiff to flatten, so its ridges break where the relief is low. */
  private void addRelief() {
    for (int x = startX; x < endX; x++) {
      penetration[x] +=
          relief[x]
              * (RELIEF_AMPLITUDE
                  + DRY_RELIEF_AMPLITUDE * 0.5f * (penetration[x] + 1) * clampToUnit(-moisture[x]));
    }
  }

  /** Sweat fills the pores of wet skin. */
  private void openPores() {
    for (int x = startX; x < endX; x++) {
      darkness[x] *=
          1 - clampToUnit(PORE_GAIN * (poreDepths[x] * (1 - 0.3f * moisture[x]) - MIN_PORE_DEPTH));
    }
  }

  /** Pressure and moisture widen the ridges, by less once the skin is compressed and stiff. */
  private void addPenetration(float[] offsets) {
    for (int x = startX; x < endX; x++) {
      offsets[x] =
          BASE_PENETRATION
              + PENETRATION_PER_PRESSURE * (pressure[x] - 1)
              + PENETRATION_PER_MOISTURE * moisture[x];
    }
    for (int x = startX; x < endX; x++) {
      float excess = offsets[x] - STIFFENING_PENETRATION;
      penetration[x] += offsets[x] - 0.5f * (1 - STIFF_COMPLIANCE) * (excess + Math.abs(excess));
    }
  }

  /** Darkness in the contact area increases with pressure and moisture. */
  private void computeDarkness() {
    for (int x = startX; x < endX; x++) {
      darkness[x] =
          BASE_DARKNESS
              + DARKNESS_PER_PRESSURE * (pressure[x] - 1)
              + 0.1f * moisture[x]
              + MOTTLE_AMPLITUDE * relief[x];
    }
    for (int x = startX; x < endX; x++) {
      darkness[x] *= clampToUnit(0.5f + 0.5f * EDGE_SHARPNESS * penetration[x]);
    }
  }

  /** Sweat darkens the valleys, and darkness falls to 0 where the pressure does. */
  private void addSweatFilm() {
    for (int x = startX; x < endX; x++) {
      darkness[x] +=
          SWEAT_FILM_OPACITY * clampToUnit(moisture[x] + pressure[x] - 1.2f) * (0.8f - darkness[x]);
    }
    for (int x = startX; x < endX; x++) {
      darkness[x] *= clampToUnit(3 * pressure[x]);
    }
  }

  /** The sensor saturates on the background, so nominal noise leaves the background white. */
  private void applySensorResponse(float[] noise) {
    float noiseSigma = (float) contact.noise() * NOISE_SIGMA / 255;
    float headroom = 0.055f;
    for (int x = startX; x < endX; x++) {
      noise[x] *= 1 + RIDGE_NOISE_GAIN * darkness[x];
    }
    for (int x = 0; x < width; x++) {
      darkness[x] =
          255 - 255 * clampToUnit(darkness[x] * (1 + headroom) - headroom + noiseSigma * noise[x]);
    }
  }
}
