package org.synfp.core.neural;

import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;
import static org.synfp.core.neural.TextureNetwork.addLayerShapes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.NoiseTile;
import org.synfp.core.math.VectorOps;

/**
 * The network of model files of format 1, which runs on the CPU whatever the device, and cannot be
 * trained. 3x3 convolutions over cells of 4x4 pixels predict which pixels are in contact, and each
 * pixel's ink with and without contact. It draws most of its texture from latent noise, so little
 * of the skin's relief shows.
 *
 * @param width the number of channels in each layer
 * @param depth the number of residual layers between the first and the last
 */
record CellNetwork(int width, int depth) implements NetworkArchitecture {
  private static final int PIXELS_PER_CELL = CELL_SIZE * CELL_SIZE;

  /** The coverage, ink, roughness, contrast and pores. */
  private static final int CONDITION_COUNT = 5;

  /** A cell's 16 heights, then its conditions, then latent noise. */
  private static final int INPUT_CHANNEL_COUNT = 32;

  @Override
  public Map<String, Object> getSettings() {
    return Map.of("width", width, "depth", depth);
  }

  @Override
  public int getConditionCount() {
    return CONDITION_COUNT;
  }

  @Override
  public Map<String, long[]> getParameterShapes() {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (int layer = 0; layer <= depth; layer++) {
      addLayerShapes(shapes, "layer" + layer, width, layer == 0 ? INPUT_CHANNEL_COUNT : width, 3);
    }
    addLayerShapes(shapes, "touch", PIXELS_PER_CELL, width, 3);
    addLayerShapes(shapes, "ridge", PIXELS_PER_CELL, width, 1);
    addLayerShapes(shapes, "valley", PIXELS_PER_CELL, width, 1);
    shapes.put("grain.across", new long[] {3});
    shapes.put("grain.down", new long[] {3});
    shapes.put("grain.valley", new long[] {1});
    return shapes;
  }

  @Override
  public float[][] renderInkInJava(
      Map<String, TensorData> weights,
      List<FloatGrid> conditions,
      NetworkPlanes<float[][]> planes) {
    JavaNetworkOperations ops = new JavaNetworkOperations(weights);
    List<FloatGrid> cells = createCells(conditions, planes);
    List<FloatGrid> features = ops.applyLeakyRelu(ops.convolve("layer0", cells));
    for (int layer = 1; layer <= depth; layer++) {
      features =
          ops.applyLeakyRelu(addScaled(ops.convolve("layer" + layer, features), features, 1));
    }
    float[][] logits = toImage(addScaled(ops.convolve("touch", features), cells, 2.5f / 3), 3, 0);
    float[][] ridge = toImage(ops.convolve("ridge", features), 0.25f, 0.75f);
    float[][] valley = toImage(ops.convolve("valley", features), 0.25f, 0);
    float[][] noise = ops.filter(planes.noise(), "grain.across", "grain.down");
    for (int y = 0; y < noise.length; y++) {
      VectorOps.add(ridge[y], 1, noise[y]);
      VectorOps.add(valley[y], ops.getWeight("grain.valley")[0], noise[y]);
    }
    return ops.interpolate(valley, ridge, ops.applySigmoid(logits));
  }

  /** The network was trained on steep, clipped ridges, from which the pores were subtracted. */
  private static List<FloatGrid> createCells(
      List<FloatGrid> conditions, NetworkPlanes<float[][]> planes) {
    int columnCount = conditions.get(0).width;
    int rowCount = conditions.get(0).height;
    List<FloatGrid> cells = new ArrayList<>();
    for (int k = 0; k < PIXELS_PER_CELL; k++) {
      int offsetX = k % CELL_SIZE;
      int offsetY = k / CELL_SIZE;
      cells.add(
          FloatGrid.of(
              columnCount,
              rowCount,
              (column, row) -> {
                int x = column * CELL_SIZE + offsetX;
                int y = row * CELL_SIZE + offsetY;
                return FloatGrid.clampToSignedUnit(
                        1.7f * planes.heights()[y][x] + 0.2f * planes.relief()[y][x])
                    - planes.pores()[y][x];
              }));
    }
    cells.addAll(conditions);
    // The white noise differs in each image, so it also seeds the latent noise.
    Chance random = new Chance(Arrays.hashCode(planes.noise()[0]));
    while (cells.size() < INPUT_CHANNEL_COUNT) {
      FloatGrid latents = new FloatGrid(columnCount, rowCount);
      NoiseTile.fillUniform(latents.values, 1, random);
      cells.add(latents);
    }
    return cells;
  }

  private static List<FloatGrid> addScaled(
      List<FloatGrid> target, List<FloatGrid> term, float scale) {
    for (int k = 0; k < target.size(); k++) {
      VectorOps.add(target.get(k).values, scale, term.get(k).values);
    }
    return target;
  }

  /** Turns each cell's 16 channels into its pixels, scaled and offset. */
  private static float[][] toImage(List<FloatGrid> cells, float scale, float offset) {
    int columnCount = cells.get(0).width;
    float[][] image = new float[cells.get(0).height * CELL_SIZE][columnCount * CELL_SIZE];
    for (int y = 0; y < image.length; y++) {
      for (int x = 0; x < image[y].length; x++) {
        FloatGrid channel = cells.get(y % CELL_SIZE * CELL_SIZE + x % CELL_SIZE);
        image[y][x] = scale * channel.values[y / CELL_SIZE * columnCount + x / CELL_SIZE] + offset;
      }
    }
    return image;
  }
}
