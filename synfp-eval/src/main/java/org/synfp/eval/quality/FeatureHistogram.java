package org.synfp.eval.quality;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The standard's ten histogram bins for each local feature. */
enum FeatureHistogram {
  FREQUENCY(0.268, 0.304, 0.33, 0.355, 0.38, 0.407, 0.44, 0.5, 1),
  CLARITY(0, 0.7, 0.74, 0.77, 0.79, 0.81, 0.83, 0.85, 0.87),
  CERTAINTY(0.337, 0.479, 0.579, 0.655, 0.716, 0.766, 0.81, 0.852, 0.898),
  FLOW(0.01715, 0.035, 0.0557, 0.081, 0.115, 0.1718, 0.2569, 0.4758, 0.748),
  UNIFORMITY(0.5, 0.667, 0.8, 1, 1.25, 1.5, 2, 24, 30);

  @SuppressWarnings("ImmutableEnumChecker") // Private, and never modified.
  private final double[] binEdges;

  FeatureHistogram(double... binEdges) {
    this.binEdges = binEdges;
  }

  /** Returns the ten bin counts, followed by the mean and the standard deviation. */
  double[] summarize(DoubleStream featureValues) {
    double[] values = featureValues.toArray();
    double[] summary = new double[binEdges.length + 3];
    double sum = 0;
    double sumOfSquares = 0;
    for (double value : values) {
      summary[Math.abs(Arrays.binarySearch(binEdges, value) + 1)]++;
      sum += value;
      sumOfSquares += value * value;
    }
    int count = Math.max(1, values.length);
    double mean = sum / count;
    summary[binEdges.length + 1] = mean;
    summary[binEdges.length + 2] = Math.sqrt(Math.max(0, sumOfSquares / count - mean * mean));
    return summary;
  }
}
