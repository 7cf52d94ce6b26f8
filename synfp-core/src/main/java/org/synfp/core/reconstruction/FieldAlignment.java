package org.synfp.core.reconstruction;

import static org.synfp.core.reconstruction.OrientationDictionary.CELL_SIZE;
import static org.synfp.core.reconstruction.OrientationDictionary.FIELD_SIZE;

import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.reconstruction.OrientationDictionary.DictionaryEntry;

/**
 * A dictionary entry aligned with a print, whose coordinates are relative to the print's centre.
 */
final class FieldAlignment {
  /** Each of the five pose parameters can be increased or decreased. */
  static final int MOVE_COUNT = 10;

  private static final double[] STEP_SIZES = {0.1, 12, 12, 0.1, 0.1};

  /** The residual in radians above which the minutia is more likely to be wrong than the field. */
  static final double OUTLIER_THRESHOLD = 0.25;

  private final DictionaryEntry entry;

  /** The rotation, the x and y translations, and the x and y scale factors. */
  private final double[] pose;

  private final double cos;
  private final double sin;

  FieldAlignment(DictionaryEntry entry, double... pose) {
    this.entry = entry;
    this.pose = pose;
    cos = FastTrigonometry.cos(pose[0]);
    sin = FastTrigonometry.sin(pose[0]);
  }

  double sampleOrientation(double x, double y) {
    double fieldX = (cos * x - sin * y) * pose[3] + pose[1] + FIELD_SIZE / 2.0;
    double fieldY = (sin * x + cos * y) * pose[4] + pose[2] + FIELD_SIZE / 2.0;
    return entry.orientationField.get().sample(fieldX / CELL_SIZE, fieldY / CELL_SIZE) + pose[0];
  }

  List<Point> getCores() {
    return entry.cores.stream().map(this::toPrintCoordinates).toList();
  }

  List<Point> getDeltas() {
    return entry.deltas.stream().map(this::toPrintCoordinates).toList();
  }

  private Point toPrintCoordinates(Point point) {
    double x = (point.x() - pose[1] - FIELD_SIZE / 2.0) / pose[3];
    double y = (point.y() - pose[2] - FIELD_SIZE / 2.0) / pose[4];
    return new Point(cos * x + sin * y, cos * y - sin * x);
  }

  /** Returns the prior cost of this pose, in the units of {@link #computeResidualCost}. */
  double computePriorCost() {
    return computePlacementCost(pose[0], pose[1], pose[2])
        + 12 * (square(pose[3] - 1) + square(pose[4] - 1));
  }

  /**
   * Applies one of the {@link #MOVE_COUNT} moves; a {@code stepScale} of 1 displaces the pad's
   * boundary by about one ridge period.
   */
  FieldAlignment applyMove(int move, double stepScale) {
    double[] movedPose = pose.clone();
    movedPose[move / 2] += STEP_SIZES[move / 2] * (move % 2 == 0 ? stepScale : -stepScale);
    return new FieldAlignment(entry, movedPose);
  }

  /** Pattern search: applies moves while they reduce the cost, then halves the step size. */
  FieldAlignment refinePose(List<Minutia> minutiae) {
    FieldAlignment best = this;
    double minCost = computeTotalCost(minutiae);
    for (double stepScale = 1; stepScale > 0.2; ) {
      double previousCost = minCost;
      for (int move = 0; move < MOVE_COUNT; move++) {
        FieldAlignment candidate = best.applyMove(move, stepScale);
        double cost = candidate.computeTotalCost(minutiae);
        if (cost < minCost) {
          best = candidate;
          minCost = cost;
        }
      }
      stepScale /= minCost < previousCost ? 1 : 2;
    }
    return best;
  }

  private double computeTotalCost(List<Minutia> minutiae) {
    double sum = computePriorCost();
    for (Minutia m : minutiae) {
      sum +=
          computeResidualCost(
              FastTrigonometry.wrap(2 * (m.direction() - sampleOrientation(m.x(), m.y()))) / 2);
    }
    return sum;
  }

  /**
   * Returns the prior cost, in the units of {@link #computeResidualCost}: most prints are upright
   * and centred.
   */
  static double computePlacementCost(double rotation, double x, double y) {
    return Math.min(3, 2 * rotation * rotation) + (x * x + y * y) / (110.0 * 110);
  }

  /** Returns 0 for a minutia parallel to the field, rising to nearly 1 for a perpendicular one. */
  static double computeResidualCost(double residual) {
    return square(residual) / (square(residual) + square(OUTLIER_THRESHOLD));
  }

  private static double square(double value) {
    return value * value;
  }
}
