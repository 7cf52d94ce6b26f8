package org.synfp.torch.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.NoiseTile;
import org.synfp.core.neural.NetworkPlanes;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchNetworkOperations;
import org.synfp.torch.nn.TorchRuntime;

/** Compares the Java operations with libtorch's, for training and for batches. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class EngineParityTest {
  private static final TorchRuntime RUNTIME = TorchRuntime.forDevice(Device.CPU);

  /** Covers a single cell, and a width that is no multiple of four. */
  @ParameterizedTest
  @CsvSource({"32, 1, 1, 1", "32, 1, 8, 8", "7, 0, 9, 14", "10, 3, 23, 6", "8, 2, 130, 70"})
  void randomNetworksAgree(int width, int depth, int columnCount, int rowCount) {
    Chance random = new Chance(columnCount);
    TextureNetwork network = new TextureNetwork(width, depth);
    Map<String, TensorData> weights = network.initializeWeights(random);
    // Initial weights have no biases, symmetric filters and nearly no output.
    for (TensorData weight : weights.values()) {
      for (int i = 0; i < weight.getElements().length; i++) {
        weight.getElements()[i] += (float) random.uniform(-0.1, 0.1);
      }
    }
    List<FloatGrid> conditions =
        Stream.generate(() -> FloatGrid.of(columnCount, rowCount, (x, y) -> random.uniform(-1, 1)))
            .limit(TextureNetwork.INPUT_CHANNEL_COUNT)
            .toList();
    List<float[][]> planes = new ArrayList<>();
    while (planes.size() < NetworkPlanes.COUNT) {
      float[][] rows = new float[4 * rowCount][];
      Arrays.setAll(rows, y -> NoiseTile.fillUniform(new float[4 * columnCount], 0.5f, random));
      planes.add(rows);
    }
    try (ParameterStore store = ParameterStore.forTraining(weights, RUNTIME)) {
      float[] training =
          renderInTorch(network, new TorchNetworkOperations(store), conditions, planes);
      float[] batched =
          renderInTorch(network, new BatchInvariantOperations(store), conditions, planes);
      float[] expected =
          Floats.concat(network.renderInkInJava(weights, conditions, NetworkPlanes.of(planes)));
      assertThat(training)
          .hasSize(16 * columnCount * rowCount)
          .containsExactly(expected, within(2e-3f));
      assertThat(batched).containsExactly(expected, within(2e-3f));
    }
  }

  private static float[] renderInTorch(
      TextureNetwork network,
      TorchNetworkOperations ops,
      List<FloatGrid> conditions,
      List<float[][]> planes) {
    return RUNTIME.runInference(
        () -> {
          List<Tensor> tensors =
              planes.stream()
                  .map(rows -> TensorOps.toBatch(List.of(TensorData.ofRows(rows))))
                  .toList();
          Tensor cells = TensorOps.toBatch(List.of(TensorData.ofChannels(conditions)));
          return TensorOps.toTensorData(network.renderInk(ops, cells, NetworkPlanes.of(tensors)))
              .getElements();
        });
  }
}
