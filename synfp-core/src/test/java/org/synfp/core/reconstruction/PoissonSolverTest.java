package org.synfp.core.reconstruction;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;

class PoissonSolverTest {
  /**
   * The sources are computed from a known solution, with a sign change below a constrained node, as
   * below a core.
   */
  @Property(tries = 20, seed = "1")
  void solveConvergesInFiveCyclesForAnyGridSize(
      @ForAll @IntRange(min = 8, max = 300) int columnCount,
      @ForAll @IntRange(min = 8, max = 300) int rowCount,
      @ForAll long seed) {
    Chance random = new Chance(seed);
    int constrainedX = random.integer(0, columnCount - 1);
    int constrainedY = random.integer(0, rowCount - 1);
    FloatGrid signs =
        FloatGrid.of(
            columnCount, rowCount, (x, y) -> x == constrainedX && y > constrainedY ? -1 : 1);
    FloatGrid inverseDiagonal =
        FloatGrid.of(
            columnCount, rowCount, (x, y) -> x == constrainedX && y == constrainedY ? 0 : 0.25);
    FloatGrid.ValueFunction expected =
        (x, y) ->
            x < 0 || y < 0 || x >= columnCount || y >= rowCount || inverseDiagonal.at(x, y) == 0
                ? 0
                : Math.sin(3.0 * x / columnCount) + Math.cos(5.0 * y / rowCount);
    PoissonSolver solver = new PoissonSolver(signs, inverseDiagonal);
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount; x++) {
        double horizontalSum =
            signs.at(x - 1, y) * expected.at(x - 1, y) + signs.at(x, y) * expected.at(x + 1, y);
        solver.addSource(
            x,
            y,
            4 * expected.at(x, y) - horizontalSum - expected.at(x, y - 1) - expected.at(x, y + 1));
      }
    }

    solver.solve(5);

    FloatGrid errors =
        FloatGrid.of(
            columnCount, rowCount, (x, y) -> Math.abs(solver.getValue(x, y) - expected.at(x, y)));
    assertThat(errors.quantile(1)).isLessThan(0.02);
  }
}
