package org.synfp.eval.quality;

import java.util.Arrays;
import java.util.stream.Stream;

/** An image divided into blocks, starting at its top left corner. */
final class BlockGrid {
  /** A block is foreground if its standard deviation exceeds a tenth of the entire image's. */
  private static final double MIN_VARIANCE_RATIO = 0.1 * 0.1;

  final int columnCount;
  final int rowCount;

  /** The mean grey level of the image. */
  final double mean;

  /** The variance of the image's grey levels. */
  final double variance;

  private final BlockStatistics[] blocks;

  BlockGrid(CroppedImage image) {
    columnCount = (image.width + BlockStatistics.SIZE - 1) / BlockStatistics.SIZE;
    rowCount = (image.height + BlockStatistics.SIZE - 1) / BlockStatistics.SIZE;
    blocks = new BlockStatistics[columnCount * rowCount];
    double sum = 0;
    double sumOfSquares = 0;
    for (int i = 0; i < blocks.length; i++) {
      BlockStatistics block =
          BlockStatistics.computeAtCorner(
              image,
              i % columnCount * BlockStatistics.SIZE,
              i / columnCount * BlockStatistics.SIZE);
      sum += block.area() * block.mean();
      sumOfSquares += block.area() * (block.variance() + block.mean() * block.mean());
      blocks[i] = block;
    }
    mean = sum / image.width / image.height;
    variance = sumOfSquares / image.width / image.height - mean * mean;
  }

  BlockStatistics getBlock(int column, int row) {
    return blocks[row * columnCount + column];
  }

  Stream<BlockStatistics> stream() {
    return Arrays.stream(blocks);
  }

  boolean isForeground(int column, int row) {
    BlockStatistics block = getBlock(column, row);
    return !block.isFlat() && block.variance() > MIN_VARIANCE_RATIO * variance;
  }
}
