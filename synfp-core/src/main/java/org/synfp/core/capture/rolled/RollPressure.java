package org.synfp.core.capture.rolled;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The pressure of a roll, in pad coordinates. The operator's force changes during the roll, which
 * leaves bands along the finger. The skin beside the joint crease lies deeper than the rest, and
 * touches lightly or not at all.
 */
final class RollPressure implements DoubleBinaryOperator {
  /** The size of the folds in the loose skin of the joint and the phalanx, in pixels. */
  private static final double FOLD_SIZE = 17;

  /** The distance above the joint from which the skin becomes loose, in pixels. */
  private static final double LOOSE_HEIGHT = 80;

  private final RollOutline outline;
  private final RollMotion motion;
  private final double sigma;
  private final double force;
  private final double joint;
  private final double jointHalfWidth;
  private final double jointLoss;
  private final double phalanxLoss;
  private final double tipLoss;
  private final double foldDepth;
  private final SmoothNoise folds;
  private final SmoothNoise bands;
  private final SmoothNoise patches;

  /** Samples a pressure whose logarithm has the standard deviation {@code sigma} between rolls. */
  RollPressure(
      FingerTouch touch, RollOutline outline, RollMotion motion, double sigma, Chance random) {
    this.outline = outline;
    this.motion = motion;
    this.sigma = sigma;
    force = 1.05 * StrictMath.exp(random.normal(0, sigma));
    joint = touch.getJointOffset();
    Chance skinRandom = touch.fingerChance().derive("joint");
    jointHalfWidth = touch.getScale() * skinRandom.uniform(22, 48) / force;
    jointLoss = skinRandom.uniform(0.5, 1);
    foldDepth = skinRandom.uniform(0.15, 0.4);
    folds = new SmoothNoise(FOLD_SIZE * touch.getScale(), skinRandom);
    phalanxLoss = random.uniform(0, 0.3);
    tipLoss = random.uniform(0, 0.45);
    bands = new SmoothNoise(75, random);
    patches = new SmoothNoise(70, random);
  }

  @Override
  public double applyAsDouble(double x, double y) {
    double patch = patches.applyAsDouble(x, y);
    double belowJoint = (y + motion.computeDisplacementY(x, y) - joint) / jointHalfWidth;
    double groove = FloatGrid.smoothstep(1 - Math.abs(belowJoint) * (1 + 0.15 * patch));
    double looseness = FloatGrid.smoothstep(1 + (y - joint) / LOOSE_HEIGHT);
    double fold = looseness == 0 ? 0 : Math.max(0, folds.applyAsDouble(x, y + 25 * patch) + 0.3);
    return force
        * Math.max(0.1, 1 - foldDepth * looseness * fold)
        * (1 + Math.min(0.3, sigma) * (bands.applyAsDouble(x, 0.2 * y) + 0.7 * patch))
        * (1 - jointLoss * groove)
        * (1 - phalanxLoss * FloatGrid.smoothstep(belowJoint))
        * (1 - tipLoss * FloatGrid.smoothstep((outline.normalizeY(y) - 0.8) / 0.25));
  }
}
