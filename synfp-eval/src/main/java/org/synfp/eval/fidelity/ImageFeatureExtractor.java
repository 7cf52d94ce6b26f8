package org.synfp.eval.fidelity;

import com.google.common.math.StatsAccumulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.Quantiles;

/** Extracts the features of one 500 ppi print. A feature that cannot be measured is omitted. */
public final class ImageFeatureExtractor {
  private static final double MM_PER_PIXEL = 25.4 / GreyImage.STANDARD_PPI;

  /** The blur sigma, in pixels, that removes ridges and preserves shading. */
  private static final double SHADING_BLUR_SIGMA = 6;

  /** The distance in pixels over which orientation change is measured: about one ridge period. */
  private static final int CURVATURE_STEP_PIXELS = 8;

  private static final int MIN_PIXEL_COUNT = 500;

  private final Map<Feature, Double> values = new EnumMap<>(Feature.class);
  private final int width;
  private final RidgeAnalysis ridges;
  private final FloatGrid grey;
  private final FloatGrid shading;
  private final FloatGrid highFrequency;

  private ImageFeatureExtractor(GreyImage image) {
    width = image.width();
    ridges = RidgeAnalysis.of(image);
    grey = FloatGrid.of(image);
    shading = grey.blur(SHADING_BLUR_SIGMA);
    highFrequency = grey.zip(grey.blur(0.8), (original, blurred) -> original - blurred);
  }

  public static Map<Feature, Double> of(GreyImage image, Template minutiae) {
    ImageFeatureExtractor extractor = new ImageFeatureExtractor(image);
    float[] mask = extractor.ridges.computeMask().toArray();
    float[] blurredMask =
        FloatGrid.of(extractor.width, image.height(), (x, y) -> mask[y * extractor.width + x])
            .blur(SHADING_BLUR_SIGMA)
            .values;
    extractor.measureForeground(IntStream.range(0, mask.length).filter(i -> mask[i] > 0).toArray());
    int[] interiorIndices =
        IntStream.range(0, mask.length).filter(i -> blurredMask[i] > 0.98).toArray();
    if (interiorIndices.length >= MIN_PIXEL_COUNT) {
      extractor.measureIntensity(interiorIndices);
      extractor.measureOrientationField(interiorIndices, mask);
    }
    int[] backgroundIndices =
        IntStream.range(0, mask.length).filter(i -> blurredMask[i] < 0.001).toArray();
    if (backgroundIndices.length >= MIN_PIXEL_COUNT) {
      extractor.measureBackground(backgroundIndices);
    }
    extractor.measureMinutiae(minutiae.minutiae());
    return extractor.values;
  }

  private void measureForeground(int[] foregroundIndices) {
    values.put(Feature.AREA, foregroundIndices.length * MM_PER_PIXEL * MM_PER_PIXEL);
    if (foregroundIndices.length > 0) {
      double x = IntStream.of(foregroundIndices).map(i -> i % width).average().orElseThrow();
      double y = IntStream.of(foregroundIndices).map(i -> i / width).average().orElseThrow();
      values.put(Feature.OFFSET, MM_PER_PIXEL * Math.hypot(x - width / 2.0, y - grey.height / 2.0));
    }
  }

  private void measureIntensity(int[] interiorIndices) {
    FloatGrid detail = grey.zip(shading, (original, blurred) -> original - blurred);
    double meanGreyLevel = computeMean(shading, interiorIndices, value -> value);
    double contrast = Math.sqrt(computeMean(detail, interiorIndices, value -> value * value));
    values.put(Feature.GREY, meanGreyLevel);
    values.put(
        Feature.SHADING,
        Math.sqrt(
            computeMean(shading, interiorIndices, v -> (v - meanGreyLevel) * (v - meanGreyLevel))));
    values.put(Feature.CONTRAST, contrast);
    values.put(
        Feature.RIDGE_SHARE, computeMean(detail, interiorIndices, value -> value < 0 ? 1 : 0));
    values.put(
        Feature.GRAIN,
        Math.sqrt(computeMean(highFrequency, interiorIndices, value -> value * value)) / contrast);
  }

  private void measureOrientationField(int[] interiorIndices, float[] mask) {
    float[] coherence = ridges.computeCoherence().toArray();
    float[] angle = ridges.computeOrientation().toArray();
    StatsAccumulator coherenceStatistics = new StatsAccumulator();
    StatsAccumulator curvatureStatistics = new StatsAccumulator();
    for (int i : interiorIndices) {
      coherenceStatistics.add(coherence[i]);
      int rightIndex = i + CURVATURE_STEP_PIXELS;
      int belowIndex = i + CURVATURE_STEP_PIXELS * width;
      if (i % width + CURVATURE_STEP_PIXELS < width && belowIndex < mask.length) {
        double angleDifferenceX = Math.IEEEremainder(angle[rightIndex] - angle[i], Math.PI);
        double angleDifferenceY = Math.IEEEremainder(angle[belowIndex] - angle[i], Math.PI);
        curvatureStatistics.add(
            Math.sqrt(angleDifferenceX * angleDifferenceX + angleDifferenceY * angleDifferenceY));
      }
    }
    values.put(Feature.PERIOD, ridges.computeMeanPeriod());
    values.put(Feature.COHERENCE, coherenceStatistics.mean());
    if (curvatureStatistics.count() > 0) {
      values.put(
          Feature.TURNING,
          Math.toDegrees(curvatureStatistics.mean()) / (CURVATURE_STEP_PIXELS * MM_PER_PIXEL));
    }
  }

  private void measureBackground(int[] backgroundIndices) {
    DoubleStream levels = IntStream.of(backgroundIndices).mapToDouble(i -> grey.values[i]);
    DoubleStream noiseMagnitudes =
        IntStream.of(backgroundIndices).mapToDouble(i -> Math.abs(highFrequency.values[i]));
    values.put(Feature.BACKGROUND, Quantiles.computeMedian(levels));
    values.put(Feature.BACKGROUND_NOISE, Quantiles.computeQuantile(noiseMagnitudes, 0.75));
  }

  private void measureMinutiae(List<Minutia> minutiae) {
    values.put(Feature.MINUTIAE, (double) minutiae.size());
    if (minutiae.size() >= 2) {
      values.put(
          Feature.BIFURCATIONS,
          minutiae.stream().filter(m -> m.type() == Minutia.Type.BIFURCATION).count()
              / (double) minutiae.size());
      values.put(
          Feature.OPPOSED,
          IntStream.range(0, minutiae.size()).filter(i -> isOpposedToNearest(minutiae, i)).count()
              / (double) minutiae.size());
    }
  }

  private static boolean isOpposedToNearest(List<Minutia> minutiae, int index) {
    List<Minutia> others = new ArrayList<>(minutiae);
    Minutia minutia = others.remove(index);
    Minutia nearest =
        others.stream()
            .min(
                Comparator.comparingDouble(
                    m -> Math.hypot(m.x() - minutia.x(), m.y() - minutia.y())))
            .orElseThrow();
    return Math.cos(nearest.direction() - minutia.direction()) < 0;
  }

  private static double computeMean(
      FloatGrid grid, int[] pixelIndices, DoubleUnaryOperator function) {
    double sum = 0;
    for (int i : pixelIndices) {
      sum += function.applyAsDouble(grid.values[i]);
    }
    return sum / pixelIndices.length;
  }
}
