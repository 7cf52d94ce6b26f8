package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.capture.IntensityQuantizer;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Simulates the photograph of a developed latent print, with the examiner's annotation and scale.
 */
final class LatentCameraModel {
  private static final double PIXELS_PER_MILLIMETRE = GreyImage.STANDARD_PPI / 25.4;

  /** The width in pixels of the scale strip at the edge of the frame. */
  private static final int SCALE_WIDTH = 62;

  private final NoiseFieldFactory noiseFactory;
  private final Chance random;

  LatentCameraModel(NoiseFieldFactory noiseFactory, Chance random) {
    this.noiseFactory = noiseFactory;
    this.random = random;
  }

  /**
   * With probability 0.25, draws the arc over the fingertip with which an examiner marks the
   * orientation.
   */
  void addOrientationArc(FloatGrid scene, ContactFootprint footprint, double fingerRotation) {
    if (random.uniform() > 0.25) {
      return;
    }
    double rotation = random.normal(fingerRotation, 0.15);
    StrokeRasterizer rasterizer = new StrokeRasterizer(noiseFactory, rotation);
    ContactFootprint.Bounds bounds = footprint.computeBounds(rotation);
    double clearance = random.uniform(30, 65);
    double halfAngle = random.uniform(0.8, 1.4);
    List<Point> arc = new ArrayList<>();
    for (int i = -4; i <= 4; i++) {
      double angle = halfAngle * i / 4;
      double margin = random.normal(clearance, 4);
      arc.add(
          new Point(
              bounds.getCentre().x()
                  + (bounds.getRadii().x() + margin) * FastTrigonometry.sin(angle),
              bounds.getCentre().y()
                  - (bounds.getRadii().y() + margin) * FastTrigonometry.cos(angle)));
    }
    rasterizer.drawCurve(arc, random.uniform(5, 11), random.uniform(0.55, 0.85));
    float[] inkFlow = noiseFactory.sampleCoarseNoise(random);
    float[] inkDropouts = noiseFactory.sampleFineNoise(random);
    for (int i = 0; i < inkDropouts.length; i++) {
      scene.values[i] *=
          1
              - clampToUnit(
                  rasterizer.coverage.values[i]
                      * (1 + 0.08f * inkDropouts[i] + 0.13f * inkFlow[i]));
    }
  }

  /**
   * With probability 0.3, draws a millimetre scale along an edge, if the frame is large enough and
   * the scale would cover no print.
   */
  void addScale(FloatGrid scene, ContactFootprint footprint) {
    int quarterTurnCount = random.integer(0, 3);
    int frameLength = quarterTurnCount % 2 == 0 ? noiseFactory.height() : noiseFactory.width();
    double rotation = random.normal(quarterTurnCount * Math.PI / 2, 0.025);
    double top = frameLength / 2.0 - SCALE_WIDTH * random.uniform(0.75, 1);
    if (random.uniform() > 0.3
        || frameLength < 7 * SCALE_WIDTH
        || footprint.computeBounds(rotation).bottom() > top) {
      return;
    }
    StrokeRasterizer strip = new StrokeRasterizer(noiseFactory, rotation);
    strip.drawLine(
        -strip.halfDiagonal,
        top + SCALE_WIDTH,
        strip.halfDiagonal,
        top + SCALE_WIDTH,
        2 * SCALE_WIDTH,
        1);
    StrokeRasterizer ticks = new StrokeRasterizer(noiseFactory, rotation);
    StrokeFont font = new StrokeFont(3, 3, 0, false);
    int millimetre = random.integer(5, 40);
    for (double x = -strip.halfDiagonal;
        x < strip.halfDiagonal;
        x += PIXELS_PER_MILLIMETRE, millimetre++) {
      ticks.drawLine(x, top + 2, x, top + (millimetre % 5 == 0 ? 34 : 20), 3, 0.88);
      if (millimetre % 10 == 0) {
        font.drawWord(ticks, Integer.toString(millimetre / 10), x + 7, top + 56, 0.88, random);
      }
    }
    for (int i = 0; i < scene.values.length; i++) {
      scene.values[i] +=
          strip.coverage.values[i] * (0.9f - 0.9f * ticks.coverage.values[i] - scene.values[i]);
    }
  }

  /** Applies defocus blur, an illumination gradient and sensor noise to {@code scene}. */
  GreyImage captureImage(FloatGrid scene, double degradation) {
    double gradientX = random.normal(0, 0.09) / noiseFactory.width();
    double gradientY = random.normal(0, 0.09) / noiseFactory.height();
    float[] illumination =
        noiseFactory.interpolateField(
            (x, y) ->
                1
                    + gradientX * (x - noiseFactory.width() / 2.0)
                    + gradientY * (y - noiseFactory.height() / 2.0));
    double blurSigma = random.uniform(0.4, 0.65 + 0.3 * degradation);
    FloatGrid blurred = scene.blur(blurSigma * Math.sqrt(noiseFactory.frame().scale()));
    float[] noise = noiseFactory.sampleWhiteNoise(random);
    float noiseSigma = (float) random.uniform(0.006, 0.018);
    for (int i = 0; i < illumination.length; i++) {
      blurred.values[i] = blurred.values[i] * illumination[i] + noiseSigma * noise[i];
    }
    return toImage(blurred, noiseFactory);
  }

  /** Clamps {@code levels} in place, and quantises them. */
  static GreyImage toImage(FloatGrid levels, NoiseFieldFactory noiseFactory) {
    for (int i = 0; i < levels.values.length; i++) {
      levels.values[i] = clampToUnit(levels.values[i]);
    }
    return IntensityQuantizer.quantizeGrid(levels, noiseFactory.frame().ppi());
  }
}
