package org.synfp.core.reconstruction;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Solves for a ridge phase that has a spiral at each given minutia, and otherwise follows an
 * orientation field and a period as closely as possible.
 *
 * <p>The field gives a target phase difference along each link between nodes. Around a cell the
 * differences must sum to 2π if it contains a minutia, and otherwise to 0. The smallest correction
 * that achieves this is the rotated gradient of a potential, which a {@link PoissonSolver} computes
 * with each cell's circulation error as the source. Where the potential is large, ridges would be
 * compressed or bent, and a {@link MinutiaInserter} reduces it.
 */
final class RidgePhaseSolver {
  /** The ridge period of an average finger, in pixels, since a template records none. */
  static final double RIDGE_PERIOD = 9.2;

  /** The ridge directions, chosen so that the phase increases to their right. */
  final FloatGrid angles;

  private final int step;
  private final List<Minutia> minutiae;
  private final int columnCount;
  private final int rowCount;

  /**
   * Whether the phase of the right neighbour has the same sign convention (1) or the opposite one
   * (-1).
   */
  private final FloatGrid signs;

  /** The phase differences to the right and lower neighbours that the orientation field implies. */
  private final FloatGrid targetGradientX;

  private final FloatGrid targetGradientY;

  /** The potential, with one node per cell, indexed by the cell's upper left corner. */
  private final PoissonSolver potential;

  /** Creates a solver for {@code orientations} at nodes {@code step} pixels apart. */
  RidgePhaseSolver(FloatGrid orientations, int step, List<Minutia> minutiae) {
    this.step = step;
    this.minutiae = minutiae;
    angles = unwrapOrientations(orientations);
    columnCount = angles.width;
    rowCount = angles.height;
    FloatGrid waveX =
        angles.map(
            angle -> FastTrigonometry.sin(angle) * FastTrigonometry.TWO_PI * step / RIDGE_PERIOD);
    FloatGrid waveY =
        angles.map(
            angle -> FastTrigonometry.cos(angle) * FastTrigonometry.TWO_PI * step / RIDGE_PERIOD);
    signs =
        FloatGrid.of(
            columnCount,
            rowCount,
            (x, y) -> FastTrigonometry.cos(angles.at(x + 1, y) - angles.at(x, y)) < 0 ? -1 : 1);
    targetGradientX =
        FloatGrid.of(
            columnCount,
            rowCount,
            (x, y) -> (waveX.at(x, y) + signs.at(x, y) * waveX.at(x + 1, y)) / 2);
    targetGradientY =
        FloatGrid.of(columnCount, rowCount, (x, y) -> (waveY.at(x, y) + waveY.at(x, y + 1)) / 2);
    // A cell that contains a core or a delta has no defined circulation, since the phase changes
    // sign around it.
    FloatGrid inverseDiagonal =
        FloatGrid.of(
            columnCount - 1,
            rowCount - 1,
            (x, y) -> signs.at(x, y) == signs.at(x, y + 1) ? 0.25 : 0);
    potential = new PoissonSolver(signs, inverseDiagonal);
    for (int y = 0; y < rowCount - 1; y++) {
      for (int x = 0; x < columnCount - 1; x++) {
        double clockwise = targetGradientX.at(x, y) + signs.at(x, y) * targetGradientY.at(x + 1, y);
        potential.addSource(
            x, y, targetGradientX.at(x, y + 1) + targetGradientY.at(x, y) - clockwise);
      }
    }
    for (Minutia minutia : minutiae) {
      int x = (int) toNodeCoordinates(minutia).x();
      int y = (int) toNodeCoordinates(minutia).y();
      potential.addSource(
          x,
          y,
          Math.copySign(
              FastTrigonometry.TWO_PI,
              FastTrigonometry.cos(minutia.direction() - angles.at(x, y))));
    }
  }

  /** Adds multiples of π to {@code orientations} so that each column is continuous. */
  private static FloatGrid unwrapOrientations(FloatGrid orientations) {
    FloatGrid angles = orientations.map(angle -> angle);
    float[] values = angles.values;
    for (int i = 1; i < values.length; i++) {
      float previous = values[i < angles.width ? i - 1 : i - angles.width];
      values[i] = previous + (float) FastTrigonometry.wrap(2 * (values[i] - previous)) / 2;
    }
    return angles;
  }

  /**
   * Returns the energy of the deviation from the orientation field and period, inside the print, of
   * ridges with only these minutiae.
   *
   * @param signedDistances the distance inside the print of each cell's centre
   */
  double computeStrain(FloatGrid signedDistances) {
    for (int y = 0; y < rowCount - 1; y++) {
      for (int x = 0; x < columnCount - 1; x++) {
        if (signedDistances.at(x, y) < 0) {
          potential.constrainToZero(x, y);
        }
      }
    }
    potential.solve(2);
    return potential.computeEnergy();
  }

