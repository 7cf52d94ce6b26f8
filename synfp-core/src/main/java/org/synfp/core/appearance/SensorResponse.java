package org.synfp.core.appearance;

import java.util.Arrays;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;

/**
 * A sensor's mapping from ink to grey level. All grey levels are for dark ridges on a lighter
 * background.
 *
 * @param background the grey level of each pixel without contact, including the sensor's shading
 *     and fixed pattern; a single node if it is uniform. It is centred on a frame of another size.
 * @param inkGrey the grey level of full ink
 * @param backgroundGrey the typical grey level of the background
 * @param minGrey the darkest grey level that ink produces
 * @param negative whether the sensor shows light ridges on a darker background, so that its grey
 *     levels are 255 minus these
 */
public record SensorResponse(
    FloatGrid background, int inkGrey, int backgroundGrey, int minGrey, boolean negative) {
  /**
   * Where the fixed pattern leaves less than this fraction of the grey range, ink cannot be
   * measured reliably.
   */
  private static final double MIN_RANGE_FRACTION = 0.25;

  /** The distance in pixels beyond the sensor's edge over which its background becomes uniform. */
  static final int FADE_DISTANCE = 32;

  static SensorResponse read(ModelArchive model) {
    int width = (int) model.getNumber("glass.width", 1, Short.MAX_VALUE);
    int height = (int) model.getNumber("glass.height", 1, Short.MAX_VALUE);
    return new SensorResponse(
        GridOps.of(model.getTensor("glass.bare", height, width)),
        (int) model.getNumber("glass.dark", 0, 255),
        (int) model.getNumber("glass.light", 0, 255),
        (int) model.getNumber("glass.floor", 0, 255),
        model.getNumber("glass.negative", 0, 1) == 1);
  }

  void write(Map<String, Object> settings, Map<String, TensorData> tensors) {
    settings.put("glass.width", background.width);
    settings.put("glass.height", background.height);
    settings.put("glass.dark", inkGrey);
    settings.put("glass.light", backgroundGrey);
    settings.put("glass.floor", minGrey);
    settings.put("glass.negative", negative ? 1 : 0);
    tensors.put("glass.bare", GridOps.toTensorData(background));
  }

  SensorResponse removeRidges() {
    return new SensorResponse(
        RidgeRemovalFilter.filterGreyLevels(background),
        inkGrey,
        backgroundGrey,
        minGrey,
        negative);
  }

  /**
   * Fills {@code row} with row {@code y} of the background, for a frame of width {@code
   * row.length}.
   */
  public void fillBackgroundRow(int y, int height, float[] row) {
    if (background.values.length == 1) {
      Arrays.fill(row, background.values[0]);
      return;
    }
    GridExtension.fillRow(
        background,
        (background.width - row.length) / 2,
        y + (background.height - height) / 2,
        FADE_DISTANCE,
        row);
  }

  public float getBackgroundAt(int x, int y, int width, int height) {
    return background.at(x + (background.width - width) / 2, y + (background.height - height) / 2);
  }

  /**
   * Inverts {@code grey} if the sensor is negative, which converts to or from dark-ridge polarity.
   */
  public int applyPolarity(int grey) {
    return negative ? 255 - grey : grey;
  }

  /** Returns the ink in each pixel of {@code image}. */
  public FloatGrid computeInk(GreyImage image) {
    int width = image.width();
    int height = image.height();
    return FloatGrid.of(
        width,
        height,
        (x, y) -> {
          float localBackground = getBackgroundAt(x, y, width, height);
          double range =
              Math.max(localBackground - inkGrey, MIN_RANGE_FRACTION * (backgroundGrey - inkGrey));
          return FloatGrid.clamp(
              (localBackground - applyPolarity(image.get(x, y))) / range, -0.3, 1.2);
        });
  }

  /** Scales {@code grey} for training: full ink is -1 and the background is about 1. */
  public float normalizeGrey(double grey) {
    return (float) (2 * (grey - inkGrey) / (backgroundGrey - inkGrey) - 1);
  }
}
