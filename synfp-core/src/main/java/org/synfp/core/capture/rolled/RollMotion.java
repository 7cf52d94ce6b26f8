package org.synfp.core.capture.rolled;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.Smear;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The distortion of a roll. Each column of the print is made at a different time, so a change of
 * the finger's direction bends the print, and a slip shears one band of it. The tip is narrower
 * than the joint, but must travel as far, so it is stretched.
 */
final class RollMotion {
  private static final double SLIP_WIDTH = 60;

  /** The longest slip that does not fold the skin, in pixels. */
  private static final double MAX_SLIP = 11;

  /** The part of the roll, from its middle to its end, after which the finger drags. */
  private static final double DRAG_START = 0.55;

  private final RollOutline outline;
  private final double radius;
  private final double dilation;
  private final double tipStretch;
  private final double tipLift;
  private final double yaw;
  private final double shear;
  private final double noiseAmplitude;
  private final SmoothNoise noiseX;
  private final SmoothNoise noiseY;
  private final double slipX;
  private final Point slip;
  private final Point travel;
  private final double slipSmear;
  private final double dragSmear;
  private final double direction;
  private final SmoothNoise smearNoise;

  RollMotion(FingerTouch touch, RollOutline outline, RollOptions options, Chance random) {
    this.outline = outline;
    radius = touch.padRadii().x();
    dilation = options.stretch() * random.normal(0.01, 0.02);
    tipStretch = options.stretch() * random.uniform(0.03, 0.13);
    tipLift = options.stretch() * random.uniform(0.01, 0.06);
    yaw = options.stretch() * FloatGrid.clamp(random.normal(0, 0.016), -0.035, 0.035);
    shear = options.stretch() * random.normal(0, 0.025);
    noiseAmplitude = options.stretch() * 1.8;
    noiseX = new SmoothNoise(90, random);
    noiseY = new SmoothNoise(90, random);

    slipX = radius * random.uniform(-1.3, 1.3);
    double angle = random.uniform(0, FastTrigonometry.TWO_PI);
    double slipLength = MAX_SLIP * touch.getScale() * random.uniform(0.3, 1);
    boolean isSlipping = random.uniform() < options.slip();
    travel =
        new Point(
            slipLength * FastTrigonometry.cos(angle), slipLength * FastTrigonometry.sin(angle));
    slip = isSlipping ? travel : new Point(0, 0);
    slipSmear = isSlipping ? options.smear() * random.uniform(0.2, 0.7) : 0;
    dragSmear = options.smear() * random.uniform(0.1, 1.1);
    direction = touch.placementChance().derive("roll").uniform() < 0.5 ? -1 : 1;
    smearNoise = new SmoothNoise(80, random);
  }

  double computeDisplacementX(double x, double y) {
    double bend = -2 * yaw * x / radius * y;
    return -(dilation + tipStretch * computeTipWeight(y)) * x
        + bend
        + shear * y
        + slip.x() * computeSlipProgress(x)
        + noiseAmplitude * noiseX.applyAsDouble(x, 0.4 * y);
  }

  double computeDisplacementY(double x, double y) {
    return (yaw + tipLift * computeTipWeight(y)) * x * x / radius
        + slip.y() * computeSlipProgress(x)
        + noiseAmplitude * noiseY.applyAsDouble(x, 0.4 * y);
  }

  Smear createSmear() {
    return new Smear(this::computeSmearWeight, travel);
  }

  /**
   * The smear lies in the band of the slip and at the end of the roll, and is heaviest at the tip.
   */
  private double computeSmearWeight(double x, double y) {
    double band = FloatGrid.smoothstep(1 - Math.abs(x - slipX) / SLIP_WIDTH);
    double end =
        FloatGrid.smoothstep((direction * outline.normalizeX(x) - DRAG_START) / (1 - DRAG_START));
    double weight = slipSmear * band + dragSmear * end;
    return weight == 0
        ? 0
        : FloatGrid.clamp(
            weight * (0.6 + 0.6 * computeTipWeight(y) + 0.45 * smearNoise.applyAsDouble(x, y)),
            0,
            1);
  }

  private double computeTipWeight(double y) {
    return FloatGrid.smoothstep((outline.normalizeY(y) - 0.3) / 0.9);
  }

  /** Rises by 1 across the slip, and is 0 on the finger's axis. */
  private double computeSlipProgress(double x) {
    return FloatGrid.smoothstep(0.5 + (x - slipX) / SLIP_WIDTH)
        - FloatGrid.smoothstep(0.5 - slipX / SLIP_WIDTH);
  }
}
