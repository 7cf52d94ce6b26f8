package org.synfp.torch.gan;

import java.util.function.Supplier;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.StatelessLayers;

/**
 * The state of a network's progressive growth.
 *
 * @param resolution the side length of the current images
 * @param blend the fade-in weight of the outermost layers, from 0 to 1
 */
record GrowthStage(int resolution, double blend) {
  int getLevel() {
    return GanShape.getLevel(resolution);
  }

  /**
   * Interpolates between {@code fine}, the output of the outermost layers, and {@code coarse}, the
   * output without them.
   */
  Tensor blendOutputs(Tensor fine, Supplier<Tensor> coarse) {
    return blend == 1 ? fine : fine.lerp(coarse.get().type_as(fine), new Scalar(1 - blend));
  }

  /** Removes from real {@code images} the detail that a generator at this stage cannot produce. */
  Tensor downsampleToStage(Tensor images) {
    Tensor fine = StatelessLayers.downsample(images, images.size(2) / resolution);
    return blendOutputs(fine, () -> StatelessLayers.upsample(StatelessLayers.downsample(fine, 2)));
  }
}
