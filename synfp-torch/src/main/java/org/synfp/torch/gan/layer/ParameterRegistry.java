package org.synfp.torch.gan.layer;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.synfp.api.Chance;
import org.synfp.core.neural.TensorData;

/**
 * The parameters of a network, registered as it is built. All three networks use an equalised
 * learning rate: weights are initialised from a standard normal distribution, and multiplied by
 * He's constant at each use.
 */
public final class ParameterRegistry {
  /** Compensates for the variance that a leaky ReLU removes. */
  public static final double RELU_GAIN = Math.sqrt(2);

  private record Initializer(double mean, double standardDeviation) {}

  private final Map<String, long[]> shapes = new LinkedHashMap<>();
  private final Map<String, Initializer> initializers = new LinkedHashMap<>();

  /** Registers a tensor, and returns its name. */
  public String registerTensor(String name, double mean, double standardDeviation, long... shape) {
    shapes.put(name, shape);
    initializers.put(name, new Initializer(mean, standardDeviation));
    return name;
  }

  /** Registers a vector with one element per channel, initialised to 0. */
  public String registerChannelVector(String name, int channelCount) {
    return registerTensor(name, 0, 0, channelCount);
  }

  /**
   * Registers a fully connected layer whose learning rate is the network's times {@code
   * learningRateMultiplier}.
   */
  public EqualizedLinear registerLinear(
      String name, int inputCount, int outputCount, double gain, double learningRateMultiplier) {
    return new EqualizedLinear(
        registerTensor(name + ".weight", 0, 1 / learningRateMultiplier, outputCount, inputCount),
        registerChannelVector(name + ".bias", outputCount),
        learningRateMultiplier * gain / Math.sqrt(inputCount),
        learningRateMultiplier);
  }

  public EqualizedConvolution registerConvolution(
      String name, int inputCount, int outputCount, int kernelSize, double gain) {
    EqualizedConvolution unbiased =
        registerUnbiasedConvolution(name, inputCount, outputCount, kernelSize, gain);
    return new EqualizedConvolution(
        unbiased.weightName(),
        registerChannelVector(name + ".bias", outputCount),
        unbiased.scale());
  }

  public EqualizedConvolution registerUnbiasedConvolution(
      String name, int inputCount, int outputCount, int kernelSize, double gain) {
    String weightName =
        registerTensor(name + ".weight", 0, 1, outputCount, inputCount, kernelSize, kernelSize);
    return new EqualizedConvolution(
        weightName, null, gain / Math.sqrt((double) inputCount * kernelSize * kernelSize));
  }

  public Map<String, long[]> getShapes() {
    return shapes;
  }

  public long countParameters() {
    return shapes.values().stream().mapToLong(TensorData::countElements).sum();
  }

  public Map<String, TensorData> sampleInitialWeights(Chance random) {
    Map<String, TensorData> values = new LinkedHashMap<>();
    initializers.forEach(
        (name, initializer) ->
            values.put(
                name,
                TensorData.of(
                    Objects.requireNonNull(shapes.get(name)),
                    () -> random.normal(initializer.mean(), initializer.standardDeviation()))));
    return values;
  }
}
