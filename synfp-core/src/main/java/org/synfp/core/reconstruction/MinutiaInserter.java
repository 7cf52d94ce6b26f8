package org.synfp.core.reconstruction;

import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Adds minutiae, as sources of a {@link RidgePhaseSolver}'s potential, where ridges would otherwise
 * be strongly compressed or bent.
 */
final class MinutiaInserter {
  /** The potential in radians above which a minutia is inserted, outside and inside the print. */
  private static final double MAX_OUTSIDE_POTENTIAL = 4;

  private static final double MAX_INSIDE_POTENTIAL = 12;

  /** The width in pixels of the band within the outline that counts as outside. */
  private static final double BORDER_WIDTH = 6;

  /** The number of rounds, and the number of nodes per minutia inserted in one round. */
  private static final int MAX_ROUND_COUNT = 6;

  private static final int NODES_PER_INSERTED_MINUTIA = 400;

  /**
   * The approximate number of nodes at which a minutia can be inserted. It is independent of the
   * area, and so is the cost of an insertion.
   */
  private static final int CANDIDATE_COUNT = 4000;

  private final PoissonSolver potential;
  private final FloatGrid limits;

  /** One quadrant of a minutia's potential, which decays to 0 at about the grid's boundary. */
  private final FloatGrid logKernel;

  /** The spacing of the candidates, in nodes. */
  private final int candidateStride;

  /** {@code signedDistances} has the distance in pixels inside the print of each node. */
  MinutiaInserter(PoissonSolver potential, FloatGrid signedDistances) {
    this.potential = potential;
    limits =
        signedDistances.map(
            distance -> distance > BORDER_WIDTH ? MAX_INSIDE_POTENTIAL : MAX_OUTSIDE_POTENTIAL);
    int radius = (limits.width + limits.height) / 6;
    logKernel =
        FloatGrid.of(
            radius,
            radius,
            (x, y) -> Math.max(0, StrictMath.log(radius / Math.sqrt(x * x + y * y + 1e-9))));
    candidateStride = (int) Math.ceil(Math.sqrt((double) limits.values.length / CANDIDATE_COUNT));
  }

  /** The potential peaks at a minutia, and an opposite minutia inserted there would cancel it. */
  void protectMinutia(int column, int row) {
    addKernel(limits, 1, column, row, 5, 2);
  }

  /** Alternately solves the potential and inserts minutiae, until it is within its limits. */
  void insertMinutiae() {
    potential.solve(2);
    for (int round = 0; round < MAX_ROUND_COUNT && runRound(); round++) {
      potential.solve(1);
    }
  }

  /** Inserts minutiae where the potential most exceeds its limit, and returns whether it did. */
  private boolean runRound() {
    int stride = candidateStride;
    FloatGrid margins =
        FloatGrid.of(
            (limits.width - 1) / stride + 1,
            (limits.height - 1) / stride + 1,
            (x, y) ->
                limits.at(x * stride, y * stride)
                    - Math.abs(potential.getValue(x * stride, y * stride)));
    for (int insertedCount = 0;
        insertedCount <= limits.values.length / NODES_PER_INSERTED_MINUTIA;
        insertedCount++) {
      int worstIndex = 0;
      for (int i = 0; i < margins.values.length; i++) {
        worstIndex = margins.values[i] < margins.values[worstIndex] ? i : worstIndex;
      }
      if (margins.values[worstIndex] >= 0) {
        return insertedCount > 0;
      }
      int x = worstIndex % margins.width * stride;
      int y = worstIndex / margins.width * stride;
      potential.addSource(x, y, -Math.copySign(FastTrigonometry.TWO_PI, potential.getValue(x, y)));
      addKernel(limits, 1, x, y, 4, 2);
      addKernel(margins, stride, x, y, 4, 100);
      addKernel(margins, stride, x, y, logKernel.width - 1, 1.3);
    }
    return true;
  }

  /**
   * Adds {@code weight} times {@link #logKernel} within {@code radius} nodes of a node, to a grid
   * that has every {@code stride}-th node.
   */
  private void addKernel(
      FloatGrid grid, int stride, int column, int row, int radius, double weight) {
    int right = Math.min(grid.width - 1, (column + radius) / stride);
    int bottom = Math.min(grid.height - 1, (row + radius) / stride);
    for (int y = Math.max(0, (row - radius + stride - 1) / stride); y <= bottom; y++) {
      for (int x = Math.max(0, (column - radius + stride - 1) / stride); x <= right; x++) {
        grid.values[y * grid.width + x] +=
            (float) weight
                * logKernel.at(Math.abs(x * stride - column), Math.abs(y * stride - row));
      }
    }
  }
}
