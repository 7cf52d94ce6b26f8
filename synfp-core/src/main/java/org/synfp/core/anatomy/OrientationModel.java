package org.synfp.core.anatomy;

import com.google.common.collect.ObjectArrays;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;

/**
 * A parametric model of the orientation field of a right-hand finger. Positions are in pixels
 * relative to the pattern centre.
 *
 * <p>The field has three terms. The zero-pole model rotates it around each core and delta. A smooth
 * correction, a weighted sum of Gaussian basis functions on a lattice, steepens the sides and
 * flattens the base. Last, ridges near a singular point are bent to be parallel: under the
 * zero-pole model alone they diverge, which forces the same minutiae on every finger.
 *
 * <p>The parameters are, in order: the log distance and the bearing of each singular point that is
 * not fixed by the centre; the bend at cores and at deltas; the weights of the basis functions.
 */
final class OrientationModel {
  /** The three arrangements of singular points. */
  enum Family {
    ARCH(0),
    LOOP(2),
    WHORL(6);

    /** The number of parameters that position the singular points. */
    final int geometryParameterCount;

    Family(int geometryParameterCount) {
      this.geometryParameterCount = geometryParameterCount;
    }

    int getFirstWeightIndex() {
      return geometryParameterCount + 2;
    }

    int getParameterCount() {
      return getFirstWeightIndex() + BASIS_COLUMN_COUNT * BASIS_ROW_COUNT;
    }
  }

  static final int BASIS_COLUMN_COUNT = 9;
  static final int BASIS_ROW_COUNT = 11;
  static final double BASIS_SPACING = 60;
  private static final double BASIS_WIDTH = 0.8 * BASIS_SPACING;
  private static final double CORE_RADIUS = 110;
  private static final double DELTA_RADIUS = 70;
  private static final double INNER_CORE_BEND = 0.25;
  private static final double INNER_CORE_RADIUS = 30;
  private static final int AXIS_SAMPLE_COUNT = 8;

  private final Family family;
  private final double[] parameters;
  private final Point[] cores;
  private final Point[] deltas;

  OrientationModel(Family family, double[] parameters) {
    this.family = family;
    this.parameters = parameters;
    List<Point> singularPoints = new ArrayList<>();
    for (int i = 0; i < family.geometryParameterCount; i += 2) {
      double distance = StrictMath.exp(parameters[i]);
      double bearing =
          parameters[i + 1]; // The bearing is measured from straight down, towards the right.
      singularPoints.add(
          new Point(distance * StrictMath.sin(bearing), distance * StrictMath.cos(bearing)));
    }
    if (family == Family.WHORL) {
      Point lowerCore = singularPoints.remove(0);
      cores = new Point[] {new Point(-lowerCore.x(), -lowerCore.y()), lowerCore};
    } else {
      cores = family == Family.LOOP ? new Point[] {new Point(0, 0)} : new Point[0];
    }
    deltas = singularPoints.toArray(new Point[0]);
  }

  private OrientationModel(OrientationModel base, Point core, Point delta) {
    family = base.family;
    parameters = base.parameters;
    cores = ObjectArrays.concat(base.cores, core);
    deltas = ObjectArrays.concat(base.deltas, delta);
  }

  /** Returns this field with one more core and delta, which change it little at a distance. */
  OrientationModel withSingularPair(Point core, Point delta) {
    return new OrientationModel(this, core, delta);
  }

  List<Point> getCores() {
    return List.of(cores);
  }

  List<Point> getDeltas() {
    return List.of(deltas);
  }

  /**
   * Returns the values at {@code position} of {@code basisCount} one-dimensional basis functions,
   * evenly spaced about the centre.
   */
  static double[] evaluateBasis(double position, int basisCount) {
    double[] values = new double[basisCount];
    for (int i = 0; i < basisCount; i++) {
      double distance = (position - (i - (basisCount - 1) / 2.0) * BASIS_SPACING) / BASIS_WIDTH;
      // (1 - d²/16)⁸ approximates the Gaussian, is 0 beyond four widths, and costs three
      // multiplications.
      double value = Math.max(0, 1 - distance * distance / 16);
      value *= value;
      value *= value;
      values[i] = value * value;
    }
    return values;
  }

