package org.synfp.torch.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TorchRuntime;

class AdamOptimizerTest {
  @Test
  void updatesMatchReferenceFormulaOnQuadraticLoss() {
    TorchRuntime runtime = TorchRuntime.forDevice(Device.CPU);
    try (ParameterStore weights =
            ParameterStore.forTraining(Map.of("x", new TensorData(new float[] {3}, 1)), runtime);
        AdamOptimizer optimizer = new AdamOptimizer(weights, 0.5, 0.999, runtime)) {
      double x = 3;
      double firstMoment = 0;
      double secondMoment = 0;
      for (int t = 1; t <= 8; t++) {
        int step = t;
        runtime.runTrainingStep(
            1,
            () -> {
              optimizer.minimizeLoss(weights.get("x").square().sum(), 0.6, step);
              return step;
            });
        firstMoment = 0.5 * firstMoment + 0.5 * 2 * x;
        secondMoment = 0.999 * secondMoment + 0.001 * 4 * x * x;
        x -=
            0.6
                * firstMoment
                / (1 - Math.pow(0.5, t))
                / Math.sqrt(secondMoment / (1 - Math.pow(0.999, t)));
        assertThat((double) weights.copyToHeap().get("x").getElements()[0])
            .isCloseTo(x, within(1e-4));
      }
    }
  }
}
