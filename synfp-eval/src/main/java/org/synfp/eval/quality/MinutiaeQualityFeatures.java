package org.synfp.eval.quality;

import java.util.ArrayList;
import java.util.List;
import org.synfp.core.math.FloatGrid;

/**
 * The standard's four minutiae features. The standard leaves detection to an extractor, which would
 * take many times longer than all other features. Here minutiae are approximated by the
 * singularities of the ridge phase, measured with a Gabor filter on a coarse lattice.
 */
final class MinutiaeQualityFeatures {
  /** The lattice spacing, in pixels of the half-resolution image. */
  private static final int LATTICE_SPACING = 3;

  private static final int KERNEL_RADIUS = 4;
  private static final int KERNEL_SIZE = 2 * KERNEL_RADIUS + 1;
  private static final int DIRECTION_COUNT = 24;

  /** The ridge frequency, in radians per pixel of the half-resolution image. */
  private static final double ANGULAR_FREQUENCY = 2 * Math.PI / 4.2;

  private static final double KERNEL_SIGMA = 2.8;

  /**
   * A minutia requires this fraction of the print's ridge amplitude, and a minimum orientation
   * coherence.
   */
  private static final double MIN_AMPLITUDE_RATIO = 0.3;

  private static final double MIN_COHERENCE = 0.1;
  private static final float[][] KERNELS = createKernels();
  private static final float[][] CARRIERS = createCarriers();

  /** Half the side length of the square around the centre of mass in which minutiae are counted. */
  private static final int CENTRAL_HALF_SIZE = 100;

  private record Position(int x, int y) {}

  private final int columnCount;
  private final int rowCount;
  private final int[] directionIndices;
  private final float[] realResponses;
  private final float[] imaginaryResponses;
  private final FloatGrid smoothedAmplitude;
  private final FloatGrid coherence;

  private MinutiaeQualityFeatures(CroppedImage image) {
    FloatGrid downsampled = downsampleByTwo(image);
    columnCount = Math.max(0, downsampled.width - KERNEL_SIZE + LATTICE_SPACING) / LATTICE_SPACING;
    rowCount = Math.max(0, downsampled.height - KERNEL_SIZE + LATTICE_SPACING) / LATTICE_SPACING;
    directionIndices = new int[columnCount * rowCount];
    realResponses = new float[columnCount * rowCount];
    imaginaryResponses = new float[columnCount * rowCount];
    coherence = new FloatGrid(columnCount, rowCount);
    estimateOrientations(downsampled);
    smoothedAmplitude = applyGaborFilter(downsampled).blur(1.5);
  }

  /**
   * Returns the number of minutiae near their centre of mass, their total number, the fraction in
   * blocks slightly darker than the image, and the fraction in blocks of high orientation
   * certainty.
   */
  static double[] computeFeatures(CroppedImage image, BlockGrid grid) {
    List<Position> positions = new MinutiaeQualityFeatures(image).detectMinutiae();
    double centroidX = positions.stream().mapToInt(Position::x).average().orElse(0);
    double centroidY = positions.stream().mapToInt(Position::y).average().orElse(0);
    double centralCount = 0;
    double darkCount = 0;
    double highCertaintyCount = 0;
    for (Position position : positions) {
      BlockStatistics block = BlockStatistics.computeAroundCentre(image, position.x, position.y);
      double darkness = (grid.mean - block.mean()) / Math.sqrt(grid.variance);
      centralCount +=
          Math.abs(position.x - centroidX) <= CENTRAL_HALF_SIZE
                  && Math.abs(position.y - centroidY) <= CENTRAL_HALF_SIZE
              ? 1
              : 0;
      darkCount += darkness > 0 && darkness <= 0.5 ? 1 : 0;
      highCertaintyCount += Math.round(100 * block.computeOrientationCertainty()) > 80 ? 1 : 0;
    }
    int count = Math.max(1, positions.size());
    return new double[] {
      centralCount, positions.size(), darkCount / count, highCertaintyCount / count
    };
  }

