package org.synfp.torch.gan;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.EqualizedLinear;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * The mapping network of StyleGAN and StyleGAN2, which maps random vectors to a style for each
 * layer.
 */
final class MappingNetwork {
  private static final int LAYER_COUNT = 8;
  private static final double LEARNING_RATE_MULTIPLIER = 0.01;
  private static final double MIXING_PROBABILITY = 0.9;

  private final int width;
  private final List<EqualizedLinear> layers = new ArrayList<>();

  MappingNetwork(ParameterRegistry registry, int width) {
    this.width = width;
    for (int i = 0; i < LAYER_COUNT; i++) {
      layers.add(
          registry.registerLinear(
              "mapping." + i, width, width, ParameterRegistry.RELU_GAIN, LEARNING_RATE_MULTIPLIER));
    }
  }

  /**
   * Samples styles of shape (batchSize, layers, width), with two layers per level. If {@code
   * mixing} is true, most batches switch to a second style at a random layer.
   */
  Tensor sampleStyles(
      ParameterStore weights,
      RandomTensorSource randomSource,
      int batchSize,
      GrowthStage stage,
      boolean mixing) {
    int styleLayerCount = 2 * (stage.getLevel() + 1);
    if (!mixing || randomSource.getRandom().uniform() >= MIXING_PROBABILITY) {
      return mapRandomLatents(weights, randomSource, batchSize).repeat(1, styleLayerCount, 1);
    }
    int crossover = randomSource.getRandom().integer(1, styleLayerCount - 1);
    Tensor stylePairs = mapRandomLatents(weights, randomSource, 2 * batchSize);
    return TensorOps.concatChannels(
        stylePairs.narrow(0, 0, batchSize).repeat(1, crossover, 1),
        stylePairs.narrow(0, batchSize, batchSize).repeat(1, styleLayerCount - crossover, 1));
  }

  private Tensor mapRandomLatents(
      ParameterStore weights, RandomTensorSource randomSource, int batchSize) {
    Tensor x = StatelessLayers.normalizePixels(randomSource.sampleNormal(batchSize, width));
    for (EqualizedLinear layer : layers) {
      x = TensorOps.leakyRelu(layer.apply(weights, x));
    }
    return x.unsqueeze(1);
  }
}
