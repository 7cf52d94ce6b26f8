package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.List;
import java.util.function.Predicate;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Synthesises ridges as a wave that follows an orientation field. A minutia is a singularity around
 * which the phase changes by 2π, so one side of it has one more ridge than the other.
 */
public final class RidgePatternSynthesizer {
  /**
   * Computes the phase shift at a node from its position in pixels and its wave vector in radians
   * per pixel.
   */
  interface PhaseShiftFunction {
    double at(double x, double y, double waveX, double waveY);
  }

  private static final int NODES_PER_SEED = 200;
  private static final int GROWTH_PASS_COUNT = 11;
  private static final int SMOOTHING_PASS_COUNT = 4;

  /** More passes leave fewer minutiae. */
  private static final int NOISE_PASS_COUNT = 3;

  /** Half the side of the square that is seeded around a core, in nodes. */
  private static final int CORE_SEED_RADIUS = 2;

  /** The wave vector, normal to the ridges, in radians per node. */
  private final FloatGrid waveX;

  private final FloatGrid waveY;
  private final GaborPhasorLattice lattice;

  /**
   * Creates a synthesiser without ridges, given the orientation and the ridge period in pixels at
   * each node.
   */
  public RidgePatternSynthesizer(FloatGrid orientations, FloatGrid periods) {
    waveX = new FloatGrid(periods.width, periods.height);
    waveY = new FloatGrid(periods.width, periods.height);
    for (int i = 0; i < periods.values.length; i++) {
      double radiansPerNode = FastTrigonometry.TWO_PI * STEP / periods.values[i];
      waveX.values[i] = (float) (radiansPerNode * FastTrigonometry.sin(orientations.values[i]));
      waveY.values[i] = (float) (radiansPerNode * FastTrigonometry.cos(orientations.values[i]));
    }
    lattice = new GaborPhasorLattice(waveX, waveY, 1);
  }

  /**
   * Grows ridges from the {@code cores} and from random seed points, with a wide filter. Minutiae
   * arise where the orientation field diverges, where the period changes, and where two growth
   * fronts meet out of phase.
   */
  void growRidges(List<Point> cores, Chance random) {
    GaborPhasorLattice coarse = new GaborPhasorLattice(waveX, waveY, 2);
    seedRandomly(coarse, point -> true, random);
    // The axis of a core is the centre line of a ridge or of a valley.
    double axisPhase = random.integer(0, 1) * Math.PI;
    for (int pass = 0; pass < GROWTH_PASS_COUNT; pass++) {
      seedCores(coarse, 2, cores, axisPhase);
      coarse.filter(1);
    }
    while (!coarse.isCovered()) {
      coarse.filter(1);
    }
    lattice.copyFromCoarse(coarse);
    seedCores(lattice, 1, cores, axisPhase);
    lattice.filter(1);
  }

  /**
   * Grows smooth ridges from a random phase at every node, as an alternative to {@link
   * #growRidges}. The density of the minutiae does not depend on the size of the lattice.
   */
  public void growFromNoise(Chance random) {
    GaborPhasorLattice coarse = new GaborPhasorLattice(waveX, waveY, 2);
    for (int y = 0; y < coarse.rowCount; y++) {
      for (int x = 0; x < coarse.columnCount; x++) {
        coarse.setPhase(x, y, random.uniform(0, FastTrigonometry.TWO_PI));
      }
    }
    coarse.filter(NOISE_PASS_COUNT);
    lattice.copyFromCoarse(coarse);
    smoothRidges();
  }

  private static void seedRandomly(
      GaborPhasorLattice coarse, Predicate<Point> isAllowed, Chance random) {
    for (int i = 0; i < coarse.columnCount * coarse.rowCount / NODES_PER_SEED; i++) {
      int x = random.integer(0, coarse.columnCount - 1);
      int y = random.integer(0, coarse.rowCount - 1);
      double phase = random.uniform(0, FastTrigonometry.TWO_PI);
      if (isAllowed.test(new Point(2 * STEP * x, 2 * STEP * y))) {
        coarse.setPhase(x, y, phase);
      }
    }
  }

  /**
   * Sets the nodes around each core to evenly spaced hairpins, whose phase is proportional to the
   * distance from the core's axis. The nodes of {@code target} are {@code step} nodes apart.
   */
  private void seedCores(GaborPhasorLattice target, int step, List<Point> cores, double axisPhase) {
    for (Point core : cores) {
      int coreColumn = (int) Math.round(core.x() / (step * STEP));
      int coreRow = (int) Math.round(core.y() / (step * STEP));
      int radius = CORE_SEED_RADIUS / step;
      for (int y = Math.max(0, coreRow - radius);
          y <= Math.min(target.rowCount - 1, coreRow + radius);
          y++) {
        for (int x = Math.max(0, coreColumn - radius);
            x <= Math.min(target.columnCount - 1, coreColumn + radius);
            x++) {
          target.setPhase(
              x,
              y,
              axisPhase
                  + waveX.at(x * step, y * step) * (x * step - core.x() / STEP)
                  + waveY.at(x * step, y * step) * (y * step - core.y() / STEP));
        }
      }
    }
  }

