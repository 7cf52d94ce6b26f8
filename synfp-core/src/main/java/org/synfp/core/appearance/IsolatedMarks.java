package org.synfp.core.appearance;

import static java.util.Comparator.comparingDouble;

import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.synfp.core.math.FloatGrid;

/**
 * Extracts a sensor's specks and scratches from a map's fine detail. The result has at most {@value
 * #MAX_MARK_COUNT} marks. Each lies within {@value #MARK_RADIUS} pixels of its peak and has no
 * other local extremum, so it cannot hold two ridges.
 */
final class IsolatedMarks {
  private static final int MAX_MARK_COUNT = 6;
  private static final int MARK_RADIUS = 24;

  /** The outer radius, in pixels, of the ring around a mark in which the detail must be weak. */
  private static final int RING_RADIUS = 40;

  /** The minimum ratio of a mark's peak to the strongest detail in its ring. */
  private static final double MIN_PEAK_RATIO = 2;

  /** The minimum magnitude of a mark's peak, in grey levels. */
  private static final double MIN_PEAK = 16;

  private record Sample(int x, int y, float magnitude) {
    int measureDistance(int otherX, int otherY) {
      return Math.max(Math.abs(otherX - x), Math.abs(otherY - y));
    }
  }

  private final FloatGrid detail;
  private final FloatGrid marks;
  private final int markRadius;
  private final int ringRadius;

  private IsolatedMarks(FloatGrid detail, int pixelsPerSample) {
    this.detail = detail;
    marks = new FloatGrid(detail.width, detail.height);
    markRadius = MARK_RADIUS / pixelsPerSample;
    ringRadius = RING_RADIUS / pixelsPerSample;
  }

  /** Returns the strongest isolated marks of {@code detail}, and 0 elsewhere. */
  static FloatGrid extractMarks(FloatGrid detail, int pixelsPerSample) {
    return new IsolatedMarks(detail, pixelsPerSample).extractMarks();
  }

  private FloatGrid extractMarks() {
    BitSet examined = new BitSet();
    int markCount = 0;
    for (Sample peak : findPeaks()) {
      if (markCount < MAX_MARK_COUNT && !examined.get(peak.y * detail.width + peak.x)) {
        float ringMaximum = examineNeighbourhood(peak, examined);
        if (peak.magnitude >= MIN_PEAK_RATIO * ringMaximum) {
          reconstructMark(peak, ringMaximum);
          markCount++;
        }
      }
    }
    return marks;
  }

  /** Returns the local maxima of the magnitude, strongest first. */
  private List<Sample> findPeaks() {
    float[] maxima = Morphology.dilate(detail.map(Math::abs), markRadius).values;
    return IntStream.range(0, maxima.length)
        .filter(i -> maxima[i] >= MIN_PEAK && Math.abs(detail.values[i]) == maxima[i])
        .mapToObj(i -> new Sample(i % detail.width, i / detail.width, maxima[i]))
        .sorted(comparingDouble(peak -> -peak.magnitude))
        .toList();
  }

  /** Adds the neighbourhood to {@code examined}, and returns the maximum magnitude in its ring. */
  private float examineNeighbourhood(Sample peak, BitSet examined) {
    float maximum = 0;
    int right = Math.min(detail.width - 1, peak.x + ringRadius);
    int bottom = Math.min(detail.height - 1, peak.y + ringRadius);
    for (int y = Math.max(0, peak.y - ringRadius); y <= bottom; y++) {
      for (int x = Math.max(0, peak.x - ringRadius); x <= right; x++) {
        examined.set(y * detail.width + x);
        if (peak.measureDistance(x, y) > markRadius) {
          maximum = Math.max(maximum, Math.abs(detail.at(x, y)));
        }
      }
    }
    return maximum;
  }

  /**
   * Morphological reconstruction from {@code peak} down to {@code threshold}: no sample is stronger
   * than the neighbour from which it was reached.
   */
  private void reconstructMark(Sample peak, float threshold) {
    float sign = Math.signum(detail.at(peak.x, peak.y));
    float gain = sign * peak.magnitude / (peak.magnitude - threshold);
    PriorityQueue<Sample> queue = new PriorityQueue<>(comparingDouble(next -> -next.magnitude));
    queue.add(peak);
    while (!queue.isEmpty()) {
      Sample sample = queue.remove();
      int index = sample.y * detail.width + sample.x;
      if (sample.magnitude > threshold && marks.values[index] == 0) {
        marks.values[index] = gain * (sample.magnitude - threshold);
        for (int neighbour = 0; neighbour < 9; neighbour++) {
          int x = (int) FloatGrid.clamp(sample.x + neighbour % 3 - 1, 0, detail.width - 1);
          int y = (int) FloatGrid.clamp(sample.y + neighbour / 3 - 1, 0, detail.height - 1);
          if (peak.measureDistance(x, y) <= markRadius) {
            queue.add(new Sample(x, y, Math.min(sample.magnitude, sign * detail.at(x, y))));
          }
        }
      }
    }
  }
}
