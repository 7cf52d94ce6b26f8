package org.synfp.torch.pix2pix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ImageTensors;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

class RidgeLossTest {
  private static final int SIZE = 64;
  private static final GreyImage BLANK_MAP = createImage((x, y) -> 128);
  private static final GreyImage PRINT = createRidges(0, 0);

  private final TorchRuntime runtime = TorchRuntime.forDevice(Device.CPU);

  @Test
  void ridgesOfOppositePhaseCostLessThanGreyOrCrossingRidgesFarFromMinutiae() {
    double oppositePhaseLoss = computeLoss(BLANK_MAP, createRidges(0, Math.PI));

    assertThat(computeLoss(BLANK_MAP, PRINT)).isZero();
    assertThat(computeLoss(BLANK_MAP, createImage((x, y) -> 128)))
        .isGreaterThan(5 * oppositePhaseLoss);
    assertThat(computeLoss(BLANK_MAP, createRidges(Math.PI / 2, 0)))
        .isGreaterThan(2 * oppositePhaseLoss);
  }

  @Test
  void oppositePhaseIsPenalisedNearMinutia() {
    GreyImage map = createImage((x, y) -> Math.abs(x - 32) < 3 && Math.abs(y - 32) < 3 ? 0 : 128);
    GreyImage generated = createRidges(0, Math.PI);

    assertThat(computeLoss(map, generated)).isGreaterThan(4 * computeLoss(BLANK_MAP, generated));
  }

  @Test
  void alternatingRowsCostMoreThanFainterRidges() {
    GreyImage striped = createImage((x, y) -> PRINT.get(x, y) + (y % 2 == 0 ? 10 : -10));
    GreyImage fainter = createImage((x, y) -> 128 + (PRINT.get(x, y) - 128) * 9 / 10);

    assertThat(computeLoss(BLANK_MAP, striped)).isGreaterThan(3 * computeLoss(BLANK_MAP, fainter));
  }

  private double computeLoss(GreyImage map, GreyImage generated) {
    return runtime.runInference(
        () ->
            TensorOps.toScalar(
                new RidgeLoss(2, runtime)
                    .computeLoss(toTensor(map), toTensor(generated), toTensor(PRINT))));
  }

  private Tensor toTensor(GreyImage image) {
    return ImageTensors.toBatch(List.of(image), runtime::moveToDevice);
  }

  private static GreyImage createRidges(double angle, double phase) {
    double waveNumber = 2 * Math.PI / 4.7;
    return createImage(
        (x, y) ->
            (int)
                (128
                    + 100
                        * Math.cos(
                            waveNumber * (x * Math.cos(angle) + y * Math.sin(angle)) + phase)));
  }

  private static GreyImage createImage(IntBinaryOperator greyLevel) {
    byte[] pixels = new byte[SIZE * SIZE];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) greyLevel.applyAsInt(i % SIZE, i / SIZE);
    }
    return GreyImage.of(SIZE, SIZE, pixels);
  }
}
