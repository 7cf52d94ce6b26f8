package org.synfp.core.calibration;

import static org.synfp.core.calibration.TrainingExample.PATCH_SIZE;
import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;

import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.appearance.AppearanceChannel;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.NetworkInput;
import org.synfp.core.contact.PoreField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.FineRelief;
import org.synfp.core.synthesis.RidgeHeightMap;

/**
 * The ridges of a training print, with a synthetic fine relief in place of its own. The network
 * thus learns to render the relief that it gets in generation, and has no way to learn a real one.
 */
public final class TrainingSkin {
  private final TrainingExample example;
  private final RidgeHeightMap heightMap;
  private final RidgeHeightMap texture;
  private final RidgeHeightMap poreDepths;
  private final List<FloatGrid> conditions;

  /** The depth that a height of 1 in {@code poreDepths} represents. */
  private static final float PORE_RANGE = 1.5f;

  /** Synthetic ridges lose this much amplitude when they are interpolated into a frame. */
  private static final float HEIGHT_GAIN = 0.96f;

  /** Samples a relief whose pores are prominent where those of {@code example} are. */
  @SuppressWarnings("EnumOrdinal")
  public TrainingSkin(TrainingExample example, AppearanceModel appearance, Chance random) {
    this.example = example;
    GreyImage ridges = example.heightMap();
    heightMap =
        RidgeHeightMap.of(
            FloatGrid.of(ridges.width(), ridges.height(), (x, y) -> ridges.get(x, y) - 128),
            HEIGHT_GAIN / 127);
    FloatGrid poreScores =
        appearance
            .print()
            .getQuantileTransform()
            .toScores(example.print().maps())
            .get(AppearanceChannel.PORES.ordinal());
    FineRelief relief =
        FineRelief.sample(
            heightMap, (x, y) -> poreScores.sample(x / CELL_SIZE, y / CELL_SIZE), random);
    texture = relief.texture();
    poreDepths =
        RidgeHeightMap.of(
            FloatGrid.of(new PoreField(relief.pores(), ridges.width(), ridges.height())),
            1 / PORE_RANGE);
    conditions =
        NetworkInput.createConditions(
            example.print(), appearance.background().map(unused -> example.background()));
  }

  public TrainingExample getExample() {
    return example;
  }

  /** Returns the input of the patch at ({@code left}, {@code top}), the corner of a cell. */
  public NetworkInput cropInput(int left, int top, Chance random) {
    int side = PATCH_SIZE / CELL_SIZE;
    return NetworkInput.create(
        conditions.stream()
            .map(
                cells ->
                    FloatGrid.of(
                        side, side, (x, y) -> cells.at(left / CELL_SIZE + x, top / CELL_SIZE + y)))
            .toList(),
        List.of(
            cropRows(heightMap, 1, left, top),
            cropRows(texture, FineRelief.TEXTURE_RANGE, left, top),
            cropRows(poreDepths, PORE_RANGE, left, top)),
        1,
        random);
  }

  private static float[][] cropRows(RidgeHeightMap map, float scale, int left, int top) {
    float[][] rows = new float[PATCH_SIZE][PATCH_SIZE];
    for (int y = 0; y < PATCH_SIZE; y++) {
      for (int x = 0; x < PATCH_SIZE; x++) {
        rows[y][x] = scale * map.get(left + x, top + y);
      }
    }
    return rows;
  }
}
