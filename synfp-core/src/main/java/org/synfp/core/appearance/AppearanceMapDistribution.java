package org.synfp.core.appearance;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;

/**
 * Samples the {@link AppearanceChannel} maps of a new print or of its background. It stores only
 * quantiles, means and covariances over all the training images.
 *
 * <p>A map of {@linkplain QuantileTransform scores} is a linear combination of the {@linkplain
 * CellRegion#trends trends}, plus coarse and fine random residuals, plus the sensor's fixed
 * pattern. The coefficients of all channels are jointly normal. Pressure and moisture replace the
 * two latent variables that determine the mean ink and roughness, so that their typical variance
 * reproduces the variance of the real prints.
 */
@SuppressWarnings("EnumOrdinal")
public final class AppearanceMapDistribution {
  /** The index, after the trend coefficients, of the logarithm of the residual amplitude. */
  public static final int RESIDUAL_SCALE_INDEX = CellRegion.TREND_COUNT * AppearanceChannel.COUNT;

  public static final int COEFFICIENT_COUNT = RESIDUAL_SCALE_INDEX + 1;

  /**
   * The number of leading channels that can have a fixed pattern; pores depend only on the finger.
   */
  public static final int FIXED_PATTERN_CHANNEL_COUNT = AppearanceChannel.PORES.ordinal();

  /** The sizes in pixels of the features of the fine and the coarse residuals. */
  private static final double FINE_SIZE = 32;

  private static final double COARSE_SIZE = 60;

  /** On real prints, part of the residuals is due to defects and relief, which add their own. */
  private static final double FINE_GAIN = 0.8;

  private static final double COARSE_GAIN = 0.9;

  /**
   * The roughest places of real prints are cores, creases and scars, which the skin has anyway.
   * This fraction of a roughness score's excess over the knee is therefore removed.
   */
  private static final float ROUGHNESS_COMPRESSION = 0.55f;

  private static final float ROUGHNESS_KNEE = 0.4f;

  /**
   * The weight of local variation in pressure and moisture; the fitted trends already include the
   * typical part of it.
   */
  private static final double LOCAL_WEIGHT = 0.3;

  /** The rate at which sweat in the valleys reduces contrast, above typical moisture. */
  private static final double WET_CONTRAST_LOSS = 0.7;

  /** Makes pressure and moisture each contribute half of the variance. */
  private static final double SQRT_HALF = Math.sqrt(0.5);

  private final QuantileTransform quantileTransform;
  private final float[] coefficientMeans;
  private final float[] coefficientFactor;
  private final float[] coarseFactor;
  private final float[] fineFactor;
  private final List<FloatGrid> fixedPatterns;

  public AppearanceMapDistribution(
      QuantileTransform quantileTransform,
      float[] coefficientMeans,
      float[] coefficientFactor,
      float[] coarseFactor,
      float[] fineFactor,
      List<FloatGrid> fixedPatterns) {
    this.quantileTransform = quantileTransform;
    this.coefficientMeans = coefficientMeans;
    this.coefficientFactor = coefficientFactor;
    this.coarseFactor = coarseFactor;
    this.fineFactor = fineFactor;
    this.fixedPatterns = fixedPatterns;
  }

  static AppearanceMapDistribution read(ModelArchive model, String prefix) {
    int columnCount = (int) model.getNumber(prefix + ".columns", 1, Short.MAX_VALUE);
    int rowCount = (int) model.getNumber(prefix + ".rows", 1, Short.MAX_VALUE);
    return new AppearanceMapDistribution(
        QuantileTransform.of(
            model.getTensor(
                prefix + ".scale",
                AppearanceChannel.COUNT,
                QuantileTransform.INK_LEVEL_COUNT,
                QuantileTransform.SCORE_COUNT)),
        model.getTensor(prefix + ".mixture", COEFFICIENT_COUNT).getElements(),
        model
            .getTensor(prefix + ".mixture_factor", COEFFICIENT_COUNT, COEFFICIENT_COUNT)
            .getElements(),
        model
            .getTensor(prefix + ".broad_factor", AppearanceChannel.COUNT, AppearanceChannel.COUNT)
            .getElements(),
        model
            .getTensor(prefix + ".fine_factor", AppearanceChannel.COUNT, AppearanceChannel.COUNT)
            .getElements(),
        IntStream.range(0, FIXED_PATTERN_CHANNEL_COUNT)
            .mapToObj(
                k -> GridOps.of(model.getTensor(prefix + ".marks." + k, rowCount, columnCount)))
            .toList());
  }

