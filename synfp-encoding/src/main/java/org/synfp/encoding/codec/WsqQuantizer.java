package org.synfp.encoding.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.encoding.codec.WsqWaveletTransform.Subband;

/**
 * Allocates a bit rate among WSQ's subbands by their variances, as the FBI's encoder number two
 * does.
 */
final class WsqQuantizer {
  /** The width of the bin around zero, relative to the other bins. */
  static final double ZERO_BIN_RATIO = 1.2;

  private static final int LOWEST_SUBBAND_COUNT = 4;
  private static final int FIRST_WEIGHTED_SUBBAND = 52;
  private static final double[] WEIGHTS = {1.32, 1.08, 1.42, 1.08, 1.32, 1.42, 1.08, 1.08};
  private static final double MIN_VARIANCE = 1.01;
  private static final double MIN_CENTRAL_VARIANCE = 20_000;

  /** The number of standard deviations that the bins cover on each side of zero. */
  private static final double LOADING_FACTOR = 2.5;

  /**
   * Decoders store a bin index in a signed short, and a bin width's mantissa in an unsigned one.
   */
  private static final double MAX_BIN_INDEX = 32_000;

  private static final double MAX_BIN_WIDTH = 50_000;

  private final float[] coefficients;
  private final int stride;
  private final List<Subband> subbands;
  private final double[] binWidths;

  WsqQuantizer(float[] coefficients, int stride, List<Subband> subbands, double bitRate) {
    this.coefficients = coefficients;
    this.stride = stride;
    this.subbands = subbands;
    binWidths = computeBinWidths(computeVariances(), bitRate);
  }

  /** Returns the bin width of {@code subband}, or 0 if it is not coded. */
  double getBinWidth(int subband) {
    return subband < binWidths.length ? binWidths[subband] : 0;
  }

  /**
   * Returns the bin indices of subbands {@code from} (inclusive) to {@code to} (exclusive), each in
   * row-major order.
   */
  int[] quantizeSubbands(int from, int to) {
    int[] codedSubbands = IntStream.range(from, to).filter(k -> binWidths[k] > 0).toArray();
    int[] indices = new int[Arrays.stream(codedSubbands).map(k -> getArea(subbands.get(k))).sum()];
    int nextIndex = 0;
    for (int k : codedSubbands) {
      float inverseBinWidth = (float) (1 / binWidths[k]);
      for (float value : copyCoefficients(subbands.get(k))) {
        int index = (int) (Math.abs(value) * inverseBinWidth + (float) (1 - ZERO_BIN_RATIO / 2));
        indices[nextIndex++] = value < 0 ? -index : index;
      }
    }
    return indices;
  }

  /**
   * Returns the variance of each subband's central region, or of each entire subband if the centre
   * of the image is almost blank.
   */
  private double[] computeVariances() {
    double[] centralVariances =
        subbands.stream()
            .map(WsqQuantizer::getCentralRegion)
            .mapToDouble(this::computeVariance)
            .toArray();
    return Arrays.stream(centralVariances, 0, LOWEST_SUBBAND_COUNT).sum() >= MIN_CENTRAL_VARIANCE
        ? centralVariances
        : subbands.stream().mapToDouble(this::computeVariance).toArray();
  }

  private double[] computeBinWidths(double[] variances, double bitRate) {
    double[] relativeWidths = new double[variances.length];
    List<Integer> activeSubbands = new ArrayList<>();
    for (int k = 0; k < relativeWidths.length; k++) {
      if (variances[k] >= MIN_VARIANCE) {
        double weight = k < FIRST_WEIGHTED_SUBBAND ? 1 : WEIGHTS[k - FIRST_WEIGHTED_SUBBAND];
        relativeWidths[k] =
            k < LOWEST_SUBBAND_COUNT ? 1 : 10 / (weight * StrictMath.log(variances[k]));
        activeSubbands.add(k);
      }
    }
    double scale = computeBinScale(relativeWidths, variances, activeSubbands, bitRate);
    double[] result = new double[relativeWidths.length];
    for (int k = 0; k < result.length; k++) {
      if (relativeWidths[k] > 0) {
        double minBinWidth = computeMaxMagnitude(subbands.get(k)) / MAX_BIN_INDEX;
        result[k] = Math.min(MAX_BIN_WIDTH, Math.max(minBinWidth, relativeWidths[k] * scale));
      }
    }
    return result;
  }

  /**
   * Returns the common scale of all bin widths that yields {@code bitRate}. A subband that fits
   * within one bin uses no bits.
   */
  private static double computeBinScale(
      double[] relativeWidths, double[] variances, List<Integer> activeSubbands, double bitRate) {
    double[] spans = new double[relativeWidths.length];
    Arrays.setAll(spans, k -> 2 * LOADING_FACTOR * Math.sqrt(variances[k]) / relativeWidths[k]);
    double scale = 1;
    while (!activeSubbands.isEmpty()) {
      double totalAreaFraction = 0;
      double nats = -bitRate * StrictMath.log(2);
      for (int k : activeSubbands) {
        totalAreaFraction += getAreaFraction(k);
        nats += getAreaFraction(k) * StrictMath.log(spans[k]);
      }
      double candidateScale = StrictMath.exp(nats / totalAreaFraction);
      scale = candidateScale;
      if (!activeSubbands.removeIf(k -> spans[k] <= candidateScale)) {
        break;
      }
    }
    return scale;
  }

  /** Returns the fraction of the image's area that {@code subband} occupies. */
  private static double getAreaFraction(int subband) {
    return subband < LOWEST_SUBBAND_COUNT ? 1.0 / 1024 : subband < 51 ? 1.0 / 256 : 1.0 / 16;
  }

  private static Subband getCentralRegion(Subband band) {
    return new Subband(
        band.x() + band.width() / 8,
        band.y() + 9 * band.height() / 32,
        3 * band.width() / 4,
        7 * band.height() / 16,
        band.mirroredX(),
        band.mirroredY());
  }

  private double computeVariance(Subband band) {
    double sum = 0;
    double sumOfSquares = 0;
    for (float value : copyCoefficients(band)) {
      sum += value;
      sumOfSquares += (double) value * value;
    }
    return getArea(band) < 2 ? 0 : (sumOfSquares - sum * sum / getArea(band)) / (getArea(band) - 1);
  }

  private float computeMaxMagnitude(Subband band) {
    float maxMagnitude = 0;
    for (float value : copyCoefficients(band)) {
      maxMagnitude = Math.max(maxMagnitude, Math.abs(value));
    }
    return maxMagnitude;
  }

  private float[] copyCoefficients(Subband band) {
    float[] values = new float[getArea(band)];
    for (int row = 0; row < band.height(); row++) {
      int rowOffset = (band.y() + row) * stride + band.x();
      System.arraycopy(coefficients, rowOffset, values, row * band.width(), band.width());
    }
    return values;
  }

  private static int getArea(Subband band) {
    return band.width() * band.height();
  }
}
