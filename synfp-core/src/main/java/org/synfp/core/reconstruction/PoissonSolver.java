package org.synfp.core.reconstruction;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.synfp.core.math.FloatGrid;

/**
 * A multigrid solver of Poisson's equation on a grid. Values may change sign between a node and its
 * right neighbour, as a phase does where the orientation has rotated by π.
 *
 * <p>Red-black Gauss-Seidel sweeps remove only the high-frequency error. The remaining error is
 * smooth, and is solved on a coarser grid, each of whose nodes aggregates a block of 2x2 nodes.
 * Running time is therefore linear in the node count.
 */
final class PoissonSolver {
  /**
   * Piecewise constant aggregation doubles the coarse operator, so the coarse correction is scaled
   * up.
   */
  private static final float OVERCORRECTION_FACTOR = 1.8f;

  private static final int SWEEP_COUNT = 2;
  private static final int MAX_COARSEST_NODE_COUNT = 16;

  private final int columnCount;
  private final int rowCount;

  /** The row stride, including a border of zeros that avoids bounds checks. */
  private final int stride;

  private final float[] solution;
  private final float[] sources;

  /**
   * The couplings from each node to its right and lower neighbours; negative if the sign changes.
   */
  private final float[] rightCouplings;

  private final float[] downCouplings;
  private final float[] inverseDiagonal;

  /**
   * The sign with which each node receives its block's correction: 1, -1, or 0 if it is
   * constrained.
   */
  private final float[] prolongationSigns;

  private @Nullable PoissonSolver coarseSolver;

  /**
   * Creates a solver whose solution and sources are 0.
   *
   * @param signs 1 or -1, between each node and its right neighbour
   * @param inverseDiagonal at each node, the reciprocal of its number of couplings, or 0 to
   *     constrain it to 0
   */
  PoissonSolver(FloatGrid signs, FloatGrid inverseDiagonal) {
    this(inverseDiagonal.width, inverseDiagonal.height);
    Arrays.fill(downCouplings, 1);
    for (int y = 0; y < rowCount; y++) {
      System.arraycopy(signs.values, y * signs.width, rightCouplings, getIndex(0, y), columnCount);
      System.arraycopy(
          inverseDiagonal.values,
          y * columnCount,
          this.inverseDiagonal,
          getIndex(0, y),
          columnCount);
    }
  }

  private PoissonSolver(int columnCount, int rowCount) {
    this.columnCount = columnCount;
    this.rowCount = rowCount;
    stride = columnCount + 2;
    solution = new float[stride * (rowCount + 2)];
    sources = new float[solution.length];
    rightCouplings = new float[solution.length];
    downCouplings = new float[solution.length];
    inverseDiagonal = new float[solution.length];
    prolongationSigns = new float[solution.length];
  }

  void addSource(int x, int y, double amount) {
    sources[getIndex(x, y)] += (float) amount;
  }

  /** Constrains a node to 0. Must be called before {@link #solve}. */
  void constrainToZero(int x, int y) {
    inverseDiagonal[getIndex(x, y)] = 0;
  }

  /** Returns the sum of the squared differences between neighbours. Valid after {@link #solve}. */
  double computeEnergy() {
    double sum = 0;
    for (int i = 0; i < solution.length; i++) {
      sum += solution[i] * sources[i];
    }
    return sum;
  }

  /** Runs {@code cycleCount} multigrid cycles. Each reduces the error to about one sixth. */
  void solve(int cycleCount) {
    for (int cycle = 0; cycle < cycleCount; cycle++) {
      smooth();
      if (columnCount * rowCount > MAX_COARSEST_NODE_COUNT) {
        coarseSolver = coarseSolver == null ? createCoarseSolver() : coarseSolver;
        applyCoarseCorrection(coarseSolver);
      }
      smooth();
    }
  }

  /** Returns the solution at a node; 0 on the border just outside the grid. */
  float getValue(int x, int y) {
    return solution[getIndex(x, y)];
  }

  private void smooth() {
    for (int halfSweep = 0; halfSweep < 2 * SWEEP_COUNT; halfSweep++) {
      for (int y = 0; y < rowCount; y++) {
        for (int i = getIndex((y + halfSweep) & 1, y), end = getIndex(columnCount, y);
            i < end;
            i += 2) {
          solution[i] = inverseDiagonal[i] * sumNeighboursAndSource(i);
        }
      }
    }
  }

  private float sumNeighboursAndSource(int i) {
    float[] u = solution;
    return (rightCouplings[i - 1] * u[i - 1] + rightCouplings[i] * u[i + 1])
        + (downCouplings[i - stride] * u[i - stride] + downCouplings[i] * u[i + stride])
        + sources[i];
  }

  private void applyCoarseCorrection(PoissonSolver coarse) {
    Arrays.fill(coarse.solution, 0);
    Arrays.fill(coarse.sources, 0);
    for (int y = 0; y < rowCount; y++) {
      // The nodes of the other colour were updated last, so their residual is 0.
      for (int x = y & 1, i = getIndex(x, y); x < columnCount; x += 2, i += 2) {
        if (inverseDiagonal[i] > 0) {
          coarse.sources[coarse.getIndex(x / 2, y / 2)] +=
              prolongationSigns[i] * (sumNeighboursAndSource(i) - solution[i] / inverseDiagonal[i]);
        }
      }
    }
    coarse.solve(2);
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0, i = getIndex(0, y); x < columnCount; x++, i++) {
        solution[i] += OVERCORRECTION_FACTOR * prolongationSigns[i] * coarse.getValue(x / 2, y / 2);
      }
    }
  }

  /** Couplings within a block cancel, and those between two blocks are summed. */
  private PoissonSolver createCoarseSolver() {
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0, i = getIndex(0, y); x < columnCount; x++, i++) {
        float signX = x % 2 == 0 ? 1 : rightCouplings[i - 1];
        float signY = y % 2 == 0 ? 1 : downCouplings[i - x % 2 - stride];
        prolongationSigns[i] = inverseDiagonal[i] > 0 ? Math.copySign(1, signX * signY) : 0;
      }
    }
    PoissonSolver coarse = new PoissonSolver((columnCount + 1) / 2, (rowCount + 1) / 2);
    float[] diagonal = new float[coarse.inverseDiagonal.length];
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0, i = getIndex(0, y); x < columnCount; x++, i++) {
        int block = coarse.getIndex(x / 2, y / 2);
        float rightCoupling = prolongationSigns[i] * rightCouplings[i] * prolongationSigns[i + 1];
        float downCoupling =
            prolongationSigns[i] * downCouplings[i] * prolongationSigns[i + stride];
        coarse.rightCouplings[block] += x % 2 * rightCoupling;
        coarse.downCouplings[block] += y % 2 * downCoupling;
        float innerCoupling = (1 - x % 2) * rightCoupling + (1 - y % 2) * downCoupling;
        diagonal[block] +=
            inverseDiagonal[i] > 0 ? Math.round(1 / inverseDiagonal[i]) - 2 * innerCoupling : 0;
      }
    }
    for (int i = 0; i < diagonal.length; i++) {
      coarse.inverseDiagonal[i] = diagonal[i] > 0 ? 1 / diagonal[i] : 0;
    }
    return coarse;
  }

  private int getIndex(int x, int y) {
    return (y + 1) * stride + x + 1;
  }
}