  void write(String prefix, Map<String, Object> settings, Map<String, TensorData> tensors) {
    settings.put(prefix + ".columns", fixedPatterns.get(0).width);
    settings.put(prefix + ".rows", fixedPatterns.get(0).height);
    tensors.put(prefix + ".scale", quantileTransform.toTensorData());
    tensors.put(prefix + ".mixture", new TensorData(coefficientMeans, COEFFICIENT_COUNT));
    tensors.put(
        prefix + ".mixture_factor",
        new TensorData(coefficientFactor, COEFFICIENT_COUNT, COEFFICIENT_COUNT));
    tensors.put(
        prefix + ".broad_factor",
        new TensorData(coarseFactor, AppearanceChannel.COUNT, AppearanceChannel.COUNT));
    tensors.put(
        prefix + ".fine_factor",
        new TensorData(fineFactor, AppearanceChannel.COUNT, AppearanceChannel.COUNT));
    for (int k = 0; k < FIXED_PATTERN_CHANNEL_COUNT; k++) {
      tensors.put(prefix + ".marks." + k, GridOps.toTensorData(fixedPatterns.get(k)));
    }
  }

  public QuantileTransform getQuantileTransform() {
    return quantileTransform;
  }

  List<FloatGrid> getFixedPatterns() {
    return fixedPatterns;
  }

  /** Returns a copy with {@code offsets} added to the channels' mean scores. */
  public AppearanceMapDistribution withMeanOffsets(double[] offsets) {
    float[] means = coefficientMeans.clone();
    for (int k = 0; k < offsets.length; k++) {
      means[k] += (float) offsets[k];
    }
    return new AppearanceMapDistribution(
        quantileTransform, means, coefficientFactor, coarseFactor, fineFactor, fixedPatterns);
  }

  AppearanceMapDistribution removeRidges() {
    List<FloatGrid> filtered =
        fixedPatterns.stream().map(RidgeRemovalFilter::filterScores).toList();
    return new AppearanceMapDistribution(
        quantileTransform, coefficientMeans, coefficientFactor, coarseFactor, fineFactor, filtered);
  }

  /** Samples the first {@code channelCount} appearance maps of a print within {@code window}. */
  AppearanceMaps samplePrintMaps(
      CellRegion print,
      CellRectangle window,
      SkinCondition skin,
      SkinAnchoredNoise noise,
      int channelCount) {
    List<FloatGrid> scores = sampleScores(print, skin, noise, channelCount);
    float[] roughness = scores.get(AppearanceChannel.ROUGHNESS.ordinal()).values;
    for (int i = 0; i < roughness.length; i++) {
      roughness[i] -= ROUGHNESS_COMPRESSION * Math.max(0, roughness[i] - ROUGHNESS_KNEE);
    }
    return toMaps(print, window, scores);
  }

  /**
   * Samples the appearance maps around a print. A real background is often a thin border, whose
   * trends extrapolate poorly, and whose darkest parts are ridges that the segmentation missed. The
   * scores are therefore compressed.
   */
  AppearanceMaps sampleBackgroundMaps(
      CellRegion background,
      CellRectangle window,
      SkinCondition skin,
      SkinAnchoredNoise noise,
      int channelCount) {
    return toMaps(
        background,
        window,
        sampleScores(background, skin, noise, channelCount).stream()
            .map(scores -> scores.map(score -> score / Math.sqrt(1 + score * score)))
            .toList());
  }

