package org.synfp.core.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import org.synfp.core.math.FloatGrid;

/** Separates the print from the background by the contrast of oriented ridges. */
final class ForegroundSegmenter {
  /** The minimum foreground contrast, as a fraction of the print's strongest contrast. */
  private static final double MIN_CONTRAST_FRACTION = 0.33;

  /** In grey levels per pixel; lower contrast is sensor noise. */
  private static final double MIN_CONTRAST = 1.5;

  private ForegroundSegmenter() {}

  static FloatGrid computeMask(StructureTensor tensor) {
    FloatGrid contrast = tensor.orientationField().computeMagnitude().map(Math::sqrt);
    double threshold = Math.max(MIN_CONTRAST, MIN_CONTRAST_FRACTION * contrast.quantile(0.97));
    FloatGrid smoothed = contrast.map(value -> value > threshold ? 1 : 0).blur(2.5);
    return fillHoles(selectLargestRegion(smoothed.map(coverage -> coverage > 0.55 ? 1 : 0)))
        .blur(0.8);
  }

  private static FloatGrid selectLargestRegion(FloatGrid mask) {
    FloatGrid labels = mask.map(value -> value);
    int largestLabel = -1;
    int largestSize = 0;
    for (int i = 0, label = 2; i < labels.values.length; i++) {
      if (labels.values[i] == 1) {
        int size = floodFill(labels, i, label);
        if (size > largestSize) {
          largestLabel = label;
          largestSize = size;
        }
        label++;
      }
    }
    int selectedLabel = largestLabel;
    return labels.map(label -> label == selectedLabel ? 1 : 0);
  }

  private static FloatGrid fillHoles(FloatGrid mask) {
    FloatGrid padded =
        FloatGrid.of(
            mask.width + 2,
            mask.height + 2,
            (x, y) ->
                x == 0 || y == 0 || x > mask.width || y > mask.height ? 0 : mask.at(x - 1, y - 1));
    floodFill(padded, 0, -1);
    return FloatGrid.of(mask.width, mask.height, (x, y) -> padded.at(x + 1, y + 1) < 0 ? 0 : 1);
  }

  /**
   * Assigns {@code label} to the connected region of equal values at {@code startIndex}, and
   * returns its size.
   */
  private static int floodFill(FloatGrid grid, int startIndex, int label) {
    float oldValue = grid.values[startIndex];
    Deque<Integer> pendingIndices = new ArrayDeque<>();
    pendingIndices.push(startIndex);
    int size = 0;
    while (!pendingIndices.isEmpty()) {
      int i = pendingIndices.pop();
      if (i >= 0 && i < grid.values.length && grid.values[i] == oldValue) {
        grid.values[i] = label;
        size++;
        pendingIndices.push(i - grid.width);
        pendingIndices.push(i + grid.width);
        pendingIndices.push(i % grid.width > 0 ? i - 1 : -1);
        pendingIndices.push((i + 1) % grid.width > 0 ? i + 1 : -1);
      }
    }
    return size;
  }
}
