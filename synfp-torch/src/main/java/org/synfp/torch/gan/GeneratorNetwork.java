package org.synfp.torch.gan;

import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;

/**
 * The generator of a GAN. It holds no weights, so one instance serves both the trained and the
 * averaged weights.
 */
interface GeneratorNetwork {
  ParameterRegistry getRegistry();

  /**
   * Samples the latent codes of {@code batchSize} images. Styles are mixed only if {@code training}
   * is true.
   */
  Tensor sampleLatentCodes(
      ParameterStore weights,
      RandomTensorSource randomSource,
      int batchSize,
      GrowthStage stage,
      boolean training);

  /**
   * Synthesises images at the resolution of {@code stage} from {@code codes}, with black at -1 and
   * white at 1.
   */
  Tensor synthesizeImages(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource, GrowthStage stage);

  default Tensor generateImages(
      ParameterStore weights,
      RandomTensorSource randomSource,
      int batchSize,
      GrowthStage stage,
      boolean training) {
    return synthesizeImages(
        weights,
        sampleLatentCodes(weights, randomSource, batchSize, stage, training),
        randomSource,
        stage);
  }
}