  /** Sets the phase of every node, as an alternative to {@link #growRidges}. */
  public void setPhases(FloatGrid phases) {
    for (int i = 0; i < phases.values.length; i++) {
      lattice.setPhase(i % phases.width, i / phases.width, phases.values[i]);
    }
  }

  /** Smooths the ridges. Minutiae are preserved, except opposed pairs that are almost adjacent. */
  void smoothRidges() {
    lattice.filter(SMOOTHING_PASS_COUNT);
  }

  /**
   * Grows ridges outwards from those of {@code inner}, whose first column is {@code firstColumn}
   * here, and from random seed points that satisfy {@code isPeripheral}.
   */
  void growAround(
      RidgePatternSynthesizer inner,
      int firstColumn,
      Predicate<Point> isPeripheral,
      Chance random) {
    GaborPhasorLattice coarse = new GaborPhasorLattice(waveX, waveY, 2);
    seedRandomly(coarse, isPeripheral, random);
    for (int pass = 0; pass < GROWTH_PASS_COUNT || !coarse.isCovered(); pass++) {
      coarse.paste(inner.lattice, firstColumn, 2);
      coarse.filter(1);
    }
    lattice.copyFromCoarse(coarse);
    lattice.filter(1);
  }

  /** As {@link #smoothRidges}, but the ridges of {@code inner} stay fixed. */
  void smoothAround(RidgePatternSynthesizer inner, int firstColumn) {
    for (int pass = 0; pass < SMOOTHING_PASS_COUNT; pass++) {
      lattice.paste(inner.lattice, firstColumn, 1);
      lattice.filter(1);
    }
    lattice.paste(inner.lattice, firstColumn, 1);
  }

  /**
   * Adds two opposed minutiae, which form a short ridge, a lake, a spur or a dislocation, depending
   * on their offsets. The ridges between them are sheared by one period.
   */
  void addOpposedPair(Point centre, double tangentOffset, double normalOffset) {
    int column = (int) (centre.x() / STEP);
    int row = (int) (centre.y() / STEP);
    double centreWaveX = waveX.at(column, row);
    double centreWaveY = waveY.at(column, row);
    double norm = 2 * Math.sqrt(centreWaveX * centreWaveX + centreWaveY * centreWaveY);
    double halfX = (tangentOffset * centreWaveY + normalOffset * centreWaveX) / norm;
    double halfY = (normalOffset * centreWaveY - tangentOffset * centreWaveX) / norm;
    double halfDistance = Math.sqrt(halfX * halfX + halfY * halfY);
    double radius = 2 * halfDistance + 20;
    shiftPhases(
        centre,
        radius,
        (x, y, kx, ky) -> {
          double dx = x - centre.x();
          double dy = y - centre.y();
          double squaredDistance = dx * dx + dy * dy;
          if (squaredDistance >= radius * radius) {
            return 0;
          }
          // The angle that the pair subtends: it changes by 2π around either minutia, and tends to
          // 0 with distance.
          double subtended =
              FastTrigonometry.atan2(
                  2 * (dx * halfY - dy * halfX), squaredDistance - halfDistance * halfDistance);
          double fade =
              Math.min(1, (radius - Math.sqrt(squaredDistance)) / (radius - halfDistance - STEP));
          return subtended * (kx * centreWaveX + ky * centreWaveY < 0 ? -fade : fade);
        });
  }

  /**
   * Shifts the phases by {@code function} in the square within {@code radius} of {@code centre}.
   */
  void shiftPhases(Point centre, double radius, PhaseShiftFunction function) {
    int right = Math.min(lattice.columnCount - 1, (int) ((centre.x() + radius) / STEP));
    int bottom = Math.min(lattice.rowCount - 1, (int) ((centre.y() + radius) / STEP));
    for (int y = Math.max(0, (int) ((centre.y() - radius) / STEP)); y <= bottom; y++) {
      for (int x = Math.max(0, (int) ((centre.x() - radius) / STEP)); x <= right; x++) {
        int node = y * lattice.columnCount + x;
        double phase =
            function.at(x * STEP, y * STEP, waveX.values[node] / STEP, waveY.values[node] / STEP);
        if (phase != 0) {
          lattice.addPhase(x, y, phase);
        }
      }
    }
  }

  /** Rasterises the waves to a height at each pixel. */
  public RidgeHeightMap toHeightMap(int width, int height) {
    return new PhasorRasterizer(lattice, waveX, waveY).rasterize(width, height);
  }
}
