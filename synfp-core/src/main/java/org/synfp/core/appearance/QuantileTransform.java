package org.synfp.core.appearance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TensorData;

/**
 * Converts appearance values to standard normal scores and back, using quantile tables. Real values
 * are far from normal: they saturate, and contrast falls at both ends of the ink range. The other
 * channels are therefore conditioned on the ink.
 *
 * @param tables for each channel, its values with one column per score and one row per ink score
 */
public record QuantileTransform(List<FloatGrid> tables) {
  static final int SCORE_COUNT = 17;
  static final int INK_LEVEL_COUNT = 9;

  /** The tables cover scores from {@code -MAX_SCORE} to {@code MAX_SCORE}. */
  private static final double MAX_SCORE = 3.2;

  private static final double SCORE_STEP = 2 * MAX_SCORE / (SCORE_COUNT - 1);
  private static final double INK_STEP = 2 * MAX_SCORE / (INK_LEVEL_COUNT - 1);

  private static final int CELLS_PER_IMAGE = 1000;

  static QuantileTransform of(TensorData values) {
    int size = SCORE_COUNT * INK_LEVEL_COUNT;
    return new QuantileTransform(
        IntStream.range(0, AppearanceChannel.COUNT)
            .mapToObj(k -> Arrays.copyOfRange(values.getElements(), k * size, (k + 1) * size))
            .map(table -> GridOps.of(new TensorData(table, INK_LEVEL_COUNT, SCORE_COUNT)))
            .toList());
  }

  TensorData toTensorData() {
    int size = SCORE_COUNT * INK_LEVEL_COUNT;
    float[] numbers = new float[AppearanceChannel.COUNT * size];
    for (int k = 0; k < AppearanceChannel.COUNT; k++) {
      System.arraycopy(tables.get(k).values, 0, numbers, k * size, size);
    }
    return new TensorData(numbers, AppearanceChannel.COUNT, INK_LEVEL_COUNT, SCORE_COUNT);
  }

  public static QuantileTransform fit(List<AppearanceMaps> images) {
    List<float[]> cells = new ArrayList<>();
    images.forEach(image -> sampleCells(image, cells));
    cells.sort(Comparator.comparingDouble(cell -> cell[0]));
    return new QuantileTransform(
        IntStream.range(0, AppearanceChannel.COUNT).mapToObj(k -> buildTable(cells, k)).toList());
  }

  /** Samples the same number of cells from each print, so that all have equal weight. */
  private static void sampleCells(AppearanceMaps image, List<float[]> cells) {
    FloatGrid mask = image.region().mask();
    int[] maskedIndices =
        IntStream.range(0, mask.values.length).filter(i -> mask.values[i] > 0).toArray();
    int count = CELLS_PER_IMAGE;
    for (int n = 0; n < count; n++) {
      float[] cell = new float[AppearanceChannel.COUNT];
      for (int k = 0; k < AppearanceChannel.COUNT; k++) {
        cell[k] =
            image
                .maps()
                .get(k)
                .values[maskedIndices[(int) ((long) n * maskedIndices.length / count)]];
      }
      cells.add(cell);
    }
  }

  private static FloatGrid buildTable(List<float[]> cellsSortedByInk, int channel) {
    FloatGrid table = new FloatGrid(SCORE_COUNT, INK_LEVEL_COUNT);
    for (int row = 0; row < INK_LEVEL_COUNT; row++) {
      double ink = FloatGrid.clamp(row * INK_STEP - MAX_SCORE, -2.8, 2.8);
      List<float[]> inkBin =
          channel == 0
              ? cellsSortedByInk
              : cellsSortedByInk.subList(
                  computeRank(ink - INK_STEP / 2, cellsSortedByInk.size()),
                  computeRank(ink + INK_STEP / 2, cellsSortedByInk.size()) + 1);
      double[] sorted = inkBin.stream().mapToDouble(cell -> cell[channel]).sorted().toArray();
      for (int i = 0; i < SCORE_COUNT; i++) {
        table.values[row * SCORE_COUNT + i] =
            (float) sorted[computeRank(i * SCORE_STEP - MAX_SCORE, sorted.length)];
      }
    }
    return table;
  }

  /**
   * Returns the rank of {@code score} among {@code count} values, by a logistic approximation of
   * the normal CDF.
   */
  private static int computeRank(double score, int count) {
    return (int) ((count - 1) / (1 + StrictMath.exp(-score * (1.5976 + 0.0706 * score * score))));
  }

  /** Converts appearance maps to scores. */
  public List<FloatGrid> toScores(List<FloatGrid> maps) {
    FloatGrid ink = maps.get(0).map(value -> computeScore(tables.get(0), value, 0));
    return IntStream.range(0, AppearanceChannel.COUNT)
        .mapToObj(
            k ->
                maps.get(k)
                    .zip(ink, (value, inkScore) -> computeScore(tables.get(k), value, inkScore)))
        .toList();
  }

  private static double computeScore(FloatGrid table, double value, double ink) {
    double row = (ink + MAX_SCORE) / INK_STEP;
    double position = 0;
    double lowerQuantile = table.sample(0, row);
    for (int i = 1; i < SCORE_COUNT; i++) {
      double upperQuantile = table.sample(i, row);
      position +=
          FloatGrid.clamp(
              0.5
                  + (value - (lowerQuantile + upperQuantile) / 2)
                      / (upperQuantile - lowerQuantile + 1e-5),
              0,
              1);
      lowerQuantile = upperQuantile;
    }
    return position * SCORE_STEP - MAX_SCORE;
  }

  /** Converts scores to appearance maps. */
  public List<FloatGrid> toMaps(List<FloatGrid> scores) {
    float[] ink = scores.get(0).values;
    List<FloatGrid> maps = new ArrayList<>();
    for (int k = 0; k < scores.size(); k++) {
      FloatGrid score = scores.get(k);
      FloatGrid table = tables.get(k);
      FloatGrid map = new FloatGrid(score.width, score.height);
      for (int i = 0; i < ink.length; i++) {
        map.values[i] =
            (float)
                table.sample(
                    (score.values[i] + MAX_SCORE) * (1 / SCORE_STEP),
                    (ink[i] + MAX_SCORE) * (1 / INK_STEP));
      }
      maps.add(map);
    }
    return maps;
  }
}
