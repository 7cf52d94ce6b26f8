package org.synfp.torch.gan;

import static org.synfp.torch.gan.GanShape.BASE_RESOLUTION;
import static org.synfp.torch.gan.layer.ParameterRegistry.RELU_GAIN;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.EqualizedLinear;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/** StyleGAN's generator: a learned constant, and after each convolution noise and then AdaIN. */
final class StyleGenerator extends GrowingGenerator {
  private record StyleLayer(String noiseName, String biasName, EqualizedLinear applyStyleLayer) {}

  private final MappingNetwork mapping;
  private final String constantName;

  /**
   * Layer n uses convolution n - 1, since the first layer has the learned constant instead of a
   * convolution.
   */
  private final List<EqualizedConvolution> convolutions = new ArrayList<>();

  private final List<StyleLayer> styleLayers = new ArrayList<>();

  StyleGenerator(GanShape shape) {
    super(shape);
    ParameterRegistry registry = getRegistry();
    mapping = new MappingNetwork(registry, shape.width());
    int inputChannelCount = shape.getChannelCount(BASE_RESOLUTION);
    constantName =
        registry.registerTensor(
            "constant", 1, 0, 1, inputChannelCount, BASE_RESOLUTION, BASE_RESOLUTION);
    for (int resolution : shape.getResolutions()) {
      int channelCount = shape.getChannelCount(resolution);
      for (String name : List.of(resolution + ".first", resolution + ".second")) {
        if (!styleLayers.isEmpty()) {
          convolutions.add(
              registry.registerUnbiasedConvolution(
                  name, inputChannelCount, channelCount, 3, RELU_GAIN));
        }
        styleLayers.add(
            new StyleLayer(
                registry.registerChannelVector(name + ".noise", channelCount),
                registry.registerChannelVector(name + ".bias", channelCount),
                registry.registerLinear(name + ".style", shape.width(), 2 * channelCount, 1, 1)));
        inputChannelCount = channelCount;
      }
    }
  }

  @Override
  public Tensor sampleLatentCodes(
      ParameterStore weights,
      RandomTensorSource randomSource,
      int batchSize,
      GrowthStage stage,
      boolean training) {
    return mapping.sampleStyles(weights, randomSource, batchSize, stage, training);
  }

  @Override
  Tensor computeBaseFeatures(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource) {
    return applyLevel(
        weights, 0, weights.get(constantName).repeat(codes.size(0), 1, 1, 1), codes, randomSource);
  }

  @Override
  Tensor computeLevelFeatures(
      ParameterStore weights, int level, Tensor x, Tensor codes, RandomTensorSource randomSource) {
    Tensor upsampled =
        StatelessLayers.blur(convolutions.get(2 * level - 1).upsampleAndConvolve(weights, x));
    return applyLevel(weights, level, upsampled, codes, randomSource);
  }

  private Tensor applyLevel(
      ParameterStore weights, int level, Tensor x, Tensor codes, RandomTensorSource randomSource) {
    Tensor first = applyStyleLayer(weights, 2 * level, x, codes, randomSource);
    Tensor second = convolutions.get(2 * level).apply(weights, first);
    return applyStyleLayer(weights, 2 * level + 1, second, codes, randomSource);
  }

  private Tensor applyStyleLayer(
      ParameterStore weights,
      int layerIndex,
      Tensor x,
      Tensor codes,
      RandomTensorSource randomSource) {
    StyleLayer styleLayer = styleLayers.get(layerIndex);
    Tensor noisy =
        x.addcmul(
                randomSource.samplePixelNoise(x),
                StatelessLayers.reshapeForBroadcast(weights.get(styleLayer.noiseName())))
            .add_(StatelessLayers.reshapeForBroadcast(weights.get(styleLayer.biasName())));
    return applyAdaIn(
        TensorOps.leakyRelu(noisy),
        styleLayer.applyStyleLayer().apply(weights, codes.select(1, layerIndex)));
  }

  /** Replaces the standard deviation and the mean of each channel with those of {@code style}. */
  static Tensor applyAdaIn(Tensor x, Tensor style) {
    long channelCount = x.size(1);
    Tensor standardDeviation = TensorOps.addScalar(style.narrow(1, 0, channelCount), 1);
    Tensor mean = style.narrow(1, channelCount, channelCount);
    return torch
        .group_norm(x, channelCount)
        .mul(StatelessLayers.reshapeForBroadcast(standardDeviation))
        .add_(StatelessLayers.reshapeForBroadcast(mean));
  }
}
