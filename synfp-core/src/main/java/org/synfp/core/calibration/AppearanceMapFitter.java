package org.synfp.core.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.core.appearance.AppearanceChannel;
import org.synfp.core.appearance.AppearanceMapDistribution;
import org.synfp.core.appearance.AppearanceMaps;
import org.synfp.core.appearance.CellRegion;
import org.synfp.core.appearance.GridOps;
import org.synfp.core.appearance.QuantileTransform;
import org.synfp.core.appearance.SecondMomentAccumulator;
import org.synfp.core.math.FloatGrid;

/** Fits an {@link AppearanceMapDistribution} to one region of many images. */
final class AppearanceMapFitter {
  /** The blur sigma, in cells, that separates coarse from fine residuals. */
  private static final double COARSE_SIGMA = 3;

  private static final double EPSILON = 1e-5;

  /** Regularises trends that are nearly collinear over a region. */
  private static final double SHRINKAGE = 0.01;

  /**
   * The significance threshold of the fixed pattern, in standard errors. It is high because each
   * finger contributes several images: a scar stays below it even if it has the same position in a
   * dozen of them.
   */
  private static final double FIXED_PATTERN_MIN_Z_SCORE = 5;

  private final List<double[]> coefficientVectors = new ArrayList<>();
  private final List<AppearanceMaps> residuals = new ArrayList<>();
  private final SecondMomentAccumulator coarseMoments =
      new SecondMomentAccumulator(AppearanceChannel.COUNT);
  private final SecondMomentAccumulator totalMoments =
      new SecondMomentAccumulator(AppearanceChannel.COUNT);

  private AppearanceMapFitter() {}

  /** Fits the distribution; it has a fixed pattern only if {@code uniformFrameSize} is true. */
  static AppearanceMapDistribution fitDistribution(
      List<AppearanceMaps> images, boolean uniformFrameSize) {
    QuantileTransform quantileTransform = QuantileTransform.fit(images);
    AppearanceMapFitter fitter = new AppearanceMapFitter();
    images.forEach(
        image -> fitter.addImage(image.region(), quantileTransform.toScores(image.maps())));
    return fitter.buildDistribution(quantileTransform, uniformFrameSize);
  }

  /**
   * Decomposes {@code scores} by least squares into a linear combination of trends and a residual.
   */
  private void addImage(CellRegion region, List<FloatGrid> scores) {
    List<FloatGrid> trends = region.trends();
    SecondMomentAccumulator gramMatrix = new SecondMomentAccumulator(CellRegion.TREND_COUNT);
    accumulateMoments(gramMatrix, trends, region, 1);
    float[] factor = gramMatrix.computeCholeskyFactor(SHRINKAGE);
    double[] coefficients = new double[AppearanceMapDistribution.COEFFICIENT_COUNT];
    double meanSquare = EPSILON;
    for (int k = 0; k < AppearanceChannel.COUNT; k++) {
      FloatGrid score = scores.get(k);
      double[] products = new double[CellRegion.TREND_COUNT];
      Arrays.setAll(products, t -> region.computeMean(score.zip(trends.get(t), (a, b) -> a * b)));
      double[] weights = SecondMomentAccumulator.solve(factor, products);
      for (int t = 0; t < CellRegion.TREND_COUNT; t++) {
        coefficients[t * AppearanceChannel.COUNT + k] = weights[t];
        GridOps.addScaled(score, trends.get(t), -weights[t]);
      }
      meanSquare += region.computeMean(score.map(value -> value * value)) / AppearanceChannel.COUNT;
    }
    double amplitude = Math.sqrt(meanSquare);
    coefficients[AppearanceMapDistribution.RESIDUAL_SCALE_INDEX] = StrictMath.log(amplitude);
    coefficientVectors.add(coefficients);
    residuals.add(new AppearanceMaps(region, scores));
    List<FloatGrid> smoothed =
        scores.stream().map(residual -> region.smooth(residual, COARSE_SIGMA)).toList();
    accumulateMoments(coarseMoments, smoothed, region, 1 / amplitude);
    accumulateMoments(totalMoments, scores, region, 1 / amplitude);
  }

  private static void accumulateMoments(
      SecondMomentAccumulator covariance,
      List<FloatGrid> components,
      CellRegion region,
      double gain) {
    double[] vector = new double[components.size()];
    for (int i = 0; i < region.mask().values.length; i++) {
      if (region.mask().values[i] > 0) {
        for (int k = 0; k < vector.length; k++) {
          vector[k] = gain * components.get(k).values[i];
        }
        covariance.add(vector);
      }
    }
  }

  private AppearanceMapDistribution buildDistribution(
      QuantileTransform quantileTransform, boolean uniformFrameSize) {
    int coefficientCount = AppearanceMapDistribution.COEFFICIENT_COUNT;
    float[] mean = new float[coefficientCount];
    for (double[] coefficients : coefficientVectors) {
      for (int i = 0; i < coefficientCount; i++) {
        mean[i] += (float) (coefficients[i] / coefficientVectors.size());
      }
    }
    SecondMomentAccumulator covariance = new SecondMomentAccumulator(coefficientCount);
    for (double[] coefficients : coefficientVectors) {
      Arrays.setAll(coefficients, i -> coefficients[i] - mean[i]);
      covariance.add(coefficients);
    }
    return new AppearanceMapDistribution(
        quantileTransform,
        mean,
        covariance.computeCholeskyFactor(EPSILON),
        coarseMoments.computeCholeskyFactor(EPSILON),
        totalMoments.subtract(coarseMoments).computeCholeskyFactor(EPSILON),
        IntStream.range(0, AppearanceMapDistribution.FIXED_PATTERN_CHANNEL_COUNT)
            .mapToObj(k -> uniformFrameSize ? estimateFixedPattern(k) : new FloatGrid(1, 1))
            .toList());
  }

  /** Estimates the finger-independent residual of {@code channel} at each position in the frame. */
  private FloatGrid estimateFixedPattern(int channel) {
    FloatGrid frame = residuals.get(0).region().mask();
    return FloatGrid.of(
        frame.width,
        frame.height,
        (x, y) -> {
          double count = 0;
          double sum = 0;
          double sumOfSquares = 0;
          for (AppearanceMaps residual : residuals) {
            float maskValue = residual.region().mask().at(x, y);
            float score = residual.maps().get(channel).at(x, y);
            count += maskValue;
            sum += maskValue * score;
            sumOfSquares += maskValue * score * score;
          }
          double uncertainty =
              FIXED_PATTERN_MIN_Z_SCORE
                  * FIXED_PATTERN_MIN_Z_SCORE
                  * sumOfSquares
                  / (sum * sum + EPSILON);
          return count == 0 ? 0 : sum / count * Math.max(0, 1 - uncertainty * uncertainty);
        });
  }
}
