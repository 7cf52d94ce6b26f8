package org.synfp.torch.learned;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Generator;
import org.synfp.core.Recipe;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.calibration.AppearanceCalibrator;
import org.synfp.core.calibration.FittedRecipes;
import org.synfp.core.calibration.RecipeCalibrator;
import org.synfp.core.neural.DeviceNames;
import org.synfp.encoding.ProgressListener;

/**
 * The stage of a {@link SensorFit} that follows the training: a sequence of iterations, whose whole
 * state is the model with its fitted sensor.
 *
 * @param mated whether the real prints include enough mated pairs to fit the difficulty
 */
record SensorCalibration(
    RecipeCalibrator calibrator, boolean mated, int threadCount, ProgressListener progress) {
  /**
   * Runs the iterations whose results {@code directory} does not hold yet, and saves each there.
   * Results for other target statistics, as from a matcher with other options, are not reused.
   */
  TextureModel calibrateModel(TextureModel initialModel, @Nullable CheckpointDirectory directory)
      throws IOException {
    TextureModel model = initialModel;
    String checkpointPrefix = "calibration-" + calibrator.computeTargetChecksum() + "-";
    for (int index = 0; index < RecipeCalibrator.ITERATION_COUNT; index++) {
      if (directory == null) {
        model = runIteration(model, index);
        continue;
      }
      Path checkpoint = directory.resolveCheckpoint(checkpointPrefix + index);
      if (!Files.exists(checkpoint)) {
        runIteration(model, index).save(checkpoint);
      }
      model = TextureModel.load(checkpoint);
    }
    return model;
  }

  /**
   * The appearance is calibrated after the geometry and before the difficulty, which depends on it.
   */
  private TextureModel runIteration(TextureModel previous, int index) {
    TextureModel model =
        index == RecipeCalibrator.GEOMETRY_ITERATION_COUNT
            ? AppearanceCalibrator.calibrateModel(previous, threadCount)
            : previous;
    Generator generator =
        model.with(model.getAppearance().withDarkRidges()).createGenerator(DeviceNames.CPU);
    Recipe recipe =
        calibrator.runIteration(FittedRecipes.createRecipe(model), generator, index, progress);
    return model.with(FittedRecipes.toFittedSensor(recipe, mated));
  }
}
