package org.synfp.torch.gan;

import static org.synfp.torch.gan.GanShape.BASE_RESOLUTION;
import static org.synfp.torch.gan.layer.ParameterRegistry.RELU_GAIN;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * ProgressiveGAN's generator: two convolutions per level, each followed by pixelwise normalisation.
 */
final class ProgressiveGenerator extends GrowingGenerator {
  private final int width;
  private final List<EqualizedConvolution> firstConvolutions = new ArrayList<>();
  private final List<EqualizedConvolution> secondConvolutions = new ArrayList<>();

  ProgressiveGenerator(GanShape shape) {
    super(shape);
    width = shape.width();
    int inputChannelCount = width;
    for (int resolution : shape.getResolutions()) {
      int channelCount = shape.getChannelCount(resolution);
      int kernelSize = resolution == BASE_RESOLUTION ? BASE_RESOLUTION : 3;
      firstConvolutions.add(
          getRegistry()
              .registerConvolution(
                  resolution + ".first", inputChannelCount, channelCount, kernelSize, RELU_GAIN));
      secondConvolutions.add(
          getRegistry()
              .registerConvolution(
                  resolution + ".second", channelCount, channelCount, 3, RELU_GAIN));
      inputChannelCount = channelCount;
    }
  }

  @Override
  public Tensor sampleLatentCodes(
      ParameterStore weights,
      RandomTensorSource randomSource,
      int batchSize,
      GrowthStage stage,
      boolean training) {
    return StatelessLayers.normalizePixels(randomSource.sampleNormal(batchSize, width));
  }

  @Override
  Tensor computeBaseFeatures(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource) {
    Tensor x = applyActivation(firstConvolutions.get(0).projectToFeatureMaps(weights, codes));
    return applyActivation(secondConvolutions.get(0).apply(weights, x));
  }

  @Override
  Tensor computeLevelFeatures(
      ParameterStore weights, int level, Tensor x, Tensor codes, RandomTensorSource randomSource) {
    return applyActivation(
        secondConvolutions
            .get(level)
            .apply(
                weights,
                applyActivation(firstConvolutions.get(level).upsampleAndConvolve(weights, x))));
  }

  private static Tensor applyActivation(Tensor x) {
    return StatelessLayers.normalizePixels(TensorOps.leakyRelu(x));
  }
}
