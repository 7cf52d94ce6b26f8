package org.synfp.core.capture.rolled;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;
import org.synfp.core.synthesis.MasterPrint;

/**
 * The region that a roll covers, as a signed distance in pad coordinates. The fingertip leaves a
 * trapezoid, whose top corners rise where the finger lies on its side. Below the joint, a part of
 * the next phalanx follows.
 */
final class RollOutline implements DoubleBinaryOperator {

  /** The standard deviation of the outline's irregularity, in pixels. */
  private static final double IRREGULARITY = 3.5;

  /**
   * One end of the roll.
   *
   * @param distance its greatest distance from the finger's axis
   * @param taper the fraction of that distance that is lost at the tip
   * @param phalanxTaper the fraction that is lost below the joint
   * @param rise the height of the top corner above the middle of the top edge
   */
  private record Side(double distance, double taper, double phalanxTaper, double rise) {}

  private final Side left;
  private final Side right;
  private final double top;
  private final double joint;
  private final double bottom;
  private final double bottomSlope;
  private final double cornerSize;
  private final SmoothNoise noise;

  RollOutline(FingerTouch touch, double extent, Chance random) {
    Point radii = touch.padRadii();
    Chance skinRandom = touch.fingerChance().derive("roll");
    double taper = skinRandom.uniform(0.04, 0.24);
    double rise = radii.y() * random.normal(0.06, 0.05);
    left = sampleSide(radii, extent, taper, rise, random);
    right = sampleSide(radii, extent, taper, rise, random);
    top = -radii.y() * FloatGrid.clamp(random.normal(0.85, 0.08), 0.6, 1.02);
    joint = touch.getJointOffset();
    bottom = joint + radii.y() * Math.max(-0.05, random.normal(0.8, 0.36));
    bottomSlope = random.normal(0, 0.12);
    cornerSize = radii.x() * random.uniform(0.5, 1.1);
    noise = new SmoothNoise(55, random);
  }

  private static Side sampleSide(
      Point radii, double extent, double taper, double rise, Chance random) {
    return new Side(
        MasterPrint.NAIL_DISTANCE
            * radii.x()
            * FloatGrid.clamp(extent * random.normal(1, 0.09), 0.3, 1),
        taper + random.normal(0, 0.06),
        random.uniform(0.02, 0.3),
        rise + radii.y() * random.normal(0, 0.06));
  }

  /** Returns the centre of the part above the joint. */
  Point getCentre() {
    return new Point((right.distance - left.distance) / 2, (top + joint) / 2);
  }

  double getTop() {
    return top;
  }

  /** Returns the position of {@code x} in the roll, from -1 at its left end to 1 at its right. */
  double normalizeX(double x) {
    return x / (x < 0 ? left : right).distance;
  }

  /** Returns the height of {@code y}, from 0 at the joint to 1 at the top. */
  double normalizeY(double y) {
    return (joint - y) / (joint - top);
  }

  @Override
  public double applyAsDouble(double x, double y) {
    Side side = x < 0 ? left : right;
    double height = normalizeY(y);
    double belowWidest = height - 0.2;
    double narrowing =
        belowWidest > 0
            ? side.taper * belowWidest * belowWidest / 0.64
            : side.phalanxTaper * FloatGrid.smoothstep(-belowWidest / 0.7);
    double sideDepth = side.distance * (1 - narrowing) - Math.abs(x);
    double across = normalizeX(x);
    double topDepth = y - top + side.rise * FloatGrid.smoothstep(1.1 * Math.abs(across));
    double bottomDepth = bottom + bottomSlope * x - y;
    return intersectRounded(sideDepth, Math.min(topDepth, bottomDepth))
        + IRREGULARITY * noise.applyAsDouble(x, y);
  }

  /** Returns the depth in the intersection of two half-planes, with its corner rounded. */
  private double intersectRounded(double first, double second) {
    double overlap = Math.max(0, cornerSize - Math.abs(first - second));
    return Math.min(first, second) - overlap * overlap / (4 * cornerSize);
  }
}