  /**
   * Returns the weight of each basis column at the y coordinate for which {@link #evaluateBasis}
   * gave {@code basisY}.
   */
  double[] computeColumnWeights(double[] basisY) {
    double[] weights = new double[BASIS_COLUMN_COUNT];
    for (int i = 0; i < BASIS_COLUMN_COUNT * BASIS_ROW_COUNT; i++) {
      weights[i % BASIS_COLUMN_COUNT] +=
          parameters[family.getFirstWeightIndex() + i] * basisY[i / BASIS_COLUMN_COUNT];
    }
    return weights;
  }

  /**
   * Returns the smooth correction in radians, from the results of {@link #computeColumnWeights} for
   * y and {@link #evaluateBasis} for x.
   */
  static double computeCorrection(double[] columnWeights, double[] basisX) {
    double sum = 0;
    for (int column = 0; column < BASIS_COLUMN_COUNT; column++) {
      sum += columnWeights[column] * basisX[column];
    }
    return sum;
  }

  /** Returns the smooth correction at one point, in radians. */
  double computeCorrection(double x, double y) {
    return computeCorrection(
        computeColumnWeights(evaluateBasis(y, BASIS_ROW_COUNT)),
        evaluateBasis(x, BASIS_COLUMN_COUNT));
  }

  /**
   * Returns the direction, in radians counter-clockwise, of a ridge that ends at {@code
   * singularPoint}. A core has one such ridge, and a delta has three.
   *
   * @param indexSign 1 for a core, -1 for a delta
   */
  double computeAxisDirection(Point singularPoint, int indexSign) {
    double correction = computeCorrection(singularPoint.x(), singularPoint.y());
    double sumRe = 0;
    double sumIm = 0;
    for (int i = 0; i < AXIS_SAMPLE_COUNT; i++) {
      double polarAngle = i * FastTrigonometry.TWO_PI / AXIS_SAMPLE_COUNT;
      double orientation =
          computeOrientation(
              singularPoint.x() + FastTrigonometry.cos(polarAngle),
              singularPoint.y() - FastTrigonometry.sin(polarAngle),
              correction);
      sumRe += FastTrigonometry.cos(2 * orientation - indexSign * polarAngle);
      sumIm += FastTrigonometry.sin(2 * orientation - indexSign * polarAngle);
    }
    return FastTrigonometry.atan2(sumIm, sumRe) / (2 - indexSign);
  }

  /** Returns the ridge orientation at one point. */
  double computeOrientation(double x, double y) {
    return computeOrientation(x, y, computeCorrection(x, y));
  }

  /**
   * Returns the ridge orientation at a point, given its {@code correction} from {@link
   * #computeCorrection}.
   */
  double computeOrientation(double x, double y, double correction) {
    // (re, im) is the complex number of twice the orientation, with the imaginary axis up.
    double re = FastTrigonometry.cos(2 * correction);
    double im = FastTrigonometry.sin(2 * correction);
    for (int i = 0; i < cores.length; i++) {
      double coreX = x - cores[i].x();
      double coreY = cores[i].y() - y;
      double deltaX = x - deltas[i].x();
      double deltaY = deltas[i].y() - y;
      double pairRe = coreX * deltaX + coreY * deltaY;
      double pairIm = coreY * deltaX - coreX * deltaY;
      double rotatedRe = re * pairRe - im * pairIm;
      im = re * pairIm + im * pairRe;
      re = rotatedRe;
    }
    double bend = 0;
    for (int i = 0; i < cores.length; i++) {
      bend += INNER_CORE_BEND * computeBendTerm(re, im, x, y, cores[i], INNER_CORE_RADIUS);
      bend +=
          parameters[family.geometryParameterCount]
              * computeBendTerm(re, im, x, y, cores[i], CORE_RADIUS);
      bend +=
          parameters[family.geometryParameterCount + 1]
              * computeBendTerm(re, im, x, y, deltas[i], DELTA_RADIUS);
    }
    return FastTrigonometry.atan2(im, re) / 2 + bend / (Math.sqrt(re * re + im * im) + 1e-9);
  }

  /**
   * Returns the sine of twice the angle between the field and the ray from {@code singularPoint},
   * attenuated with distance.
   */
  private static double computeBendTerm(
      double re, double im, double x, double y, Point singularPoint, double radius) {
    double dx = x - singularPoint.x();
    double dy = singularPoint.y() - y;
    double squaredDistance = dx * dx + dy * dy;
    return (im * (dx * dx - dy * dy) - re * 2 * dx * dy)
        / ((squaredDistance + 1e-9) * (1 + squaredDistance / (radius * radius)));
  }
}
