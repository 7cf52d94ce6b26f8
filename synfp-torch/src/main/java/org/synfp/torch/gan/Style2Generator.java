package org.synfp.torch.gan;

import static org.synfp.torch.gan.GanShape.BASE_RESOLUTION;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.ModulatedConvolution;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * StyleGAN2's generator: demodulated convolutions, and skip connections that sum the output images
 * of all levels.
 */
final class Style2Generator implements GeneratorNetwork {
  private record Layer(ModulatedConvolution convolution, String noiseName, String biasName) {}

  private final ParameterRegistry registry = new ParameterRegistry();
  private final MappingNetwork mapping;
  private final String constantName;
  private final List<Layer> layers = new ArrayList<>();
  private final List<ModulatedConvolution> outputLayers = new ArrayList<>();

  Style2Generator(GanShape shape) {
    mapping = new MappingNetwork(registry, shape.width());
    constantName =
        registry.registerTensor(
            "constant",
            0,
            1,
            1,
            shape.getChannelCount(BASE_RESOLUTION),
            BASE_RESOLUTION,
            BASE_RESOLUTION);
    for (int resolution : shape.getResolutions()) {
      int channelCount = shape.getChannelCount(resolution);
      if (resolution > BASE_RESOLUTION) {
        layers.add(
            registerLayer(
                resolution + ".first",
                shape.getChannelCount(resolution / 2),
                channelCount,
                shape.width()));
      }
      layers.add(registerLayer(resolution + ".second", channelCount, channelCount, shape.width()));
      outputLayers.add(
          new ModulatedConvolution(
              registry.registerConvolution(
                  resolution + ".grey", channelCount, shape.getOutputChannelCount(), 1, 1),
              registry.registerLinear(
                  resolution + ".grey.style", shape.width(), channelCount, 1, 1)));
    }
  }

  private Layer registerLayer(
      String name, int inputChannelCount, int outputChannelCount, int width) {
    return new Layer(
        new ModulatedConvolution(
            registry.registerUnbiasedConvolution(name, inputChannelCount, outputChannelCount, 3, 1),
            registry.registerLinear(name + ".style", width, inputChannelCount, 1, 1)),
        registry.registerChannelVector(name + ".noise", 1),
        registry.registerChannelVector(name + ".bias", outputChannelCount));
  }

  @Override
  public ParameterRegistry getRegistry() {
    return registry;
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
  public Tensor synthesizeImages(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource, GrowthStage stage) {
    Tensor x =
        StatelessLayers.toChannelsLast(weights.get(constantName).repeat(codes.size(0), 1, 1, 1));
    x = applyLayer(weights, 0, x, codes, randomSource);
    Tensor image = applyOutputLayer(weights, 0, x, codes);
    for (int level = 1; level < outputLayers.size(); level++) {
      x = applyLayer(weights, 2 * level - 1, x, codes, randomSource);
      x = applyLayer(weights, 2 * level, x, codes, randomSource);
      image =
          StatelessLayers.blur(StatelessLayers.upsample(image))
              .add(applyOutputLayer(weights, level, x, codes));
    }
    return image;
  }

  private Tensor applyLayer(
      ParameterStore weights,
      int layerIndex,
      Tensor x,
      Tensor codes,
      RandomTensorSource randomSource) {
    Layer layer = layers.get(layerIndex);
    return TensorOps.runInScope(
        () -> {
          Tensor y =
              layer
                  .convolution()
                  .applyDemodulated(weights, x, codes.select(1, layerIndex), layerIndex % 2 == 1);
          y.add_(randomSource.samplePixelNoise(y).mul(weights.get(layer.noiseName())));
          return TensorOps.leakyRelu(
              y.add_(StatelessLayers.reshapeForBroadcast(weights.get(layer.biasName()))));
        });
  }

  private Tensor applyOutputLayer(ParameterStore weights, int level, Tensor x, Tensor codes) {
    return TensorOps.runInScope(
        () -> outputLayers.get(level).apply(weights, x, codes.select(1, 2L * level + 1)));
  }
}
