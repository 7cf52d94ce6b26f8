package org.synfp.core.capture.contactless;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.SmoothNoise;
import org.synfp.core.math.TextureNoise;
import org.synfp.core.math.VectorOps;
import org.synfp.core.math.WhiteNoise;

/**
 * Renders the colour photo of a scene. Ridges show in three ways: less light reaches the valleys, a
 * slope that faces the light is brighter, and the crests are glossy.
 */
final class PhotoRenderer {
  /** The linear red, green and blue albedo of the lightest and of the darkest finger pads. */
  private static final float[] LIGHT_ALBEDO = {0.66f, 0.39f, 0.32f};

  private static final float[] DARK_ALBEDO = {0.3f, 0.15f, 0.09f};

  /** Red light travels furthest in the skin, so it shows the least detail. */
  private static final float[] DETAIL_GAINS = {0.7f, 1, 1.05f};

  private static final float OCCLUSION_CONTRAST = 0.085f;
  private static final float SLOPE_CONTRAST = 0.28f;

  /** The blur of the lens when it is in focus, in the photo's pixels. */
  private static final double LENS_BLUR = 0.7;

  private final PhotoScene scene;
  private final ImageFrame frame;
  private final IlluminationMaps maps;
  private final Contact contact;
  private final Chance random;

  PhotoRenderer(
      PhotoScene scene,
      TouchProjection projection,
      Contact contact,
      ImageFrame frame,
      Chance random) {
    this.scene = scene;
    this.frame = frame;
    this.random = random;
    maps = new IlluminationMaps(scene, projection, frame);
    this.contact = contact;
  }

  /** Returns the red, green and blue planes, gamma-encoded from 0 to 1. */
  List<FloatGrid> renderChannels() {
    FloatGrid heights = computeHeights();
    float[] detail = defocus(shadeRidges(heights));
    float[] gloss = defocus(computeGloss(heights, (float) random.uniform(0.015, 0.07)));
    float[] coverage = computeCoverage();
    float[] blood = sampleBloodMap();
    // Automatic exposure compensates half of the skin's darkness.
    double exposure = random.uniform(0.8, 1.15) * (1 + 0.55 * scene.skinTone());
    double warmth = random.normal(0, 0.07);
    float noiseSigma = (float) (random.uniform(0.004, 0.011) * exposure * contact.noise());
    List<FloatGrid> channels = new ArrayList<>();
    for (int channel = 0; channel < 3; channel++) {
      FloatGrid plane = sampleBackground(channel);
      float gain = (float) (exposure * (1 + warmth * (1 - channel)));
      float albedo =
          (float)
              (LIGHT_ALBEDO[channel]
                  + scene.skinTone() * (DARK_ALBEDO[channel] - LIGHT_ALBEDO[channel]));
      float detailGain = DETAIL_GAINS[channel];
      float absorption = channel == 0 ? 0.25f : 1;
      float[] values = plane.values;
      for (int i = 0; i < values.length; i++) {
        float radiance =
            albedo * (1 - absorption * blood[i]) * (maps.diffuse[i] + detailGain * detail[i])
                + gloss[i];
        values[i] += coverage[i] * (gain * radiance - values[i]);
      }
      encodeChannel(plane, noiseSigma);
      channels.add(plane);
    }
    return channels;
  }

  /** The ridges fade out where the friction skin ends, or is seen too obliquely. */
  private FloatGrid computeHeights() {
    FloatGrid heights = FloatGrid.of(contact.ridges());
    VectorOps.add(heights.values, 0.3f, contact.skin().relief().toArray());
    VectorOps.add(heights.values, -0.8f, contact.skin().poreDepths().toArray());
    float[] visibility = contact.pressure().toArray();
    float[] prominence = sampleProminence();
    for (int i = 0; i < visibility.length; i++) {
      heights.values[i] *= clampToUnit(visibility[i]) * prominence[i];
    }
    // Flakes, dust and sweat make a fine texture that is new in each photo.
    VectorOps.add(
        heights.values,
        (float) random.uniform(0.2, 0.45),
        TextureNoise.sampleTransientField(heights.width, heights.height, random).toArray());
    return frame.mapGrid(heights);
  }

  /**
   * Returns the factor on the ridges' height, which differs between fingers and regions. Pressure
   * would flatten these differences, but a photo shows them.
   */
  private float[] sampleProminence() {
    Chance skinRandom = scene.touch().fingerChance().derive("prominence");
    double mean = skinRandom.uniform(0.55, 1.1);
    SmoothNoise regions = new SmoothNoise(80, skinRandom);
    FloatGrid skinX = FloatGrid.of(contact.skin().x());
    FloatGrid skinY = FloatGrid.of(contact.skin().y());
    return sampleSmoothPlane(
            contact.width(),
            contact.height(),
            (x, y) ->
                mean
                    * Math.max(
                        0.2, 1 + 0.3 * regions.applyAsDouble(skinX.at(x, y), skinY.at(x, y))))
        .values;
  }

