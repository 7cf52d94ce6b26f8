package org.synfp.encoding.codec;

import java.util.ArrayList;
import java.util.List;

/** WSQ's wavelet packet transform, done in place on an image of floats. */
final class WsqWaveletTransform {
  /** The taps of the symmetric 9/7 analysis filters, from the centre outwards. */
  static final float[] LOW_PASS = {
    0.8526987f, 0.37740284f, -0.1106244f, -0.023849465f, 0.037828457f
  };

  static final float[] HIGH_PASS = {0.7884856f, -0.41809228f, -0.040689416f, 0.06453888f};

  private static final int MARGIN = LOW_PASS.length - 1;

  /**
   * A rectangle of coefficients. Decimation mirrors the spectrum of a high band, so where a subband
   * is mirrored its own high half is stored first, and frequency always rises across the plane.
   */
  record Subband(int x, int y, int width, int height, boolean mirroredX, boolean mirroredY) {}

  private final float[] coefficients;
  private final int stride;
  private final float[] lineBuffer;

  private WsqWaveletTransform(float[] coefficients, int width, int height) {
    this.coefficients = coefficients;
    stride = width;
    lineBuffer = new float[Math.max(width, height) + 2 * MARGIN];
  }

  /** Returns subbands 0 to 59 in the specification's order; the last four are never coded. */
  static List<Subband> decompose(float[] coefficients, int width, int height) {
    WsqWaveletTransform transform = new WsqWaveletTransform(coefficients, width, height);
    List<Subband> halves =
        transform.splitSubband(new Subband(0, 0, width, height, false, false), 1);
    List<Subband> quarters = transform.splitSubband(halves.get(0), 1);
    List<Subband> lowest = transform.splitSubband(quarters.get(0), 2);

    List<Subband> subbands = new ArrayList<>(transform.splitSubband(lowest.get(0), 1));
    subbands.addAll(lowest.subList(1, lowest.size()));
    subbands.addAll(transform.splitSubband(quarters.get(1), 2));
    subbands.addAll(transform.splitSubband(quarters.get(2), 2));
    subbands.add(quarters.get(3));
    subbands.addAll(transform.splitSubband(halves.get(1), 1));
    subbands.addAll(transform.splitSubband(halves.get(2), 1));
    return subbands;
  }

  private List<Subband> splitSubband(Subband band, int levelCount) {
    if (levelCount == 0) {
      return List.of(band);
    }
    int originIndex = band.y() * stride + band.x();
    for (int row = 0; row < band.height(); row++) {
      filterLine(originIndex + row * stride, 1, band.width(), band.mirroredX());
    }
    for (int column = 0; column < band.width(); column++) {
      filterLine(originIndex + column, stride, band.height(), band.mirroredY());
    }
    int leftWidth = getFirstHalfLength(band.width(), band.mirroredX());
    int topHeight = getFirstHalfLength(band.height(), band.mirroredY());
    List<Subband> parts = new ArrayList<>();
    for (int quadrant = 0; quadrant < 4; quadrant++) {
      boolean isRight = quadrant % 2 == 1;
      boolean isLower = quadrant >= 2;
      Subband part =
          new Subband(
              band.x() + (isRight ? leftWidth : 0),
              band.y() + (isLower ? topHeight : 0),
              isRight ? band.width() - leftWidth : leftWidth,
              isLower ? band.height() - topHeight : topHeight,
              isRight,
              isLower);
      parts.addAll(splitSubband(part, levelCount - 1));
    }
    return parts;
  }

  /**
   * Returns the length of the half that is stored first. If {@code length} is odd, the low half has
   * the extra sample.
   */
  private static int getFirstHalfLength(int length, boolean mirrored) {
    return mirrored ? length / 2 : (length + 1) / 2;
  }

  /**
   * Filters one row or column, reflected at its ends. Even samples yield the low half, and odd
   * samples the high half.
   */
  private void filterLine(int start, int step, int length, boolean mirrored) {
    for (int i = 0; i < length; i++) {
      lineBuffer[MARGIN + i] = coefficients[start + i * step];
    }
    for (int i = 1; i <= MARGIN; i++) {
      lineBuffer[MARGIN - i] = lineBuffer[MARGIN + i];
      lineBuffer[MARGIN + length - 1 + i] = lineBuffer[MARGIN + length - 1 - i];
    }
    int secondHalfStart = start + getFirstHalfLength(length, mirrored) * step;
    convolve(LOW_PASS, 0, length, mirrored ? secondHalfStart : start, step);
    convolve(HIGH_PASS, 1, length, mirrored ? start : secondHalfStart, step);
  }

  private void convolve(float[] taps, int phase, int length, int targetIndex, int step) {
    for (int centreIndex = MARGIN + phase;
        centreIndex < MARGIN + length;
        centreIndex += 2, targetIndex += step) {
      float sum = taps[0] * lineBuffer[centreIndex];
      for (int tap = 1; tap < taps.length; tap++) {
        sum += taps[tap] * (lineBuffer[centreIndex - tap] + lineBuffer[centreIndex + tap]);
      }
      coefficients[targetIndex] = sum;
    }
  }
}
