package org.synfp.core.analysis;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/** Finds the dominant plane wave in square windows of an image. Not thread-safe. */
final class WindowSpectrum {
  /** The side of a window in pixels, a power of two. */
  static final int SIZE = 32;

  /** Below this frequency, in cycles per window, a peak is shading or the edge of the print. */
  private static final double MIN_FREQUENCY = 2.5;

  /** The minimum fraction of a window's power that its peak must hold. Noise gives 0.05. */
  private static final double MIN_PURITY = 0.25;

  /** In grey levels. A smaller amplitude is quantisation error. */
  private static final double MIN_AMPLITUDE = 0.5;

  private static final float[] COSINES = new float[SIZE];
  private static final float[] SINES = new float[SIZE];
  private static final float[] HANN = new float[SIZE];

  static {
    for (int i = 0; i < SIZE; i++) {
      COSINES[i] = (float) StrictMath.cos(2 * Math.PI * i / SIZE);
      SINES[i] = (float) StrictMath.sin(2 * Math.PI * i / SIZE);
      HANN[i] = (1 - COSINES[i]) / 2;
    }
  }

  /**
   * A spectral peak.
   *
   * @param period the wavelength in pixels
   * @param angle the direction of the wave vector in radians
   * @param purity the fraction of the window's power that is in the peak
   * @param amplitude in grey levels
   */
  record Peak(double period, double angle, double purity, double amplitude) {}

  private final float[][] real = new float[SIZE][SIZE];
  private final float[][] imaginary = new float[SIZE][SIZE];

  /** Returns the peaks of the windows of {@code image} that show ridges, by their centres. */
  static Map<Point, Peak> findPeaks(FloatGrid image, int stride) {
    WindowSpectrum spectrum = new WindowSpectrum();
    Map<Point, Peak> peaks = new LinkedHashMap<>();
    for (int top = 0; top + SIZE <= image.height; top += stride) {
      for (int left = 0; left + SIZE <= image.width; left += stride) {
        Point centre = new Point(left + SIZE / 2.0, top + SIZE / 2.0);
        spectrum.findPeak(image, left, top).ifPresent(peak -> peaks.put(centre, peak));
      }
    }
    return peaks;
  }

  /** Returns the peak of the window at {@code left}, {@code top}, unless it shows no ridges. */
  private Optional<Peak> findPeak(FloatGrid image, int left, int top) {
    if (loadWindow(image, left, top) < MIN_AMPLITUDE * MIN_AMPLITUDE / 2) {
      return Optional.empty();
    }
    transformColumns();
    transpose(real);
    transpose(imaginary);
    transformColumns();
    double totalPower = 0;
    double maxPower = 0;
    int peakU = 0;
    int peakV = 0;
    for (int u = 0; u <= SIZE / 2; u++) {
      for (int v = -SIZE / 2; v < SIZE / 2; v++) {
        double power = getPower(u, v);
        totalPower += u % (SIZE / 2) == 0 ? power : 2 * power;
        if (power > maxPower) {
          maxPower = power;
          peakU = u;
          peakV = v;
        }
      }
    }
    return measurePeak(peakU, peakV, totalPower);
  }

  /** Interpolates the peak as the centroid of the 3x3 bins around the strongest. */
  private Optional<Peak> measurePeak(int peakU, int peakV, double totalPower) {
    double power = 0;
    double sumU = 0;
    double sumV = 0;
    for (int u = peakU - 1; u <= peakU + 1; u++) {
      for (int v = peakV - 1; v <= peakV + 1; v++) {
        power += getPower(u, v);
        sumU += u * getPower(u, v);
        sumV += v * getPower(u, v);
      }
    }
    double frequency = Math.sqrt(sumU * sumU + sumV * sumV) / power;
    double purity = Math.min(1, 2 * power / totalPower);
    // Parseval's theorem, with the Hann window's mean square of 3/8 on each axis.
    double amplitude = 2 * Math.sqrt(power) / (SIZE * SIZE * 3 / 8.0);
    return frequency >= MIN_FREQUENCY && purity >= MIN_PURITY && amplitude >= MIN_AMPLITUDE
        ? Optional.of(new Peak(SIZE / frequency, StrictMath.atan2(sumV, sumU), purity, amplitude))
        : Optional.empty();
  }

  private double getPower(int u, int v) {
    float re = real[u & (SIZE - 1)][v & (SIZE - 1)];
    float im = imaginary[u & (SIZE - 1)][v & (SIZE - 1)];
    return re * re + im * im;
  }

  /** Loads the window, tapered and with zero mean, and returns its variance. */
  private double loadWindow(FloatGrid image, int left, int top) {
    float mean = 0;
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x++) {
        real[y][x] = image.at(left + x, top + y);
        mean += real[y][x] * HANN[x] * HANN[y] * (4f / (SIZE * SIZE));
      }
    }
    double sumOfSquares = 0;
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x++) {
        real[y][x] = (real[y][x] - mean) * HANN[x] * HANN[y];
        imaginary[y][x] = 0;
        sumOfSquares += real[y][x] * real[y][x];
      }
    }
    return sumOfSquares / (SIZE * SIZE * 9 / 64.0);
  }

  /** Applies a radix-2 FFT to all columns at once. */
  private void transformColumns() {
    for (int row = 0; row < SIZE; row++) {
      int reversed = Integer.reverse(row) >>> Integer.numberOfLeadingZeros(SIZE - 1);
      if (reversed > row) {
        Collections.swap(Arrays.asList(real), row, reversed);
        Collections.swap(Arrays.asList(imaginary), row, reversed);
      }
    }
    for (int half = 1; half < SIZE; half *= 2) {
      for (int row = 0; row < SIZE; row++) {
        if ((row & half) == 0) {
          applyButterfly(row, row + half, row % half * SIZE / (2 * half));
        }
      }
    }
  }

  private void applyButterfly(int evenRow, int oddRow, int twiddleIndex) {
    float cos = COSINES[twiddleIndex];
    float sin = SINES[twiddleIndex];
    float[] evenReal = real[evenRow];
    float[] evenImaginary = imaginary[evenRow];
    float[] oddReal = real[oddRow];
    float[] oddImaginary = imaginary[oddRow];
    for (int x = 0; x < SIZE; x++) {
      float re = cos * oddReal[x] + sin * oddImaginary[x];
      float im = cos * oddImaginary[x] - sin * oddReal[x];
      oddReal[x] = evenReal[x] - re;
      oddImaginary[x] = evenImaginary[x] - im;
      evenReal[x] += re;
      evenImaginary[x] += im;
    }
  }

  private static void transpose(float[][] matrix) {
    for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < y; x++) {
        float value = matrix[y][x];
        matrix[y][x] = matrix[x][y];
        matrix[x][y] = value;
      }
    }
  }
}
