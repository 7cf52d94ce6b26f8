package org.synfp.torch.pix2pix;

import static org.synfp.torch.nn.TensorOps.toOptional;

import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.torch.nn.ParameterStore;

/** How the layers of both networks are normalised. */
public enum Norm {
  /** Instance normalisation, without affine parameters; every convolution has a bias. */
  INSTANCE,
  /** Batch normalisation, with affine parameters. */
  BATCH;

  private static final double MOMENTUM = 0.1;
  private static final double EPSILON = 1e-5;

  /**
   * Returns {@code instance} or {@code batch}.
   *
   * @throws IllegalArgumentException for any other name
   */
  public static Norm named(String name) {
    return EnumLabels.parseLabel("norm", Norm.class, name);
  }

  void addParameterShapes(Map<String, long[]> shapes, String layer, long channelCount) {
    if (this == BATCH) {
      for (String suffix : List.of(".weight", ".bias", ".running_mean", ".running_var")) {
        shapes.put(layer + suffix, new long[] {channelCount});
      }
    }
  }

  Tensor apply(Tensor x, ParameterStore weights, String layer, ForwardMode mode) {
    if (this == INSTANCE || mode == ForwardMode.AUTHORS) {
      return torch.instance_norm(
          x,
          toOptional(weights.find(layer + ".weight")),
          toOptional(weights.find(layer + ".bias")),
          toOptional(null),
          toOptional(null),
          true,
          MOMENTUM,
          EPSILON,
          true);
    }
    return torch.batch_norm(
        x,
        toOptional(weights.get(layer + ".weight")),
        toOptional(weights.get(layer + ".bias")),
        toOptional(weights.get(layer + ".running_mean")),
        toOptional(weights.get(layer + ".running_var")),
        mode == ForwardMode.TRAINING,
        MOMENTUM,
        EPSILON,
        true);
  }

  @Override
  public String toString() {
    return EnumLabels.of(this);
  }
}
