package org.synfp.core.calibration;

import java.util.List;
import java.util.Optional;
import org.synfp.core.appearance.AppearanceChannel;
import org.synfp.core.appearance.AppearanceMaps;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.math.FloatGrid;

/** Fits an {@link AppearanceModel} to a sensor's measured prints. */
public final class AppearanceModelFitter {
  /** With fewer prints, the model's statistics would describe individual fingers. */
  public static final int MIN_PRINT_COUNT = 8;

  /** A cell is blank if it differs from the sensor background by fewer grey levels than this. */
  private static final double BLANK_THRESHOLD = 1.5;

  /**
   * The background is blank if more than this fraction of its cells are blank in the median image.
   */
  private static final double MIN_BLANK_FRACTION = 0.6;

  /** The minimum number of background cells for an image's background to be measured. */
  private static final int MIN_BACKGROUND_CELL_COUNT = 100;

  private AppearanceModelFitter() {}

  public static AppearanceModel fitModel(SensorTrainingSet trainingSet) {
    SensorResponse response = trainingSet.response();
    List<TrainingExample> examples = trainingSet.examples();
    boolean uniformFrameSize = trainingSet.hasUniformFrameSize();
    List<AppearanceMaps> backgrounds =
        examples.stream()
            .map(TrainingExample::background)
            .filter(background -> background.region().countCells() >= MIN_BACKGROUND_CELL_COUNT)
            .toList();
    long texturedCount =
        backgrounds.stream()
            .filter(maps -> computeBlankFraction(maps, response) < MIN_BLANK_FRACTION)
            .count();
    return new AppearanceModel(
        response,
        AppearanceMapFitter.fitDistribution(
            examples.stream().map(TrainingExample::print).toList(), uniformFrameSize),
        texturedCount >= Math.max(MIN_PRINT_COUNT, backgrounds.size() / 2)
            ? Optional.of(AppearanceMapFitter.fitDistribution(backgrounds, uniformFrameSize))
            : Optional.empty());
  }

  private static double computeBlankFraction(AppearanceMaps background, SensorResponse response) {
    double threshold = BLANK_THRESHOLD / (response.backgroundGrey() - response.inkGrey());
    FloatGrid difference =
        background
            .get(AppearanceChannel.INK)
            .zip(
                background.get(AppearanceChannel.CONTRAST),
                (ink, contrast) -> Math.abs(ink) + contrast * contrast);
    return background.region().computeMean(difference.map(ink -> ink < threshold ? 1 : 0));
  }
}
