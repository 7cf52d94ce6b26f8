package org.synfp.torch.gan;

import static org.synfp.torch.gan.GanShape.BASE_RESOLUTION;
import static org.synfp.torch.gan.layer.ParameterRegistry.RELU_GAIN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.EqualizedLinear;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;

/**
 * The discriminator of a GAN. ProgressiveGAN's accepts an image at any level. StyleGAN's also blurs
 * before downsampling. StyleGAN2's accepts only full-size images, and has a residual connection
 * around each level.
 */
final class GanDiscriminator {
  private record Level(
      EqualizedConvolution first,
      EqualizedConvolution second,
      @Nullable EqualizedConvolution usesResidual) {}

  private final ParameterRegistry registry = new ParameterRegistry();
  private final boolean usesBlur;
  private final Map<Integer, EqualizedConvolution> inputLayers = new HashMap<>();

  /** In order of increasing resolution, from 8x8 pixels. */
  private final List<Level> levels = new ArrayList<>();

  private final EqualizedConvolution finalConvolution;
  private final EqualizedLinear hidden;
  private final EqualizedLinear output;

  GanDiscriminator(GanShape shape) {
    usesBlur = shape.kind() != GanKind.PROGRESSIVE;
    boolean usesResidual = shape.kind() == GanKind.STYLEGAN2;
    for (int resolution : shape.getResolutions()) {
      int channelCount = shape.getChannelCount(resolution);
      if (!usesResidual || resolution == shape.getMaxResolution()) {
        inputLayers.put(
            resolution,
            registry.registerConvolution(
                resolution + ".grey", shape.getOutputChannelCount(), channelCount, 1, RELU_GAIN));
      }
      if (resolution > BASE_RESOLUTION) {
        int outputChannelCount = shape.getChannelCount(resolution / 2);
        // Each of two summed branches contributes half the variance.
        double branchGain = usesResidual ? Math.sqrt(0.5) : 1;
        levels.add(
            new Level(
                registry.registerConvolution(
                    resolution + ".first", channelCount, channelCount, 3, RELU_GAIN),
                registry.registerConvolution(
                    resolution + ".second",
                    channelCount,
                    outputChannelCount,
                    3,
                    branchGain * RELU_GAIN),
                usesResidual
                    ? registry.registerUnbiasedConvolution(
                        resolution + ".residual", channelCount, outputChannelCount, 1, branchGain)
                    : null));
      }
    }
    int channelCount = shape.getChannelCount(BASE_RESOLUTION);
    finalConvolution =
        registry.registerConvolution("core", channelCount + 1, channelCount, 3, RELU_GAIN);
    hidden =
        registry.registerLinear(
            "hidden", BASE_RESOLUTION * BASE_RESOLUTION * channelCount, channelCount, RELU_GAIN, 1);
    output = registry.registerLinear("verdict", channelCount, 1, 1, 1);
  }

  ParameterRegistry getRegistry() {
    return registry;
  }

  /** Returns one logit per image; higher means more likely real. */
  Tensor computeLogits(ParameterStore weights, Tensor images, GrowthStage stage) {
    Tensor x = applyInputLayer(weights, images);
    for (int level = stage.getLevel(); level > 0; level--) {
      x = applyDownsamplingBlock(weights, levels.get(level - 1), x);
      if (level == stage.getLevel()) {
        x =
            stage.blendOutputs(
                x, () -> applyInputLayer(weights, StatelessLayers.downsample(images, 2)));
      }
    }
    x =
        TensorOps.leakyRelu(
            finalConvolution.apply(weights, StatelessLayers.appendMinibatchStdDev(x)));
    return output.apply(weights, TensorOps.leakyRelu(hidden.apply(weights, x.flatten(1, 3))));
  }

  private Tensor applyInputLayer(ParameterStore weights, Tensor images) {
    EqualizedConvolution inputLayer = Objects.requireNonNull(inputLayers.get((int) images.size(2)));
    return TensorOps.runInScope(
        () ->
            TensorOps.leakyRelu(StatelessLayers.toChannelsLast(inputLayer.apply(weights, images))));
  }

  private Tensor applyDownsamplingBlock(ParameterStore weights, Level level, Tensor x) {
    return TensorOps.runInScope(
        () -> {
          Tensor y = TensorOps.leakyRelu(level.first().apply(weights, x));
          y =
              TensorOps.leakyRelu(
                  level
                      .second()
                      .convolveAndDownsample(weights, usesBlur ? StatelessLayers.blur(y) : y));
          EqualizedConvolution residual = level.usesResidual();
          return residual == null
              ? y
              : y.add(
                  residual.apply(weights, StatelessLayers.downsample(StatelessLayers.blur(x), 2)));
        });
  }
}
