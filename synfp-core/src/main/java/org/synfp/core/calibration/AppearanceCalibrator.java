package org.synfp.core.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.api.Generator;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.appearance.AppearanceChannel;
import org.synfp.core.appearance.AppearanceMapDistribution;
import org.synfp.core.appearance.AppearanceMaps;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.DeviceNames;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Calibrates a fitted model's mean appearance to that of the real prints. The real appearance
 * already includes the wear and soil that the synthetic subjects add again. Synthetic prints are
 * therefore measured like the real ones, and the network's conditioning is offset to cancel the
 * difference.
 */
public final class AppearanceCalibrator {
  private static final int ITERATION_COUNT = 2;
  private static final int PRINTS_PER_ITERATION = 48;

  /** The maximum offset of an appearance channel per iteration, in standard deviations. */
  private static final double MAX_OFFSET = 0.7;

  private record CalibrationSample(Impression impression, Chance random) {
    Optional<AppearanceMaps> measureAppearance(Generator generator, AppearanceModel appearance) {
      return TrainingExample.of(
              generator.render(impression.contact(), random), appearance.response())
          .map(TrainingExample::print);
    }
  }

  private AppearanceCalibrator() {}

  public static TextureModel calibrateModel(TextureModel initialModel, int threadCount) {
    TextureModel model = initialModel;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      AppearanceModel appearance = model.getAppearance();
      Generator generator = model.createGenerator(DeviceNames.CPU);
      Chance random = new Chance(iteration);
      Recipe recipe = FittedRecipes.createRecipe(model).withSeed(Long.MIN_VALUE + iteration);
      List<CalibrationSample> samples =
          Population.of(recipe.withSubjects(PRINTS_PER_ITERATION).withFingers(1).withImpressions(1))
              .impressions()
              .map(impression -> new CalibrationSample(impression, new Chance(random.bits())))
              .toList();
      List<AppearanceMaps> prints =
          OrderedExecutor.map(
                  samples, threadCount, sample -> sample.measureAppearance(generator, appearance))
              .stream()
              .flatMap(Optional::stream)
              .toList();
      // The real prints' mean scores are 0, because the quantile transform was fitted to them.
      double[] offsets = new double[AppearanceChannel.COUNT];
      for (AppearanceMaps print : prints) {
        List<FloatGrid> scores = appearance.print().getQuantileTransform().toScores(print.maps());
        for (int k = 0; k < AppearanceMapDistribution.FIXED_PATTERN_CHANNEL_COUNT; k++) {
          offsets[k] -= print.region().computeMean(scores.get(k)) / prints.size();
        }
      }
      Arrays.setAll(offsets, k -> FloatGrid.clamp(offsets[k], -MAX_OFFSET, MAX_OFFSET));
      model =
          model.with(
              new AppearanceModel(
                  appearance.response(),
                  appearance.print().withMeanOffsets(offsets),
                  appearance.background()));
    }
    return model;
  }
}
