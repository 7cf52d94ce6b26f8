package org.synfp.core.reconstruction;

import static org.synfp.core.reconstruction.OrientationDictionary.CELLS_PER_ROW;
import static org.synfp.core.reconstruction.OrientationDictionary.CELL_SIZE;
import static org.synfp.core.reconstruction.OrientationDictionary.ENTRIES;
import static org.synfp.core.reconstruction.OrientationDictionary.ENTRY_COUNT;
import static org.synfp.core.reconstruction.OrientationDictionary.FIELD_SIZE;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.Minutia;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Searches the {@link OrientationDictionary}, over all rotations and translations, for the fields
 * that agree with the directions of given minutiae.
 */
final class AlignmentSearch {
  /** The coarse search quantises positions to the dictionary's cells, and orientations to π/256. */
  private static final double LEVELS_PER_RADIAN = 256 / Math.PI;

  private static final int ROTATION_COUNT = 24;
  private static final int SHIFT_STEP = 24;
  private static final int MAX_SHIFT = 168;

  /** The number of minutiae that suffices to reject a poor alignment. */
  private static final int MAX_COARSE_MINUTIA_COUNT = 48;

  private static final int CANDIDATE_COUNT = 20;

  /**
   * The quantised orientations, indexed by cell and then by entry, since the search evaluates all
   * entries at once.
   */
  private static final float[][] QUANTIZED_ORIENTATIONS =
      new float[CELLS_PER_ROW * CELLS_PER_ROW][ENTRY_COUNT];

  static {
    for (int entryIndex = 0; entryIndex < ENTRY_COUNT; entryIndex++) {
      float[] angles = ENTRIES.get(entryIndex).angles.values;
      for (int cell = 0; cell < angles.length; cell++) {
        QUANTIZED_ORIENTATIONS[cell][entryIndex] =
            Math.round(angles[cell] * LEVELS_PER_RADIAN) & 255;
      }
    }
  }

  private AlignmentSearch() {}

  /**
   * Returns the alignments that best agree with the directions of {@code minutiae}, whose positions
   * are relative to the print's centre.
   */
  static List<FieldAlignment> findCandidates(List<Minutia> minutiae) {
    int stride = minutiae.size() / MAX_COARSE_MINUTIA_COUNT + 1;
    List<Minutia> coarseMinutiae =
        IntStream.range(0, minutiae.size())
            .filter(i -> i % stride == 0)
            .mapToObj(minutiae::get)
            .toList();
    List<RotatedMinutiae> rotations =
        IntStream.range(0, ROTATION_COUNT)
            .mapToObj(
                i ->
                    new RotatedMinutiae(
                        coarseMinutiae,
                        FastTrigonometry.wrap(FastTrigonometry.TWO_PI * i / ROTATION_COUNT)))
            .sorted(Comparator.comparingDouble(rotated -> Math.abs(rotated.rotation)))
            .toList();
    CoarseSearch coarseSearch = new CoarseSearch();
    for (RotatedMinutiae rotated : rotations) {
      for (int y = -MAX_SHIFT; y <= MAX_SHIFT; y += SHIFT_STEP) {
        for (int x = -MAX_SHIFT; x <= MAX_SHIFT; x += SHIFT_STEP) {
          coarseSearch.evaluatePose(rotated, x, y);
        }
      }
      coarseSearch.updatePruningThreshold();
    }
    return coarseSearch.getBestMatches().stream()
        .map(r -> new FieldAlignment(ENTRIES.get(r.entryIndex), r.rotation, r.x, r.y, 1, 1))
        .map(alignment -> alignment.refinePose(minutiae))
        .toList();
  }

  private record CoarseMatch(int entryIndex, double rotation, int x, int y, float cost) {}

  /** Quantised minutiae in the coordinates of an entry that is rotated but not translated. */
  private static final class RotatedMinutiae {
    final double rotation;
    final int[] cells;
    final int[] levels;

    RotatedMinutiae(List<Minutia> minutiae, double rotation) {
      this.rotation = rotation;
      double cos = FastTrigonometry.cos(rotation);
      double sin = FastTrigonometry.sin(rotation);
      cells =
          minutiae.stream()
              .mapToInt(
                  m ->
                      toCellIndex(sin * m.x() + cos * m.y()) * CELLS_PER_ROW
                          + toCellIndex(cos * m.x() - sin * m.y()))
              .toArray();
      levels =
          minutiae.stream()
              .mapToInt(m -> (int) Math.round((m.direction() - rotation) * LEVELS_PER_RADIAN) & 255)
              .toArray();
    }

    private static int toCellIndex(double position) {
      double maxOffset = FIELD_SIZE / 2.0 - MAX_SHIFT - CELL_SIZE;
      return (int)
          Math.round(
              (FloatGrid.clamp(position, -maxOffset, maxOffset) + FIELD_SIZE / 2.0) / CELL_SIZE);
    }
  }

  /**
   * Records each entry's best pose. A pose is pruned once no entry can become a candidate with it.
   */
  private static final class CoarseSearch {
    private static final int PRUNING_INTERVAL = 6;
    private static final float THRESHOLD =
        (float) (FieldAlignment.OUTLIER_THRESHOLD * LEVELS_PER_RADIAN);

    private final CoarseMatch[] best = new CoarseMatch[ENTRY_COUNT];
    private final float[] costs = new float[ENTRY_COUNT];
    private float pruningThreshold = Float.MAX_VALUE;

    CoarseSearch() {
      Arrays.setAll(best, entryIndex -> new CoarseMatch(entryIndex, 0, 0, 0, Float.MAX_VALUE));
    }

    void evaluatePose(RotatedMinutiae rotated, int x, int y) {
      Arrays.fill(costs, (float) FieldAlignment.computePlacementCost(rotated.rotation, x, y));
      int shift = (y * CELLS_PER_ROW + x) / CELL_SIZE;
      for (int i = 0; i < rotated.cells.length; i++) {
        if (i % PRUNING_INTERVAL == 0 && canPrune()) {
          return;
        }
        accumulateCosts(QUANTIZED_ORIENTATIONS[rotated.cells[i] + shift], rotated.levels[i], costs);
      }
      for (int entryIndex = 0; entryIndex < ENTRY_COUNT; entryIndex++) {
        if (costs[entryIndex] < best[entryIndex].cost) {
          best[entryIndex] = new CoarseMatch(entryIndex, rotated.rotation, x, y, costs[entryIndex]);
        }
      }
    }

    /**
     * Adds one minutia's {@link FieldAlignment#computeResidualCost} for all entries, in a loop that
     * the JIT vectorises.
     */
    private static void accumulateCosts(float[] levels, float level, float[] costs) {
      for (int entryIndex = 0; entryIndex < ENTRY_COUNT; entryIndex++) {
        float residual = 128 - Math.abs(128 - Math.abs(levels[entryIndex] - level));
        costs[entryIndex] += residual * residual / (residual * residual + THRESHOLD * THRESHOLD);
      }
    }

    private boolean canPrune() {
      for (float cost : costs) {
        if (cost < pruningThreshold) {
          return false;
        }
      }
      return true;
    }

    void updatePruningThreshold() {
      pruningThreshold = getBestMatches().get(CANDIDATE_COUNT - 1).cost;
    }

    List<CoarseMatch> getBestMatches() {
      return Arrays.stream(best)
          .sorted(Comparator.comparingDouble(CoarseMatch::cost))
          .limit(CANDIDATE_COUNT)
          .toList();
    }
  }
}
