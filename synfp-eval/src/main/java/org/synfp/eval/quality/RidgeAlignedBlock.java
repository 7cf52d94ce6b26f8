package org.synfp.eval.quality;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.eval.quality.ForegroundBlocks.OrientedBlock;

/**
 * A block rotated so that its ridges are vertical, 32 pixels wide and 16 high, and the three
 * features computed from it. NFIQ 2 crops the block at a slightly different offset for each
 * feature.
 */
final class RidgeAlignedBlock {
  private static final int WIDTH = 32;
  private static final int HEIGHT = 16;

  /** The weight with which adjacent frequency bins are added to the spectral peak. */
  private static final double SIDE_LOBE_WEIGHT = 0.3;

  private static final double[] COSINE_TABLE =
      IntStream.range(0, WIDTH).mapToDouble(i -> StrictMath.cos(2 * Math.PI * i / WIDTH)).toArray();

  private final int[] greyLevels = new int[WIDTH * HEIGHT];
  private final double[] profile = new double[WIDTH];

  /**
   * Samples from the corner ({@code left}, {@code top}), relative to the block's centre. Pixels
   * beyond {@code radius} or outside {@code image} are black.
   */
  private RidgeAlignedBlock(
      CroppedImage image, OrientedBlock block, int left, int top, int radius) {
    double cos = StrictMath.cos(block.normalAngle());
    double sin = StrictMath.sin(block.normalAngle());
    for (int i = 0; i < WIDTH; i++) {
      // The offsets are kept positive, so that a cast rounds them.
      double u = cos * (left + i) - sin * top + WIDTH + 0.5;
      double v = sin * (left + i) + cos * top + WIDTH + 0.5;
      int sum = 0;
      for (int j = 0; j < HEIGHT; j++) {
        int dx = (int) (u - sin * j) - WIDTH;
        int dy = (int) (v + cos * j) - WIDTH;
        int x = block.x() + dx;
        int y = block.y() + dy;
        if (dx >= -radius && dx < radius && dy >= -radius && dy < radius && image.contains(x, y)) {
          greyLevels[i * HEIGHT + j] = image.getGrey(x, y);
          sum += greyLevels[i * HEIGHT + j];
        }
      }
      profile[i] = sum / (double) HEIGHT;
    }
  }

  /**
   * Frequency domain analysis: returns the peak's fraction of the amplitude spectrum, or 1 if there
   * are no ridges.
   */
  static double computeFrequencyFeature(CroppedImage image, OrientedBlock block) {
    double[] profile = new RidgeAlignedBlock(image, block, -13, -10, 20).profile;
    double[] amplitude = new double[WIDTH / 2 + 2];
    int peakIndex = 1;
    for (int k = 1; k < amplitude.length; k++) {
      double re = 0;
      double im = 0;
      for (int i = 0; i < WIDTH; i++) {
        re += profile[i] * COSINE_TABLE[k * i % WIDTH];
        im += profile[i] * COSINE_TABLE[(k * i + WIDTH / 4) % WIDTH];
      }
      amplitude[k] = Math.sqrt(re * re + im * im);
      // The epsilon prevents rounding error from producing a peak in a flat profile.
      peakIndex = k <= WIDTH / 2 && amplitude[k] > amplitude[peakIndex] + 1e-9 ? k : peakIndex;
    }
    double peakAmplitude =
        amplitude[peakIndex]
            + SIDE_LOBE_WEIGHT * (amplitude[peakIndex - 1] + amplitude[peakIndex + 1]);
    double totalAmplitude = Arrays.stream(amplitude, 1, WIDTH / 2).sum();
    return peakIndex == 1 || totalAmplitude < 1e-6 ? 1 : peakAmplitude / totalAmplitude;
  }

  /**
   * Local clarity: returns 1 minus the fraction of pixels that the ridge-valley threshold
   * misclassifies, or 0 if the ridge or valley width is implausible for a finger.
   */
  static double computeLocalClarity(CroppedImage image, OrientedBlock block) {
    RidgeAlignedBlock aligned = new RidgeAlignedBlock(image, block, -16, -8, 18);
    double[] threshold = aligned.fitLinearTrend();
    int[] edges = aligned.findEdges(threshold, WIDTH);
    int firstRidge = aligned.profile[0] < threshold[0] ? 0 : 1;
    double ridgeWidth = computeMeanWidth(edges, firstRidge);
    double valleyWidth = computeMeanWidth(edges, 1 - firstRidge);
    if (ridgeWidth < 3 || ridgeWidth > 10 || valleyWidth < 2 || valleyWidth > 10) {
      return 0;
    }
    double[] misclassifiedCounts = new double[2];
    double[] pixelCounts = new double[2];
    for (int i = 0; i < WIDTH; i++) {
      int darkCount = 0;
      for (int j = 0; j < HEIGHT; j++) {
        darkCount += aligned.greyLevels[i * HEIGHT + j] < threshold[i] ? 1 : 0;
      }
      boolean onRidge = aligned.profile[i] < threshold[i];
      misclassifiedCounts[onRidge ? 0 : 1] += onRidge ? HEIGHT - darkCount : darkCount;
      pixelCounts[onRidge ? 0 : 1] += HEIGHT;
    }
    return 1
        - (misclassifiedCounts[0] / pixelCounts[0] + misclassifiedCounts[1] / pixelCounts[1]) / 2;
  }

  /**
   * Ridge-valley uniformity: returns the ratios of adjacent widths, starting from the right end of
   * the block.
   */
  static DoubleStream computeUniformityRatios(CroppedImage image, OrientedBlock block) {
    RidgeAlignedBlock aligned = new RidgeAlignedBlock(image, block, -18, -10, 20);
    double[] threshold = aligned.fitLinearTrend();
    int[] edges = aligned.findEdges(threshold, WIDTH - 1);
    int firstInverted = aligned.profile[0] < threshold[0] ? 0 : 1;
    return IntStream.range(0, edges.length - 3)
        .mapToDouble(
            i -> {
              int edgeIndex = edges.length - 2 - i;
              double ratio =
                  (edges[edgeIndex + 1] - edges[edgeIndex])
                      / (double) (edges[edgeIndex] - edges[edgeIndex - 1]);
              return i % 2 == firstInverted ? 1 / ratio : ratio;
            });
  }

  /** Returns the least-squares line through the profile. */
  private double[] fitLinearTrend() {
    double centre = (WIDTH - 1) / 2.0;
    double sum = 0;
    double moment = 0;
    for (int i = 0; i < WIDTH; i++) {
      sum += profile[i];
      moment += profile[i] * (i - centre);
    }
    double slope = moment * 12 / (WIDTH * (WIDTH * WIDTH - 1));
    double[] line = new double[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      line[i] = sum / WIDTH + slope * (i - centre);
    }
    return line;
  }

  /**
   * Returns the last column of each ridge and valley that ends within the first {@code columnCount}
   * columns.
   */
  private int[] findEdges(double[] threshold, int columnCount) {
    return IntStream.range(0, columnCount - 1)
        .filter(i -> (profile[i] < threshold[i]) != (profile[i + 1] < threshold[i + 1]))
        .toArray();
  }

  /**
   * Returns the mean width of every second ridge or valley from {@code firstIndex}, or 0 if there
   * is none.
   */
  private static double computeMeanWidth(int[] edges, int firstIndex) {
    double sum = 0;
    int count = 0;
    for (int i = firstIndex; i < edges.length; i += 2) {
      sum += edges[i] - (i == 0 ? 0 : edges[i - 1]);
      count++;
    }
    return sum / Math.max(1, count);
  }
}
