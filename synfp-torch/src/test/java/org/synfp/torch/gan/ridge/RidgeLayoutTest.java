package org.synfp.torch.gan.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleBinaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Chance;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

class RidgeLayoutTest {
  private static final int SIZE = 128;
  private static final TorchRuntime RUNTIME = TorchRuntime.forDevice(Device.CPU);

  private static Tensor createPatch(DoubleBinaryOperator grey) {
    float[] elements = new float[SIZE * SIZE];
    for (int i = 0; i < elements.length; i++) {
      int row = i / SIZE;
      elements[i] = (float) grey.applyAsDouble(i % SIZE, row);
    }
    return TensorOps.of(new TensorData(elements, 1, 1, SIZE, SIZE));
  }

  private static double getCentreValue(Tensor cells, int channel) {
    int centre = (int) cells.size(2) / 2;
    return TensorOps.toScalar(TensorOps.cropSquare(cells.narrow(1, channel, 1), centre, centre, 1));
  }

  private static Tensor synthesizeWaves(RidgeLayout layout, long seed) {
    return RidgeWaves.synthesizeWaves(layout, new Chance(seed));
  }

  /** Concentric ridges have every direction, so their wave vectors change sign along one radius. */
  private static RidgeLayout measureWhorl() {
    return RidgeLayout.measure(
        createPatch((x, y) -> Math.cos(2 * Math.PI / 9 * Math.hypot(x - 64, y - 64))));
  }

  @ParameterizedTest
  @CsvSource({"0, 7", "30, 9", "-45, 12", "80, 10"})
  void measuresPlaneWave(double degrees, double period) {
    double waveX = 2 * Math.PI / period * Math.cos(Math.toRadians(degrees));
    double waveY = 2 * Math.PI / period * Math.sin(Math.toRadians(degrees));
    RUNTIME.runInference(
        () -> {
          RidgeLayout layout =
              RidgeLayout.measure(
                  createPatch((x, y) -> 0.2 + 0.6 * Math.cos(waveX * x + waveY * y)));
          assertThat(getCentreValue(layout.getFlows(), 0))
              .isCloseTo(Math.cos(Math.toRadians(2 * degrees)), within(0.12));
          assertThat(getCentreValue(layout.getFlows(), 1))
              .isCloseTo(Math.sin(Math.toRadians(2 * degrees)), within(0.12));
          assertThat(getCentreValue(layout.computePeriods(), 0))
              .isCloseTo(period, within(0.06 * period));
          assertThat(getCentreValue(layout.interpolateAppearance(), 0))
              .isCloseTo(0.2, within(0.02));
          return assertThat(getCentreValue(layout.interpolateAppearance(), 1))
              .isCloseTo(0.6 * Math.sqrt(2), within(0.1));
        });
  }

  @Test
  void blankPatchHasNoFlowOrContrast() {
    float[] channels =
        RUNTIME.runInference(
            () ->
                TensorOps.toTensorData(
                        TensorOps.cropSquare(
                            RidgeLayout.measure(createPatch((x, y) -> 1)).channels(), 0, 0, 1))
                    .getElements());
    assertThat(channels).containsExactly(new float[] {0, 0, 0, 2, 0}, within(1e-3f));
  }

  @Test
  void wavesReproduceFlowAndPeriodOfLayout() {
    double meanError =
        RUNTIME.runInference(
            () -> {
              RidgeLayout expected = measureWhorl();
              RidgeLayout actual = RidgeLayout.measure(synthesizeWaves(expected, 1));
              return TensorOps.toScalar(
                  TensorOps.computeL1Loss(
                      actual.channels().narrow(1, 0, 3), expected.channels().narrow(1, 0, 3)));
            });
    assertThat(meanError).isLessThan(0.08);
  }

  /** Waves with unaligned phases cancel where they overlap, and have far less power. */
  @Test
  void wavesAreContinuousAndDependOnSeed() {
    RUNTIME.runInference(
        () -> {
          Tensor first = synthesizeWaves(measureWhorl(), 1);
          assertThat(TensorOps.toScalar(GaussianBlur.blur(first, 1).square().mean()))
              .isGreaterThan(0.26);
          assertThat(
                  TensorOps.toScalar(
                      TensorOps.computeL1Loss(first, synthesizeWaves(measureWhorl(), 1))))
              .isZero();
          return assertThat(
                  TensorOps.toScalar(
                      TensorOps.computeL1Loss(first, synthesizeWaves(measureWhorl(), 2))))
              .isGreaterThan(0.4);
        });
  }
}
