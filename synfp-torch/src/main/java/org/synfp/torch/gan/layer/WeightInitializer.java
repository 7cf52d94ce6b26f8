package org.synfp.torch.gan.layer;

import java.util.Map;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;

/**
 * The source of the initial weights of a training's networks.
 *
 * @param pretrained a snapshot that contains the networks, or empty for random weights
 */
public record WeightInitializer(Optional<ModelArchive> pretrained, Chance random) {
  /**
   * Returns the weights of the network {@code name}, which a snapshot stores under {@code prefix}.
   */
  public Map<String, TensorData> createWeights(
      String name, String prefix, ParameterRegistry registry) {
    return pretrained
        .map(snapshot -> snapshot.tensors(prefix, registry.getShapes()))
        .orElseGet(() -> registry.sampleInitialWeights(random.derive(name)));
  }
}
