package org.synfp.torch.gan.ridge;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * Renders a layout as a patch: a small network adds the shape of the ridges, pores and grain to
 * {@link RidgeWaves}. Its kernels are symmetric, since a short adversarial training otherwise ends
 * with shading in one direction.
 */
public final class RidgeTextureGenerator {
  /** The prefix of its weights in a snapshot. */
  public static final String PREFIX = "texture.generator.";

  private static final int INPUT_CHANNEL_COUNT = 8;
  private static final int WIDTH = 16;

  /** The two 3x3 convolutions are not padded. */
  private static final int CONVOLUTION_MARGIN = 2;

  private static final double FINE_NOISE_SIGMA = 1;
  private static final double COARSE_NOISE_SIGMA = 2.2;
  private static final double PORE_SIGMA = 1.1;
  private static final double PORE_DEPTH = 0.5;

  /** Gives the blurred pores a standard deviation like that of the other inputs. */
  private static final double PORE_GAIN = 24;

  private static final int PORE_WINDOW_SIZE = 7;
  private static final double RIDGE_CENTRE_LEVEL = -0.85;

  /** Converts the contrast channel, which is twice a standard deviation, to an amplitude. */
  private static final double AMPLITUDE_PER_CONTRAST = Math.sqrt(0.5);

  /** The output exceeds the grey range by this factor, so that it can reach pure white. */
  private static final double OUTPUT_RANGE = 1.05;

  private static final double OUTPUT_SLOPE = 1.5;

  private final ParameterRegistry registry = new ParameterRegistry();
  private final EqualizedConvolution input =
      registry.registerConvolution(
          "input", INPUT_CHANNEL_COUNT, WIDTH, 1, ParameterRegistry.RELU_GAIN);
  private final EqualizedConvolution spatial =
      registry.registerConvolution("spatial", WIDTH, WIDTH, 3, ParameterRegistry.RELU_GAIN);
  private final EqualizedConvolution hidden =
      registry.registerConvolution("hidden", WIDTH, WIDTH, 1, ParameterRegistry.RELU_GAIN);
  private final EqualizedConvolution output =
      registry.registerConvolution("output", WIDTH, 1, 3, 0.2);

  public ParameterRegistry getRegistry() {
    return registry;
  }

  /** Returns the patches of {@code layout}, with black at -1 and white at 1. */
  public Tensor renderPatches(
      ParameterStore weights, RidgeLayout layout, RandomTensorSource randomSource) {
    return renderInterior(weights, layout.padBorder(), randomSource);
  }

  /** Renders all cells of {@code layout} except those on its border. */
  Tensor renderInterior(
      ParameterStore weights, RidgeLayout layout, RandomTensorSource randomSource) {
    Tensor waves = RidgeWaves.synthesizeWaves(layout, randomSource.getRandom());
    Tensor appearance = layout.interpolateAppearance();
    Tensor pores = samplePores(waves, randomSource);
    Tensor inputs =
        TensorOps.concatChannels(
            TensorOps.multiply(waves, Math.sqrt(2)),
            TensorOps.multiply(randomSource.samplePixelNoise(waves), 0.5),
            blurNoise(randomSource.samplePixelNoise(waves), FINE_NOISE_SIGMA),
            blurNoise(randomSource.samplePixelNoise(waves), COARSE_NOISE_SIGMA),
            pores,
            TensorOps.addScalar(TensorOps.multiply(appearance, 2), -1));
    Tensor x =
        StatelessLayers.toChannelsLast(
            TensorOps.cropMargin(inputs, RidgeLayout.CELL_SIZE - CONVOLUTION_MARGIN));
    x = TensorOps.leakyRelu(input.apply(weights, x));
    x = TensorOps.leakyRelu(spatial.applySymmetric(weights, x));
    x = TensorOps.leakyRelu(hidden.apply(weights, x));
    Tensor levels = waves.add(pores, new Scalar(PORE_DEPTH));
    Tensor baseline =
        appearance
            .narrow(1, 0, 1)
            .addcmul(appearance.narrow(1, 1, 1), levels, new Scalar(AMPLITUDE_PER_CONTRAST));
    Tensor greys =
        output
            .applySymmetric(weights, x)
            .add(TensorOps.cropMargin(baseline, RidgeLayout.CELL_SIZE));
    return TensorOps.multiply(TensorOps.multiply(greys, OUTPUT_SLOPE).tanh(), OUTPUT_RANGE);
  }

  /** Blurs white {@code noise}, and restores its variance. */
  private static Tensor blurNoise(Tensor noise, double sigma) {
    return TensorOps.multiply(GaussianBlur.blur(noise, sigma), 2 * Math.sqrt(Math.PI) * sigma);
  }

  /**
   * Returns spots of random depth on the centre lines of the ridges, at most one in each window.
   */
  private static Tensor samplePores(Tensor waves, RandomTensorSource randomSource) {
    Tensor isCentre = waves.lt(new Scalar(RIDGE_CENTRE_LEVEL));
    Tensor priorities = randomSource.sampleUniform(waves.shape()).mul_(isCentre);
    Tensor maxPriorities = dilate(dilate(priorities, 1, PORE_WINDOW_SIZE), PORE_WINDOW_SIZE, 1);
    Tensor depths =
        randomSource.sampleUniform(waves.shape()).mul_(priorities.eq(maxPriorities)).mul_(isCentre);
    return TensorOps.multiply(GaussianBlur.blur(depths, PORE_SIGMA), PORE_GAIN);
  }

  private static Tensor dilate(Tensor x, int height, int width) {
    long[] ones = {1, 1};
    return torch.max_pool2d(
        x, new long[] {height, width}, ones, new long[] {height / 2, width / 2}, ones, false);
  }
}
