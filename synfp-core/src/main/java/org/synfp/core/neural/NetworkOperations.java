package org.synfp.core.neural;

import java.util.List;

/**
 * The operations from which {@link TextureNetwork} is composed. Each engine implements them on its
 * own tensor types, and looks up weights by name.
 *
 * @param <I> a single-channel image
 * @param <F> a feature map with one vector of channels for each cell of 4x4 pixels
 */
public interface NetworkOperations<I, F> {
  /** The slope of {@link #applyLeakyRelu} for negative values. */
  double NEGATIVE_SLOPE = 0.2;

  /** Applies the 1x1 convolution of {@code layer.weight} and {@code layer.bias}. */
  F convolve(String layer, F input);

  /** Applies leaky ReLU to {@code target} in place, and returns it. */
  F applyLeakyRelu(F target);

  /**
   * Returns {@code scale} times a linear combination of {@code terms}. The first channel of {@code
   * coefficients} is the constant, and the others weight the terms. They are interpolated
   * bilinearly between the centres of the cells.
   */
  I combine(F coefficients, double scale, List<I> terms);

  /** Returns {@code scale * (weight[0] + weight[1] * image)}. It may overwrite {@code image}. */
  I applyAffine(I image, String weightName, double scale);

  /** Applies the logistic function to {@code target} in place, and returns it. */
  I applySigmoid(I target);

  /** Returns {@code from + weight * (to - from)}. It may overwrite {@code from}. */
  I interpolate(I from, I to, I weight);

  /** Returns {@code target * factor}. It may overwrite {@code target}. */
  I multiply(I target, I factor);

  /** Returns {@code target + first * second}. It may overwrite {@code target}. */
  I addProduct(I target, I first, I second);

  /**
   * Applies a separable 3x3 filter, given by the names of its two weights, with the edge pixels
   * repeated. It may overwrite {@code image}.
   */
  I filter(I image, String horizontalTaps, String verticalTaps);
}