  private FloatGrid shadeRidges(FloatGrid heights) {
    FloatGrid detail = new FloatGrid(heights.width, heights.height);
    float[] h = heights.values;
    int stride = heights.width;
    float slopeScale = (float) (SLOPE_CONTRAST * frame.scale() / 2);
    for (int i = stride; i < h.length - stride; i++) {
      detail.values[i] =
          OCCLUSION_CONTRAST * maps.diffuse[i] * h[i]
              + slopeScale
                  * (maps.slopeGainX[i] * (h[i + 1] - h[i - 1])
                      + maps.slopeGainY[i] * (h[i + stride] - h[i - stride]));
    }
    return detail;
  }

  private FloatGrid computeGloss(FloatGrid heights, float oiliness) {
    FloatGrid gloss = new FloatGrid(heights.width, heights.height);
    for (int i = 0; i < gloss.values.length; i++) {
      float crest = clampToUnit(0.4f + 0.45f * heights.values[i]);
      gloss.values[i] = oiliness * maps.gloss[i] * crest * crest;
    }
    return gloss;
  }

  /** Blends the blurs of the nearest and of the farthest skin by the depth. */
  private float[] defocus(FloatGrid plane) {
    float[] near = plane.blur(computeBlur(0)).values;
    float[] far = plane.blur(computeBlur(scene.view().getRadius())).values;
    for (int i = 0; i < near.length; i++) {
      near[i] += maps.depth[i] * (far[i] - near[i]);
    }
    return near;
  }

  private double computeBlur(double depth) {
    return StrictMath.hypot(
        LENS_BLUR, frame.scale() * (scene.blur() + scene.blurPerDepth() * depth));
  }

  private float[] computeCoverage() {
    float[] coverage = new float[maps.inset.length];
    float sharpness = (float) (frame.scale() / (2.5 * computeBlur(scene.view().getRadius())));
    for (int i = 0; i < coverage.length; i++) {
      coverage[i] = clampToUnit(0.5f + sharpness * maps.inset[i]);
    }
    return coverage;
  }

  /** Returns the share of green and blue light that blood absorbs, which is mottled. */
  private float[] sampleBloodMap() {
    SmoothNoise coarse = new SmoothNoise(110 * frame.scale(), random);
    SmoothNoise fine = new SmoothNoise(35 * frame.scale(), random);
    return sampleSmoothPlane(
            (x, y) -> 0.05 * coarse.applyAsDouble(x, y) + 0.025 * fine.applyAsDouble(x, y))
        .values;
  }

  /** The room behind the finger is far out of focus. */
  private FloatGrid sampleBackground(int channel) {
    Chance roomRandom = random.derive("room");
    double level =
        roomRandom.uniform(0.02, 0.3) * (1 + 0.15 * roomRandom.derive(channel).uniform(-1, 1));
    SmoothNoise shapes = new SmoothNoise(170 * frame.scale(), roomRandom);
    return sampleSmoothPlane((x, y) -> level * (1 + 0.3 * shapes.applyAsDouble(x, y)));
  }

  private FloatGrid sampleSmoothPlane(FloatGrid.ValueFunction function) {
    return sampleSmoothPlane(frame.imageWidth(), frame.imageHeight(), function);
  }

  private static FloatGrid sampleSmoothPlane(
      int width, int height, FloatGrid.ValueFunction function) {
    int step = 8;
    FloatGrid nodes =
        FloatGrid.of(
            FloatGrid.countNodes(width, step),
            FloatGrid.countNodes(height, step),
            (x, y) -> function.at(x * step, y * step));
    return FloatGrid.of(nodes.upsample(step, width, height));
  }

  /** Applies a gamma of 2, after which photon noise has the same amplitude at every level. */
  private void encodeChannel(FloatGrid plane, float noiseSigma) {
    WhiteNoise noise = new WhiteNoise(plane.width, noiseSigma, random);
    float[] row = new float[plane.width];
    float[] noiseRow = new float[plane.width];
    for (int start = 0; start < plane.values.length; start += row.length) {
      System.arraycopy(plane.values, start, row, 0, row.length);
      encodeRow(row, noise.readRow(noiseRow));
      System.arraycopy(row, 0, plane.values, start, row.length);
    }
  }

  private static void encodeRow(float[] row, float[] noise) {
    for (int x = 0; x < row.length; x++) {
      row[x] = (float) Math.sqrt(clampToUnit(row[x]));
    }
    for (int x = 0; x < row.length; x++) {
      row[x] = clampToUnit(row[x] + noise[x]);
    }
  }
}
