package org.synfp.core.capture.slap;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The contact of a finger that lies flat between its neighbours: the pad as the perturbations
 * shaped it, the joint, and the second phalanx.
 *
 * <p>Below the pad the finger is a cylinder, whose <i>indentation</i> by the platen is 1 where its
 * full width is in contact and 0 where the contact ends. It is lower at both joints.
 */
final class FlatFingerContact {
  /** The length of the second phalanx's contact, in pixels, for a finger of nominal size. */
  private static final double PHALANX_LENGTH = 415;

  /** The length over which the contact ends before the proximal joint. */
  private static final double END_LENGTH = 170;

  /** Below this flatness the second phalanx is off the platen. */
  private static final double MIN_FLATNESS = 0.35;

  /** The ridges of the second phalanx are lower and drier than the pad's, so they break up. */
  private static final double PHALANX_DRYNESS = 0.85;

  private static final double PHALANX_SOIL = 0.08;

  /** The depth gradient at a boundary; neighbours flatten each other's sides. */
  private static final double BOUNDARY_STEEPNESS = 1.5;

  /** The depth at a boundary. Pressure is 0 there, so no pixel belongs to two fingers. */
  private static final double BOUNDARY_DEPTH = -5;

  /** The depth range over which two outlines are blended, in pixels. */
  private static final double BLEND_RANGE = 24;

  /** The displacement of the pad's outline per unit of force, in pixels. */
  private static final double DEPTH_PER_FORCE = 35;

  private final FingerTouch touch;
  private final FingerLoad load;
  private final List<DoubleBinaryOperator> boundaryDistances;
  private final double jointY;
  private final double endY;
  private final double radius;
  private final double axisX;
  private final double axisSlope;
  private final double jointRecess;
  private final double jointHalfLength;
  private final double indentationSlope;
  private final double padPressure;
  private final SmoothNoise skinNoise;
  private final SmoothNoise captureNoise;

  /**
   * Samples the contact.
   *
   * @param boundaryDistances the signed distance from each boundary, positive on this finger's side
   */
  FlatFingerContact(
      FingerTouch touch,
      FingerLoad load,
      List<DoubleBinaryOperator> boundaryDistances,
      Chance random) {
    this.touch = touch;
    this.load = load;
    this.boundaryDistances = boundaryDistances;
    Chance skinRandom = touch.fingerChance().derive("phalanx");
    jointY = touch.locateJoint().y();
    endY = jointY + touch.getScale() * PHALANX_LENGTH * skinRandom.uniform(0.9, 1);
    radius = touch.padRadii().x() * skinRandom.uniform(0.98, 1.1);
    axisX = load.roll() * radius + random.normal(0, 5);
    axisSlope = skinRandom.normal(0, 0.03);
    jointRecess = skinRandom.uniform(0.2, 0.65);
    // Skin that is pressed harder bulges further into the recess.
    jointHalfLength = touch.getScale() * (30 + 75 * FloatGrid.clamp(1 - load.flatness(), 0, 1));
    indentationSlope = skinRandom.normal(-0.2, 0.15) + random.normal(0, 0.1);
    padPressure = touch.computePressure(new Point(0, 0));
    skinNoise = new SmoothNoise(75 * touch.getScale(), skinRandom);
    captureNoise = new SmoothNoise(38 * touch.getScale(), random);
  }

  /** Returns the touch with this contact's outline, pressure and skin condition. */
  FingerTouch createTouch() {
    return (FingerTouch)
        touch
            .outline(this::computeDepth)
            .press(this::computePressureFactor)
            .moisten(this::computeMoistureOffset)
            .soil((x, y) -> PHALANX_SOIL * computePhalanxWeight(y));
  }

  /** Returns the pad coordinate below which there is no contact. */
  double getMaxY() {
    return endY + BLEND_RANGE;
  }

  private double computeDepth(double x, double y) {
    double depth =
        -computeSmoothMin(-computePadDepth(x, y), -computeIndentation(x, y) * radius / 2.5);
    for (int i = 0; i < boundaryDistances.size(); i++) {
      double distance = boundaryDistances.get(i).applyAsDouble(x, y);
      depth = computeSmoothMin(depth, BOUNDARY_DEPTH + BOUNDARY_STEEPNESS * distance);
    }
    return depth;
  }

  private double computePadDepth(double x, double y) {
    return touch.getOutline().applyAsDouble(x - load.roll() * radius, y)
        + DEPTH_PER_FORCE * (load.force() - 1);
  }

  private double computeIndentation(double x, double y) {
    double jointDistance = y - jointY;
    double lateral = square((x - axisX - axisSlope * jointDistance) / radius);
    double joint = square(jointDistance / jointHalfLength);
    double start = Math.max(0, -jointDistance / jointY - 0.3);
    double end = Math.max(0, 1 + (y - endY) / (touch.getScale() * END_LENGTH));
    double noise = 0.06 * skinNoise.applyAsDouble(x, y) + 0.04 * captureNoise.applyAsDouble(x, y);
    return load.flatness() * (1 + indentationSlope * jointDistance / (endY - jointY))
        + noise
        - lateral * (0.25 + 0.75 * lateral)
        - jointRecess / (1 + joint * joint)
        - 2 * start * start
        - 1.15 * end * end * end
        - (load.flatness() < MIN_FLATNESS ? 1 : 0.05);
  }

  /** Outside the pad, the pressure follows the indentation instead of the perturbations. */
  private double computePressureFactor(double x, double y) {
    double weight = computePhalanxWeight(y);
    if (weight == 0) {
      return load.force();
    }
    double phalanxPressure = padPressure * (0.42 + 0.5 * computeFirmness(x, y));
    double pressure = Math.max(0.05, touch.computePressure(new Point(x, y)));
    return load.force() * (1 + weight * (phalanxPressure / pressure - 1));
  }

  /** A light contact does not flatten the ridges, which then break up as on dry skin. */
  private double computeMoistureOffset(double x, double y) {
    double weight = computePhalanxWeight(y);
    return weight == 0 ? 0 : weight * (0.7 * computeFirmness(x, y) - PHALANX_DRYNESS);
  }

  /** Returns 0 at the outline, and 1 where the indentation is full. */
  private double computeFirmness(double x, double y) {
    return FloatGrid.clamp(
        Math.max(computeIndentation(x, y), 2 * computePadDepth(x, y) / radius), 0, 1);
  }

  /** Returns 0 on the pad, and 1 from the joint down. */
  private double computePhalanxWeight(double y) {
    return FloatGrid.smoothstep((y / jointY - 0.5) / 0.5);
  }

  private static double square(double value) {
    return value * value;
  }

  /** Returns a value that is at most the minimum, and is smooth where the arguments are equal. */
  private static double computeSmoothMin(double first, double second) {
    double overlap = Math.max(0, 1 - Math.abs(first - second) / BLEND_RANGE);
    return Math.min(first, second) - overlap * overlap * BLEND_RANGE / 4;
  }
}
