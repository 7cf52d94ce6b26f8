package org.synfp.torch.gan;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * A progressively growing generator, which can output an image at every level and fades in each new
 * level.
 */
abstract class GrowingGenerator implements GeneratorNetwork {
  private final ParameterRegistry registry = new ParameterRegistry();
  private final List<EqualizedConvolution> outputLayers = new ArrayList<>();

  GrowingGenerator(GanShape shape) {
    for (int resolution : shape.getResolutions()) {
      outputLayers.add(
          registry.registerConvolution(
              resolution + ".grey",
              shape.getChannelCount(resolution),
              shape.getOutputChannelCount(),
              1,
              1));
    }
  }

  /** Returns the feature maps at 4x4 pixels. */
  abstract Tensor computeBaseFeatures(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource);

  /** Returns the feature maps of {@code level}, given those of the previous level in {@code x}. */
  abstract Tensor computeLevelFeatures(
      ParameterStore weights, int level, Tensor x, Tensor codes, RandomTensorSource randomSource);

  @Override
  public final ParameterRegistry getRegistry() {
    return registry;
  }

  @Override
  public final Tensor synthesizeImages(
      ParameterStore weights, Tensor codes, RandomTensorSource randomSource, GrowthStage stage) {
    List<Tensor> features =
        new ArrayList<>(List.of(computeBaseFeatures(weights, codes, randomSource)));
    int lastLevel = stage.getLevel();
    while (features.size() <= lastLevel) {
      int level = features.size();
      features.add(
          TensorOps.runInScope(
              () ->
                  computeLevelFeatures(
                      weights, level, features.get(level - 1), codes, randomSource)));
    }
    return stage.blendOutputs(
        outputLayers.get(lastLevel).apply(weights, features.get(lastLevel)),
        () ->
            StatelessLayers.upsample(
                outputLayers.get(lastLevel - 1).apply(weights, features.get(lastLevel - 1))));
  }
}
