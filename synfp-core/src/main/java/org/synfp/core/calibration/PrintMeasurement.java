package org.synfp.core.calibration;

import static java.util.Comparator.comparingDouble;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.math.FloatGrid;

/**
 * The measurements of one real or synthetic print, computed from its pixels alone.
 *
 * @param area the foreground area, in pixels
 * @param centroid the foreground centroid, in pixels from the top left
 * @param radii the radii of the axis-aligned ellipse with the foreground's second moments
 * @param meanGrey the mean grey value of the foreground
 * @param core the topmost core, if one is detected
 */
record PrintMeasurement(
    int area,
    Point centroid,
    Point radii,
    Optional<Point> core,
    double period,
    double meanGrey,
    PrintTexture texture,
    Template template) {

  /** About 20 square millimetres; a smaller foreground is not treated as a print. */
  private static final int MIN_AREA_PIXELS = 8000;

  /** Measures the print in {@code image}; empty if its area is below {@code MIN_AREA_PIXELS}. */
  static Optional<PrintMeasurement> of(GreyImage image, Extractor extractor) {
    RidgeAnalysis ridges = RidgeAnalysis.of(image);
    int stride = image.width();
    FloatGrid foreground = FloatGrid.of(ridges.computeMask());
    float[] maskValues = foreground.values;
    BitSet mask = new BitSet(maskValues.length);
    for (int i = 0; i < maskValues.length; i++) {
      mask.set(i, maskValues[i] > 0);
    }
    if (mask.cardinality() < MIN_AREA_PIXELS) {
      return Optional.empty();
    }
    double x = mask.stream().map(i -> i % stride).average().orElseThrow();
    double y = mask.stream().map(i -> i / stride).average().orElseThrow();
    double xx = mask.stream().map(i -> i % stride).mapToDouble(v -> (v - x) * (v - x)).sum();
    double yy = mask.stream().map(i -> i / stride).mapToDouble(v -> (v - y) * (v - y)).sum();
    FloatGrid grey = FloatGrid.of(image);
    int area = mask.cardinality();
    return Optional.of(
        new PrintMeasurement(
            area,
            new Point(x, y),
            new Point(2 * Math.sqrt(xx / area), 2 * Math.sqrt(yy / area)),
            ridges.detectCores().stream().min(comparingDouble(Point::y)),
            ridges.computeMeanPeriod(),
            mask.stream().mapToDouble(i -> grey.values[i]).sum() / area,
            PrintTexture.of(grey, ridges.computeOrientation(), foreground),
            extractor.extract(image)));
  }

  List<Minutia> minutiae() {
    return template.minutiae();
  }
}
