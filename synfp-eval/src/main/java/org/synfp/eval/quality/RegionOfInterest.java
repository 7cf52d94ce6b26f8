package org.synfp.eval.quality;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.synfp.core.math.FloatGrid;

/**
 * The foreground of an image: the largest connected component, with its holes filled, that stays
 * dark after the ridges are dilated and blurred. The standard operates on pixels; 4x4 cells yield
 * nearly the same region at a fraction of the cost.
 */
final class RegionOfInterest {
  private static final int CELL_SIZE = 4;
  private static final int WHITE = 255;

  private final CroppedImage image;
  private final int columnCount;
  private final int rowCount;
  private final BitSet regionCells;

  RegionOfInterest(CroppedImage image) {
    this.image = image;
    columnCount = (image.width + CELL_SIZE - 1) / CELL_SIZE;
    rowCount = (image.height + CELL_SIZE - 1) / CELL_SIZE;
    FloatGrid binaryMask =
        binarize(binarize(applyMinimumFilter().blur(6.4 / CELL_SIZE)).blur(14.0 / CELL_SIZE));
    BitSet backgroundCells = new BitSet();
    IntPredicate isWhite = cell -> binaryMask.values[cell] == WHITE;
    for (int cell = 0; cell < columnCount * rowCount; cell++) {
      int x = cell % columnCount;
      if (x == 0
          || x == columnCount - 1
          || cell < columnCount
          || cell >= columnCount * (rowCount - 1)) {
        floodFill(cell, isWhite, backgroundCells);
      }
    }
    regionCells = findLargestComponent(backgroundCells);
  }

  /** Returns the mean grey level, or white if the region is empty. */
  double computeMeanGrey() {
    long sum = 0;
    int area = 0;
    for (int cell = regionCells.nextSetBit(0); cell >= 0; cell = regionCells.nextSetBit(cell + 1)) {
      int left = cell % columnCount * CELL_SIZE;
      int top = cell / columnCount * CELL_SIZE;
      for (int y = top; y < Math.min(top + CELL_SIZE, image.height); y++) {
        for (int x = left; x < Math.min(left + CELL_SIZE, image.width); x++) {
          sum += image.getGrey(x, y);
          area++;
        }
      }
    }
    return area == 0 ? WHITE : sum / (double) area;
  }

  /** Returns the mean and the sum of the coherence of the blocks that the region overlaps. */
  double[] computeCoherenceFeatures(BlockGrid grid) {
    int cellsPerBlock = BlockStatistics.SIZE / CELL_SIZE;
    BitSet overlappedBlocks = new BitSet();
    regionCells.stream()
        .forEach(
            cell ->
                overlappedBlocks.set(
                    cell / columnCount / cellsPerBlock * grid.columnCount
                        + cell % columnCount / cellsPerBlock));
    double sum =
        overlappedBlocks.stream()
            .mapToDouble(
                blockIndex ->
                    grid.getBlock(blockIndex % grid.columnCount, blockIndex / grid.columnCount)
                        .computeCoherence())
            .sum();
    return new double[] {sum / Math.max(1, overlappedBlocks.cardinality()), sum};
  }

  /** Returns each cell's mean of a 5x5 minimum filter, sampled at every second row and column. */
  private FloatGrid applyMinimumFilter() {
    FloatGrid cells = new FloatGrid(columnCount, rowCount);
    int lastX = image.width - 1;
    int lastY = image.height - 1;
    int[] columnMinima = new int[columnCount * CELL_SIZE + 4];
    for (int y = 0; y < rowCount * CELL_SIZE; y += 2) {
      Arrays.fill(columnMinima, WHITE);
      for (int v = Math.max(0, Math.min(y, lastY) - 2); v <= Math.min(y + 2, lastY); v++) {
        for (int x = 0; x <= lastX; x++) {
          columnMinima[x + 2] = Math.min(columnMinima[x + 2], image.getGrey(x, v));
        }
      }
      for (int x = 0; x < columnCount * CELL_SIZE; x += 2) {
        int windowStart = Math.min(x + 1, lastX);
        int grey = columnMinima[windowStart];
        for (int i = 1; i < 5; i++) {
          grey = Math.min(grey, columnMinima[windowStart + i]);
        }
        cells.values[y / CELL_SIZE * columnCount + x / CELL_SIZE] += grey / 4f;
      }
    }
    return cells;
  }

  /** Thresholds {@code cells} in place to black or white, by Otsu's method. */
  private static FloatGrid binarize(FloatGrid cells) {
    int[] histogram = new int[WHITE + 1];
    double total = 0;
    for (float value : cells.values) {
      histogram[Math.round(value)]++;
      total += Math.round(value);
    }
    int threshold = 0;
    double maxBetweenClassVariance = 0;
    double darkCount = 0;
    double darkSum = 0;
    for (int level = 0; level < WHITE; level++) {
      darkCount += histogram[level];
      darkSum += (double) histogram[level] * level;
      double lightCount = cells.values.length - darkCount;
      double meanDifference = (total - darkSum) / lightCount - darkSum / darkCount;
      if (darkCount * lightCount * meanDifference * meanDifference > maxBetweenClassVariance) {
        maxBetweenClassVariance = darkCount * lightCount * meanDifference * meanDifference;
        threshold = level;
      }
    }
    for (int i = 0; i < cells.values.length; i++) {
      cells.values[i] = Math.round(cells.values[i]) > threshold ? WHITE : 0;
    }
    return cells;
  }

  private BitSet findLargestComponent(BitSet backgroundCells) {
    BitSet largest = new BitSet();
    BitSet visited = (BitSet) backgroundCells.clone();
    for (int cell = visited.nextClearBit(0);
        cell < columnCount * rowCount;
        cell = visited.nextClearBit(cell)) {
      BitSet component = new BitSet();
      floodFill(cell, other -> !backgroundCells.get(other), component);
      visited.or(component);
      largest = component.cardinality() > largest.cardinality() ? component : largest;
    }
    return largest;
  }

  /**
   * Adds to {@code filled} all cells that satisfy {@code isFillable} and are connected to {@code
   * seedCell}.
   */
  private void floodFill(int seedCell, IntPredicate isFillable, BitSet filled) {
    if (filled.get(seedCell) || !isFillable.test(seedCell)) {
      return;
    }
    int[] stack = new int[columnCount * rowCount];
    int stackSize = 0;
    stack[stackSize++] = seedCell;
    filled.set(seedCell);
    while (stackSize > 0) {
      int current = stack[--stackSize];
      int x = current % columnCount;
      int[] neighbours = {
        x > 0 ? current - 1 : current,
        x < columnCount - 1 ? current + 1 : current,
        current - columnCount,
        current + columnCount
      };
      for (int neighbour : neighbours) {
        if (neighbour >= 0
            && neighbour < stack.length
            && !filled.get(neighbour)
            && isFillable.test(neighbour)) {
          filled.set(neighbour);
          stack[stackSize++] = neighbour;
        }
      }
    }
  }
}
