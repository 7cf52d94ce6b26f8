package org.synfp.eval.quality;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The foreground blocks whose ridges are measured. They are offset by two pixels from the {@link
 * BlockGrid}, which leaves a margin for rotating them within the image, so each overlaps four
 * blocks of the grid.
 */
final class ForegroundBlocks {
  private static final int MARGIN = 2;

  /** Orientation differences between neighbouring blocks up to this angle are ignored. */
  private static final double ANGLE_TOLERANCE = Math.toRadians(4);

  /** A block's centre, and the direction of its ridge normal. */
  record OrientedBlock(int x, int y, double normalAngle) {}

  private final int columnCount;
  private final int rowCount;
  private final @Nullable OrientedBlock[] blocks;

  ForegroundBlocks(CroppedImage image, BlockGrid grid) {
    columnCount = Math.max(0, image.width - 2 * MARGIN) / BlockStatistics.SIZE;
    rowCount = Math.max(0, image.height - 2 * MARGIN) / BlockStatistics.SIZE;
    blocks = new OrientedBlock[columnCount * rowCount];
    for (int row = 0; row < rowCount; row++) {
      for (int column = 0; column < columnCount; column++) {
        if (grid.isForeground(column, row)
            && grid.isForeground(column + 1, row)
            && grid.isForeground(column, row + 1)
            && grid.isForeground(column + 1, row + 1)) {
          int left = MARGIN + column * BlockStatistics.SIZE;
          int top = MARGIN + row * BlockStatistics.SIZE;
          double normalAngle =
              BlockStatistics.computeAtCorner(image, left, top).computeNormalAngle();
          blocks[row * columnCount + column] =
              new OrientedBlock(
                  left + BlockStatistics.SIZE / 2, top + BlockStatistics.SIZE / 2, normalAngle);
        }
      }
    }
  }

  Stream<OrientedBlock> stream() {
    return Arrays.stream(blocks).filter(Objects::nonNull);
  }

  /**
   * Returns the orientation flow feature: the mean orientation difference between each interior
   * block and its eight neighbours.
   */
  DoubleStream computeOrientationFlow() {
    DoubleStream.Builder angleDifferences = DoubleStream.builder();
    for (int row = 1; row < rowCount - 1; row++) {
      for (int column = 1; column < columnCount - 1; column++) {
        double sum = 0;
        for (int i = 0; i < 9; i++) {
          sum +=
              Math.abs(
                  getNormalAngle(column, row)
                      - getNormalAngle(column + i % 3 - 1, row + i / 3 - 1));
        }
        angleDifferences.add(sum / 8);
      }
    }
    return angleDifferences
        .build()
        .filter(difference -> difference > ANGLE_TOLERANCE)
        .map(difference -> (difference - ANGLE_TOLERANCE) / (Math.PI / 2 - ANGLE_TOLERANCE));
  }

  /** Returns NaN for a background block, which excludes every difference that involves it. */
  private double getNormalAngle(int column, int row) {
    OrientedBlock block = blocks[row * columnCount + column];
    return block == null ? Double.NaN : block.normalAngle;
  }
}
