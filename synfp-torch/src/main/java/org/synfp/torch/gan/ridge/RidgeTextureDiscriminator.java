package org.synfp.torch.gan.ridge;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;

/**
 * A PatchGAN that classifies each region of 22x22 pixels, given its mean grey level and contrast.
 */
public final class RidgeTextureDiscriminator {
  /**
   * The output for a batch of crops.
   *
   * @param features the activations of each hidden layer
   * @param logits one for each region; higher means more likely real
   */
  record Response(List<Tensor> features, Tensor logits) {}

  private record Layer(EqualizedConvolution convolution, int stride) {}

  private static final int WIDTH = 32;

  private final ParameterRegistry registry = new ParameterRegistry();
  private final List<Layer> layers =
      List.of(
          registerLayer("first", 3, WIDTH / 2, 5, 1),
          registerLayer("second", WIDTH / 2, WIDTH, 4, 2),
          registerLayer("third", WIDTH, WIDTH, 4, 2),
          registerLayer("fourth", WIDTH, WIDTH, 3, 1));
  private final EqualizedConvolution output =
      registry.registerConvolution("output", WIDTH, 1, 1, 1);

  private Layer registerLayer(
      String name, int inputCount, int outputCount, int kernelSize, int stride) {
    return new Layer(
        registry.registerConvolution(
            name, inputCount, outputCount, kernelSize, ParameterRegistry.RELU_GAIN),
        stride);
  }

  public ParameterRegistry getRegistry() {
    return registry;
  }

  /** Classifies {@code crops}, each of which has the mean and the contrast in {@code condition}. */
  Response classifyCrops(ParameterStore weights, Tensor crops, Tensor condition) {
    List<Tensor> features = new ArrayList<>();
    Tensor x = StatelessLayers.toChannelsLast(TensorOps.concatChannels(crops, condition));
    for (Layer layer : layers) {
      x = TensorOps.leakyRelu(layer.convolution().applyUnpadded(weights, x, layer.stride()));
      features.add(x);
    }
    return new Response(features, output.apply(weights, x));
  }
}