  private AppearanceMaps toMaps(CellRegion region, CellRectangle window, List<FloatGrid> scores) {
    for (int k = 0; k < FIXED_PATTERN_CHANNEL_COUNT; k++) {
      GridOps.addScaled(scores.get(k), window.crop(fixedPatterns.get(k)), 1);
    }
    return new AppearanceMaps(region, quantileTransform.toMaps(scores));
  }

  private List<FloatGrid> sampleScores(
      CellRegion region, SkinCondition skin, SkinAnchoredNoise noise, int channelCount) {
    double noiseScale = Math.min(1, 0.3 + 0.7 * skin.noise());
    double[] normals = new double[COEFFICIENT_COUNT];
    Arrays.setAll(normals, i -> noiseScale * noise.sampleValue());
    System.arraycopy(createLatentVector(skin.pressure(), skin.moisture()), 0, normals, 0, 2);
    double[] coefficients = SecondMomentAccumulator.multiplyByFactor(coefficientFactor, normals);
    Arrays.setAll(coefficients, i -> coefficients[i] + coefficientMeans[i]);
    coefficients[AppearanceChannel.ROUGHNESS.ordinal()] += StrictMath.log(noiseScale);
    coefficients[AppearanceChannel.CONTRAST.ordinal()] -=
        WET_CONTRAST_LOSS * Math.max(0, skin.moisture() - 2);
    double[] pressureWeights =
        SecondMomentAccumulator.multiplyByFactor(
            coefficientFactor, createLatentVector(LOCAL_WEIGHT, 0));
    double[] moistureWeights =
        SecondMomentAccumulator.multiplyByFactor(
            coefficientFactor, createLatentVector(0, LOCAL_WEIGHT));
    List<FloatGrid> scores =
        sampleResiduals(
            region.mask(),
            noiseScale * StrictMath.exp(coefficients[RESIDUAL_SCALE_INDEX]),
            noise,
            channelCount);
    for (int k = 0; k < channelCount; k++) {
      FloatGrid score = scores.get(k);
      for (int trend = 0; trend < CellRegion.TREND_COUNT; trend++) {
        GridOps.addScaled(
            score, region.trends().get(trend), coefficients[trend * AppearanceChannel.COUNT + k]);
      }
      GridOps.addScaled(score, skin.localPressure(), pressureWeights[k]);
      GridOps.addScaled(score, skin.localMoisture(), moistureWeights[k]);
    }
    return scores;
  }

  /**
   * Pressure and moisture both darken a print; moisture also reduces roughness, and dryness
   * increases it.
   */
  private static double[] createLatentVector(double pressure, double moisture) {
    double[] normals = new double[COEFFICIENT_COUNT];
    normals[AppearanceChannel.INK.ordinal()] = SQRT_HALF * (pressure + moisture);
    normals[AppearanceChannel.ROUGHNESS.ordinal()] = SQRT_HALF * (pressure - moisture);
    return normals;
  }

  private List<FloatGrid> sampleResiduals(
      FloatGrid cells, double amplitude, SkinAnchoredNoise noise, int channelCount) {
    List<FloatGrid> residuals =
        Stream.generate(() -> new FloatGrid(cells.width, cells.height))
            .limit(channelCount)
            .toList();
    for (int latent = 0; latent < channelCount; latent++) {
      addCorrelated(
          residuals, fineFactor, latent, FINE_GAIN * amplitude, noise.sampleField(FINE_SIZE));
      addCorrelated(
          residuals, coarseFactor, latent, COARSE_GAIN * amplitude, noise.sampleField(COARSE_SIZE));
    }
    return residuals;
  }

  /**
   * Adds one latent {@code field} to every channel, by its column of the Cholesky {@code factor}.
   */
  private static void addCorrelated(
      List<FloatGrid> channels, float[] factor, int latent, double amplitude, FloatGrid field) {
    for (int k = latent; k < channels.size(); k++) {
      GridOps.addScaled(
          channels.get(k), field, amplitude * factor[k * AppearanceChannel.COUNT + latent]);
    }
  }
}