  private static FloatGrid downsampleByTwo(CroppedImage image) {
    FloatGrid downsampled = new FloatGrid(image.width / 2, image.height / 2);
    for (int y = 0; y < downsampled.height; y++) {
      for (int x = 0; x < downsampled.width; x++) {
        int upperSum = image.getGrey(2 * x, 2 * y) + image.getGrey(2 * x + 1, 2 * y);
        int lowerSum = image.getGrey(2 * x, 2 * y + 1) + image.getGrey(2 * x + 1, 2 * y + 1);
        downsampled.values[y * downsampled.width + x] = upperSum + lowerSum;
      }
    }
    return downsampled;
  }

  /** Estimates the direction of the ridge normal and its coherence at each node. */
  private void estimateOrientations(FloatGrid downsampled) {
    FloatGrid cos = new FloatGrid(columnCount, rowCount);
    FloatGrid sin = new FloatGrid(columnCount, rowCount);
    FloatGrid energy = new FloatGrid(columnCount, rowCount);
    float[] grey = downsampled.values;
    for (int node = 0; node < directionIndices.length; node++) {
      int firstIndex =
          getKernelCornerIndex(downsampled, node) + (KERNEL_RADIUS - 1) * (downsampled.width + 1);
      for (int y = 0; y < LATTICE_SPACING; y++) {
        for (int index = firstIndex + y * downsampled.width, end = index + LATTICE_SPACING;
            index < end;
            index++) {
          float diagonalGradient = grey[index + downsampled.width + 1] - grey[index];
          float antidiagonalGradient = grey[index + 1] - grey[index + downsampled.width];
          cos.values[node] += 2 * diagonalGradient * antidiagonalGradient;
          sin.values[node] +=
              diagonalGradient * diagonalGradient - antidiagonalGradient * antidiagonalGradient;
          energy.values[node] +=
              diagonalGradient * diagonalGradient + antidiagonalGradient * antidiagonalGradient;
        }
      }
    }
    float[] smoothedCos = cos.blur(1.5).values;
    float[] smoothedSin = sin.blur(1.5).values;
    float[] smoothedEnergy = energy.blur(1.5).values;
    for (int node = 0; node < directionIndices.length; node++) {
      long directionIndex =
          Math.round(
              StrictMath.atan2(smoothedSin[node], smoothedCos[node])
                  / (2 * Math.PI)
                  * DIRECTION_COUNT);
      directionIndices[node] = Math.floorMod(directionIndex, DIRECTION_COUNT);
      coherence.values[node] =
          (float)
                  Math.sqrt(
                      smoothedCos[node] * smoothedCos[node] + smoothedSin[node] * smoothedSin[node])
              / (smoothedEnergy[node] + 1);
    }
  }

  /** Stores the complex Gabor response at each node, and returns its amplitude. */
  private FloatGrid applyGaborFilter(FloatGrid downsampled) {
    FloatGrid amplitude = new FloatGrid(columnCount, rowCount);
    for (int node = 0; node < directionIndices.length; node++) {
      float[] kernel = KERNELS[directionIndices[node]];
      int cornerIndex = getKernelCornerIndex(downsampled, node);
      float even = 0;
      float odd = 0;
      for (int y = 0; y < KERNEL_SIZE; y++) {
        for (int x = 0; x < KERNEL_SIZE; x++) {
          float grey = downsampled.values[cornerIndex + y * downsampled.width + x];
          even += grey * kernel[2 * (y * KERNEL_SIZE + x)];
          odd += grey * kernel[2 * (y * KERNEL_SIZE + x) + 1];
        }
      }
      realResponses[node] = even;
      imaginaryResponses[node] = odd;
      amplitude.values[node] = (float) Math.sqrt(even * even + odd * odd);
    }
    return amplitude;
  }

  private int getKernelCornerIndex(FloatGrid downsampled, int node) {
    return (node / columnCount * downsampled.width + node % columnCount) * LATTICE_SPACING;
  }

