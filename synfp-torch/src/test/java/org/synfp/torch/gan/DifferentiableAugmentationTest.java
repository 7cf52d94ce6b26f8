package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Floats;
import java.util.Set;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

class DifferentiableAugmentationTest {
  @Test
  void gradientReachesExactlyTheVisiblePixels() {
    TorchRuntime.forDevice(Device.CPU)
        .runTrainingStep(
            1,
            () -> {
              Tensor images = torch.ones(8, 2, 32, 32).requires_grad_(true);
              Tensor augmented = DifferentiableAugmentation.augmentImages(images, new Chance(1));
              augmented.sum().backward();
              float[] visibleCounts = TensorOps.toTensorData(augmented.sum(1, 2, 3)).getElements();

              assertThat(augmented.shape()).isEqualTo(images.shape());
              assertThat(TensorOps.toTensorData(images.grad().sum(1, 2, 3)).getElements())
                  .isEqualTo(visibleCounts);
              // A shift hides at most 3 rows and columns, and a cutout at most 12x12 pixels.
              assertThat(Floats.asList(visibleCounts))
                  .allMatch(count -> count >= 2 * (29 * 29 - 12 * 12) && count < 2 * 32 * 32);
              return assertThat(Set.copyOf(Floats.asList(visibleCounts))).hasSizeGreaterThan(4);
            });
  }
}
