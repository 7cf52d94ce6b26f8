package org.synfp.core.neural;

import static java.util.Objects.requireNonNull;
import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;

/**
 * The network's operations on Java arrays. An image is an array of rows, and a feature map is a
 * list of channels. They use only basic floating-point operations in a fixed order, so their output
 * is the same on every JDK and CPU.
 */
record JavaNetworkOperations(Map<String, TensorData> weights)
    implements NetworkOperations<float[][], List<FloatGrid>> {
  /** Also applies larger kernels, with zero padding, as {@link CellNetwork} needs them. */
  @Override
  public List<FloatGrid> convolve(String layer, List<FloatGrid> input) {
    TensorData kernel = requireNonNull(weights.get(layer + ".weight"), layer);
    int side = (int) kernel.getShape()[2];
    int tapCount = side * side;
    IntFunction<float[]> terms =
        index ->
            translate(
                input.get(index / tapCount),
                index % side - side / 2,
                index % tapCount / side - side / 2);
    float[] biases = getWeight(layer + ".bias");
    List<FloatGrid> output = new ArrayList<>();
    float[][] sums = new float[biases.length][];
    for (int k = 0; k < sums.length; k++) {
      output.add(new FloatGrid(input.get(0).width, input.get(0).height));
      sums[k] = output.get(k).values;
    }
    PlaneArithmetic.multiply(kernel.getElements(), biases, input.size() * tapCount, terms, sums);
    return output;
  }

  /** Returns the values at (x + dx, y + dy), or 0 outside the grid; dx is -1, 0 or 1. */
  private static float[] translate(FloatGrid grid, int dx, int dy) {
    if (dx == 0 && dy == 0) {
      return grid.values;
    }
    float[] values = new float[grid.values.length];
    for (int y = Math.max(0, -dy); y < Math.min(grid.height, grid.height - dy); y++) {
      int start = y * grid.width + Math.max(0, -dx);
      System.arraycopy(
          grid.values, start + dy * grid.width + dx, values, start, grid.width - Math.abs(dx));
    }
    return values;
  }

  @Override
  public List<FloatGrid> applyLeakyRelu(List<FloatGrid> target) {
    for (FloatGrid channel : target) {
      PlaneArithmetic.applyLeakyRelu(channel.values, (float) NEGATIVE_SLOPE);
    }
    return target;
  }

  @Override
  public float[][] combine(List<FloatGrid> coefficients, double scale, List<float[][]> terms) {
    FloatGrid constants = coefficients.get(0);
    CellInterpolator interpolator = new CellInterpolator(constants);
    interpolator.setMap(constants, (float) scale);
    float[] weightRow = new float[constants.width * CELL_SIZE];
    float[][] sum = new float[constants.height * CELL_SIZE][];
    for (int y = 0; y < sum.length; y++) {
      sum[y] = interpolator.readRow(y, new float[weightRow.length]);
    }
    for (int k = 0; k < terms.size(); k++) {
      interpolator.setMap(coefficients.get(k + 1), (float) scale);
      for (int y = 0; y < sum.length; y++) {
        PlaneArithmetic.addProduct(sum[y], interpolator.readRow(y, weightRow), terms.get(k)[y]);
      }
    }
    return sum;
  }

  @Override
  public float[][] applyAffine(float[][] image, String weightName, double scale) {
    float[] weight = getWeight(weightName);
    for (float[] row : image) {
      PlaneArithmetic.applyAffine(row, (float) scale * weight[1], (float) scale * weight[0]);
    }
    return image;
  }

  @Override
  public float[][] applySigmoid(float[][] target) {
    for (float[] row : target) {
      PlaneArithmetic.applySigmoid(row);
    }
    return target;
  }

  @Override
  public float[][] interpolate(float[][] from, float[][] to, float[][] weight) {
    for (int y = 0; y < from.length; y++) {
      PlaneArithmetic.interpolate(from[y], to[y], weight[y]);
    }
    return from;
  }

  @Override
  public float[][] multiply(float[][] target, float[][] factor) {
    for (int y = 0; y < target.length; y++) {
      PlaneArithmetic.multiplyElements(target[y], factor[y]);
    }
    return target;
  }

  @Override
  public float[][] addProduct(float[][] target, float[][] first, float[][] second) {
    for (int y = 0; y < target.length; y++) {
      PlaneArithmetic.addProduct(target[y], first[y], second[y]);
    }
    return target;
  }

  @Override
  public float[][] filter(float[][] image, String horizontalTaps, String verticalTaps) {
    int width = image[0].length;
    float[] left = new float[width];
    float[] right = new float[width];
    for (float[] row : image) {
      VectorOps.shift(row, -1, left)[0] = row[0];
      VectorOps.shift(row, 1, right)[width - 1] = row[width - 1];
      PlaneArithmetic.applyTaps(getWeight(horizontalTaps), left, row, right, row);
    }
    float[] above = image[0].clone();
    for (int y = 0; y < image.length; y++) {
      float[] row = image[y];
      float[] below = image[Math.min(y + 1, image.length - 1)];
      // The row above is not needed again, so its array takes the result.
      PlaneArithmetic.applyTaps(getWeight(verticalTaps), above, row, below, above);
      image[y] = above;
      above = row;
    }
    return image;
  }

  float[] getWeight(String name) {
    return requireNonNull(weights.get(name), name).getElements();
  }
}