  /**
   * Returns the phase at each node.
   *
   * @param signedDistance the distance in pixels inside the print, where additional minutiae are
   *     avoided
   */
  FloatGrid solvePhases(DoubleBinaryOperator signedDistance) {
    MinutiaInserter inserter =
        new MinutiaInserter(
            potential,
            FloatGrid.of(
                columnCount - 1,
                rowCount - 1,
                (x, y) -> signedDistance.applyAsDouble(x * step, y * step)));
    minutiae.stream()
        .map(this::toNodeCoordinates)
        .forEach(node -> inserter.protectMinutia((int) node.x(), (int) node.y()));
    inserter.insertMinutiae();
    potential.solve(3);
    FloatGrid phases = distributeMismatch(integrateGradients());
    minutiae.forEach(minutia -> alignSingularity(minutia, phases));
    return phases;
  }

  /** Returns the position of a minutia's phase singularity, in nodes. */
  private Point toNodeCoordinates(Minutia minutia) {
    return new Point(minutia.x() / step, minutia.y() / step);
  }

  /**
   * Moves a phase singularity from the centre of its cell to the exact position of {@code minutia}.
   */
  private void alignSingularity(Minutia minutia, FloatGrid phases) {
    int radius = 6;
    Point target = toNodeCoordinates(minutia);
    int column = (int) target.x();
    int row = (int) target.y();
    for (int y = row - radius + 1; y <= row + radius; y++) {
      for (int x = column - radius + 1; x <= column + radius; x++) {
        double dx = x - column - 0.5;
        double dy = y - row - 0.5;
        double phaseShift =
            FastTrigonometry.wrap(
                FastTrigonometry.atan2(y - target.y(), x - target.x())
                    - FastTrigonometry.atan2(dy, dx));
        double fade = Math.max(0, 1 - (dx * dx + dy * dy) / (radius * radius));
        double directionCosine = FastTrigonometry.cos(minutia.direction() - angles.at(x, y));
        phases.values[y * columnCount + x] +=
            (float) (phaseShift * Math.copySign(fade, directionCosine));
      }
    }
  }

  private double computeGradientX(int x, int y) {
    return targetGradientX.at(x, y) + potential.getValue(x, y) - potential.getValue(x, y - 1);
  }

  private double computeGradientY(int x, int y) {
    return targetGradientY.at(x, y)
        + signs.at(x - 1, y) * potential.getValue(x - 1, y)
        - potential.getValue(x, y);
  }

  /** Integrates the phase differences along the top row and then down each column. */
  private FloatGrid integrateGradients() {
    FloatGrid phases = new FloatGrid(columnCount, rowCount);
    for (int y = 0, i = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount; x++, i++) {
        double phase =
            y > 0
                ? phases.at(x, y - 1) + computeGradientY(x, y - 1)
                : x > 0 ? phases.at(x - 1, 0) + computeGradientX(x - 1, 0) : 0;
        phases.values[i] = (float) FastTrigonometry.wrap(phase);
      }
    }
    // Where the sign convention reverses, ridges must remain continuous, which determines the
    // constant of integration.
    double cos = 0;
    double sin = 0;
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount - 1; x++) {
        if (signs.at(x, y) < 0) {
          cos += FastTrigonometry.cos(computeMismatch(phases, x, y));
          sin += FastTrigonometry.sin(computeMismatch(phases, x, y));
        }
      }
    }
    double phaseOffset = FastTrigonometry.atan2(sin, cos) / 2;
    return phases.map(phase -> phase + phaseOffset);
  }

  private double computeMismatch(FloatGrid phases, int x, int y) {
    return FastTrigonometry.wrap(
        signs.at(x, y) * phases.at(x + 1, y) - phases.at(x, y) - computeGradientX(x, y));
  }

  /**
   * Distributes the remaining phase mismatch over all links. The distance between a core and a
   * delta need not be a multiple of half a period, so adjacent columns below them can be out of
   * phase.
   */
  private FloatGrid distributeMismatch(FloatGrid phases) {
    FloatGrid inverseDiagonal =
        FloatGrid.of(
            columnCount,
            rowCount,
            (x, y) ->
                1.0
                    / (4
                        - (x % (columnCount - 1) == 0 ? 1 : 0)
                        - (y % (rowCount - 1) == 0 ? 1 : 0)));
    PoissonSolver correction = new PoissonSolver(signs, inverseDiagonal);
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount - 1; x++) {
        double mismatch = computeMismatch(phases, x, y);
        correction.addSource(x, y, mismatch);
        correction.addSource(x + 1, y, -signs.at(x, y) * mismatch);
      }
    }
    correction.solve(2);
    return FloatGrid.of(
        columnCount, rowCount, (x, y) -> phases.at(x, y) + correction.getValue(x, y));
  }
}