  private List<Position> detectMinutiae() {
    double sum = 0;
    double sumOfSquares = 0;
    for (float value : smoothedAmplitude.values) {
      sum += value;
      sumOfSquares += value * value;
    }
    // Weighting the mean by amplitude excludes the background.
    double minAmplitude = MIN_AMPLITUDE_RATIO * sumOfSquares / sum;
    List<Position> positions = new ArrayList<>();
    for (int y = 1; y < rowCount - 2; y++) {
      for (int x = 1; x < columnCount - 2; x++) {
        int node = y * columnCount + x;
        if (smoothedAmplitude.values[node] > minAmplitude
            && coherence.values[node] > MIN_COHERENCE
            && hasPhaseSingularity(node)) {
          positions.add(
              new Position(
                  2 * (x * LATTICE_SPACING + KERNEL_RADIUS) + LATTICE_SPACING,
                  2 * (y * LATTICE_SPACING + KERNEL_RADIUS) + LATTICE_SPACING));
        }
      }
    }
    return positions;
  }

  /**
   * Returns whether the phase changes by 2π around the lattice cell to the lower right of {@code
   * node}.
   */
  private boolean hasPhaseSingularity(int node) {
    int[] corners = {node, node + 1, node + columnCount + 1, node + columnCount};
    float[] carrier = CARRIERS[directionIndices[node]];
    float[] x = new float[4];
    float[] y = new float[4];
    for (int i = 0; i < 4; i++) {
      int cornerNode = corners[i];
      // Opposite directions yield complex conjugate responses.
      float odd =
          Math.abs(directionIndices[cornerNode] - directionIndices[node]) > DIRECTION_COUNT / 2
              ? -imaginaryResponses[cornerNode]
              : imaginaryResponses[cornerNode];
      x[i] = realResponses[cornerNode] * carrier[2 * i] - odd * carrier[2 * i + 1];
      y[i] = realResponses[cornerNode] * carrier[2 * i + 1] + odd * carrier[2 * i];
    }
    // After demodulation, the four values enclose the origin if and only if the winding number is
    // not zero.
    boolean enclosesOrigin = false;
    for (int i = 0, j = 3; i < 4; j = i++) {
      enclosesOrigin ^= (y[i] > 0) != (y[j] > 0) && (x[i] * y[j] - x[j] * y[i] > 0) == (y[j] > 0);
    }
    return enclosesOrigin;
  }

  /** Returns, for each direction, the carrier wave at the four corners of a lattice cell. */
  private static float[][] createCarriers() {
    float[][] carriers = new float[DIRECTION_COUNT][8];
    for (int d = 0; d < DIRECTION_COUNT; d++) {
      for (int i = 0; i < 4; i++) {
        double phase =
            computePhase(d, i == 1 || i == 2 ? LATTICE_SPACING : 0, i < 2 ? 0 : LATTICE_SPACING);
        carriers[d][2 * i] = (float) StrictMath.cos(phase);
        carriers[d][2 * i + 1] = (float) StrictMath.sin(phase);
      }
    }
    return carriers;
  }

  /**
   * Returns, for each direction, interleaved even and odd Gabor weights. Both have zero DC
   * response.
   */
  private static float[][] createKernels() {
    float[][] kernels = new float[DIRECTION_COUNT][2 * KERNEL_SIZE * KERNEL_SIZE];
    for (int d = 0; d < DIRECTION_COUNT; d++) {
      double[] window = new double[KERNEL_SIZE * KERNEL_SIZE];
      double windowSum = 0;
      double dcResponse = 0;
      for (int i = 0; i < window.length; i++) {
        int x = i % KERNEL_SIZE - KERNEL_RADIUS;
        int y = i / KERNEL_SIZE - KERNEL_RADIUS;
        window[i] = StrictMath.exp(-(x * x + y * y) / (2 * KERNEL_SIGMA * KERNEL_SIGMA));
        kernels[d][2 * i] = (float) (window[i] * StrictMath.cos(computePhase(d, x, y)));
        kernels[d][2 * i + 1] = (float) (window[i] * StrictMath.sin(computePhase(d, x, y)));
        windowSum += window[i];
        dcResponse += kernels[d][2 * i];
      }
      for (int i = 0; i < window.length; i++) {
        kernels[d][2 * i] -= (float) (window[i] * dcResponse / windowSum);
      }
    }
    return kernels;
  }

  private static double computePhase(int directionIndex, int x, int y) {
    double angle = Math.PI * directionIndex / DIRECTION_COUNT;
    return ANGULAR_FREQUENCY * (x * StrictMath.cos(angle) + y * StrictMath.sin(angle));
  }
}
