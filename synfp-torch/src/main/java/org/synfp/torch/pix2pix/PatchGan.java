package org.synfp.torch.pix2pix;

import java.util.LinkedHashMap;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;

/**
 * The pix2pix discriminator: one logit for each 142x142-pixel patch of a minutiae map and a print.
 */
record PatchGan(Architecture architecture) {
  private static final int LAYER_COUNT = 6;
  private static final int DOWNSAMPLING_LAYER_COUNT = 4;

  Map<String, long[]> getParameterShapes() {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (int layer = 1; layer <= LAYER_COUNT; layer++) {
      long inputChannels = layer == 1 ? 2 : architecture.getChannelCount(layer - 1);
      long outputChannels = layer == LAYER_COUNT ? 1 : architecture.getChannelCount(layer);
      shapes.put(layer + ".weight", new long[] {outputChannels, inputChannels, 4, 4});
      if (architecture.norm() == Norm.INSTANCE || !isNormalised(layer)) {
        shapes.put(layer + ".bias", new long[] {outputChannels});
      }
      if (isNormalised(layer)) {
        architecture.norm().addParameterShapes(shapes, layer + ".norm", outputChannels);
      }
    }
    return shapes;
  }

  private static boolean isNormalised(int layer) {
    return layer > 1 && layer < LAYER_COUNT;
  }

  /** Returns one logit per patch, positive for a real print. */
  Tensor computeLogits(ParameterStore weights, Tensor maps, Tensor prints) {
    Tensor x = TensorOps.concatChannels(maps, prints);
    for (int layer = 1; layer <= LAYER_COUNT; layer++) {
      int stride = layer <= DOWNSAMPLING_LAYER_COUNT ? 2 : 1;
      x =
          TensorOps.convolve(
              x, weights.get(layer + ".weight"), weights.find(layer + ".bias"), stride, 1);
      if (isNormalised(layer)) {
        x = architecture.norm().apply(x, weights, layer + ".norm", ForwardMode.TRAINING);
      }
      if (layer < LAYER_COUNT) {
        x = TensorOps.leakyRelu(x);
      }
    }
    return x;
  }
}
