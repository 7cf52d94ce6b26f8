package org.synfp.core.anatomy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.analysis.RidgeAnalysis;

/**
 * The orientation field measured in one real print, with its singular points sorted from the top
 * down.
 */
record ObservedOrientationField(List<Sample> samples, List<Point> cores, List<Point> deltas) {
  private static final int STEP = 12;

  /** A core and a delta closer than this many pixels are an artefact of the print. */
  private static final double MIN_CORE_DELTA_DISTANCE = 22;

  record Sample(double x, double y, double orientation, double weight) {}

  static ObservedOrientationField of(GreyImage image) {
    RidgeAnalysis ridges = RidgeAnalysis.of(image);
    float[] mask = ridges.computeMask().toArray();
    float[] orientation = ridges.computeOrientation().toArray();
    float[] coherence = ridges.computeCoherence().toArray();
    List<Sample> samples = new ArrayList<>();
    for (int y = STEP; y < image.height() - STEP; y += STEP) {
      for (int x = STEP; x < image.width() - STEP; x += STEP) {
        int i = y * image.width() + x;
        if (mask[i] * mask[i - STEP] * mask[i + STEP] > 0) {
          samples.add(new Sample(x, y, orientation[i], coherence[i]));
        }
      }
    }
    List<Point> cores = ridges.detectCores();
    List<Point> deltas = ridges.detectDeltas();
    return new ObservedOrientationField(
        samples, filterDistantPoints(cores, deltas), filterDistantPoints(deltas, cores));
  }

  ObservedOrientationField mirrorHorizontally() {
    return new ObservedOrientationField(
        samples.stream().map(s -> new Sample(-s.x, s.y, -s.orientation, s.weight)).toList(),
        cores.stream().map(p -> new Point(-p.x(), p.y())).toList(),
        deltas.stream().map(p -> new Point(-p.x(), p.y())).toList());
  }

  /** Returns the centroid of the cores; for an arch, the centroid of the samples. */
  Point computeCentre() {
    List<Point> points =
        cores.isEmpty() ? samples.stream().map(s -> new Point(s.x, s.y)).toList() : cores;
    return new Point(
        points.stream().mapToDouble(Point::x).average().orElseThrow(),
        points.stream().mapToDouble(Point::y).average().orElseThrow());
  }

  private static List<Point> filterDistantPoints(List<Point> points, List<Point> others) {
    return points.stream()
        .filter(
            p ->
                others.stream()
                    .allMatch(
                        o -> Math.hypot(p.x() - o.x(), p.y() - o.y()) > MIN_CORE_DELTA_DISTANCE))
        .sorted(Comparator.comparingDouble(Point::y))
        .toList();
  }
}
