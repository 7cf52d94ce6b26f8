package org.synfp.core.appearance;

import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.TransientNoise;
import org.synfp.core.math.WhiteNoise;
import org.synfp.core.neural.CellInterpolator;
import org.synfp.core.neural.NetworkPlanes;

/**
 * The network's input, built in the same way for training and for generation.
 *
 * @param conditions for each cell, the print's coverage, then the normalised appearance channels
 * @param planes arrays of rows, with 4x4 pixels for each cell
 */
public record NetworkInput(List<FloatGrid> conditions, NetworkPlanes<float[][]> planes) {
  /** The sources of the two noise planes, whose origin is that of the conditions. */
  public record Noise(TransientNoise debris, WhiteNoise white) {
    /** Samples noise for rows of {@code width} pixels. */
    public static Noise sampleNoise(int width, double noiseScale, Chance random) {
      return new Noise(
          TransientNoise.sampleOffsets(random), new WhiteNoise(width, (float) noiseScale, random));
    }
  }

  /**
   * Masks the planes of the skin with the print's coverage, in place, and samples the noise.
   *
   * @param conditions a result of {@link #createConditions}
   * @param skin the heights, the relief and the pore depths
   * @param noiseScale the standard deviation of the white noise
   */
  public static NetworkInput create(
      List<FloatGrid> conditions, List<float[][]> skin, double noiseScale, Chance random) {
    FloatGrid coverage = conditions.get(0).map(value -> (value + 1) / 2);
    CellInterpolator coverageRows = new CellInterpolator(coverage).setMap(coverage, 1);
    int width = coverage.width * CELL_SIZE;
    int height = coverage.height * CELL_SIZE;
    Noise sources = Noise.sampleNoise(width, noiseScale, random);
    ScalarField debrisField = sources.debris().toField(width, height);
    float[][] debris = new float[height][width];
    float[][] noise = new float[height][width];
    float[] weights = new float[width];
    for (int y = 0; y < height; y++) {
      coverageRows.readRow(y, weights);
      for (float[][] plane : skin) {
        multiply(plane[y], 0, 1, weights);
      }
      debrisField.row(y, debris[y]);
      multiply(debris[y], 1, -1, weights);
      sources.white().readRow(noise[y]);
    }
    return new NetworkInput(
        conditions, new NetworkPlanes<>(skin.get(0), skin.get(1), skin.get(2), debris, noise));
  }

  private static void multiply(float[] row, float offset, float scale, float[] weights) {
    for (int x = 0; x < row.length; x++) {
      row[x] *= offset + scale * weights[x];
    }
  }

  /** Returns the conditions of a print's cells: its maps, blended into those of the background. */
  public static List<FloatGrid> createConditions(
      AppearanceMaps print, Optional<AppearanceMaps> background) {
    FloatGrid coverage = print.region().coverage();
    List<FloatGrid> conditions = new ArrayList<>(List.of(coverage.map(value -> 2 * value - 1)));
    for (AppearanceChannel channel :
        Arrays.copyOf(AppearanceChannel.values(), print.maps().size())) {
      float[] inside = print.get(channel).values;
      float[] outside =
          background.map(maps -> maps.get(channel).values).orElse(new float[inside.length]);
      float outsideWeight = channel.appliesToBackground() ? 1 : 0;
      FloatGrid condition = new FloatGrid(coverage.width, coverage.height);
      for (int i = 0; i < inside.length; i++) {
        condition.values[i] =
            coverage.values[i] * channel.normalizeValue(inside[i])
                + (1 - coverage.values[i]) * outsideWeight * channel.normalizeValue(outside[i]);
      }
      conditions.add(condition);
    }
    return conditions;
  }

  /** Returns the number of cells that span {@code pixelCount} pixels. */
  static int toCellCount(int pixelCount) {
    return (pixelCount + CELL_SIZE - 1) / CELL_SIZE;
  }
}
