package org.synfp.torch.pix2pix;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * The generator of {@link Pix2pixVariant#COMPACT}. It differs from {@link UNet} in how it continues
 * ridges far from any minutia, where the map does not determine their phase.
 *
 * <ul>
 *   <li>The inner levels upsample bilinearly. A transposed convolution there would supply a phase
 *       from its own grid, which shows as a lattice.
 *   <li>At the second level, whose cells are about one ridge period wide, noise supplies a phase
 *       and residual layers join the ridges of neighbouring cells.
 * </ul>
 */
record CompactUNet(Architecture architecture) implements Pix2pixNetwork {
  private static final int RIDGE_LEVEL = 2;
  private static final int RESIDUAL_LAYER_COUNT = 4;
  private static final double RESIDUAL_SCALE = 0.3;
  private static final String NOISE_SCALE = "noise.weight";
  private static final String OUTPUT_BIAS = "up1.bias";

  @Override
  public Map<String, long[]> getParameterShapes() {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (int level = 1; level <= architecture.depth(); level++) {
      long outer = architecture.getChannelCount(level - 1);
      long inner = architecture.getChannelCount(level);
      long concatenated = level == architecture.depth() ? inner : 2 * inner;
      shapes.put("down" + level + ".weight", new long[] {inner, outer, 4, 4});
      shapes.put(
          "up" + level + ".weight",
          level <= RIDGE_LEVEL
              ? new long[] {concatenated, outer, 4, 4}
              : new long[] {outer, concatenated, 3, 3});
      if (isIntermediate(level)) {
        architecture.norm().addParameterShapes(shapes, "down" + level + ".norm", inner);
      }
      if (level > 1) {
        architecture.norm().addParameterShapes(shapes, "up" + level + ".norm", outer);
      }
    }
    long channelCount = architecture.getChannelCount(RIDGE_LEVEL);
    for (int layer = 1; layer <= RESIDUAL_LAYER_COUNT; layer++) {
      shapes.put("residual" + layer + ".weight", new long[] {channelCount, channelCount, 3, 3});
      architecture.norm().addParameterShapes(shapes, "residual" + layer + ".norm", channelCount);
    }
    shapes.put(NOISE_SCALE, new long[] {1, channelCount, 1, 1});
    shapes.put(OUTPUT_BIAS, new long[] {1});
    return shapes;
  }

  private boolean isIntermediate(int level) {
    return level > 1 && level < architecture.depth();
  }

  @Override
  public List<Tensor> sampleNoise(Tensor maps, ForwardMode mode, RandomTensorSource random) {
    Tensor channelsLast =
        random.sampleNormal(
            maps.size(0),
            maps.size(2) >> RIDGE_LEVEL,
            maps.size(3) >> RIDGE_LEVEL,
            architecture.getChannelCount(RIDGE_LEVEL));
    return List.of(channelsLast.permute(0, 3, 1, 2));
  }

  @Override
  public Tensor forward(ParameterStore weights, Tensor maps, List<Tensor> noise, ForwardMode mode) {
    return forwardLevel(1, weights, maps, noise.get(0), mode).tanh();
  }

  private Tensor forwardLevel(
      int level, ParameterStore weights, Tensor input, Tensor noise, ForwardMode mode) {
    Tensor x = TensorOps.convolve(input, weights.get("down" + level + ".weight"), null, 2, 1);
    if (isIntermediate(level)) {
      x = architecture.norm().apply(x, weights, "down" + level + ".norm", mode);
    }
    if (level < architecture.depth()) {
      Tensor skip = TensorOps.leakyRelu(x);
      Tensor inner = forwardLevel(level + 1, weights, skip, noise, mode);
      x =
          TensorOps.concatChannels(
              skip,
              level == RIDGE_LEVEL ? joinRidges(inner.add(skip), weights, noise, mode) : inner);
    }
    return upsample(level, x.relu_(), weights, mode);
  }

  private Tensor joinRidges(
      Tensor features, ParameterStore weights, Tensor noise, ForwardMode mode) {
    Tensor x = features.add(noise.to(features.scalar_type()).mul(weights.get(NOISE_SCALE)));
    for (int layer = 1; layer <= RESIDUAL_LAYER_COUNT; layer++) {
      String name = "residual" + layer;
      Tensor residual = TensorOps.convolve(x.relu(), weights.get(name + ".weight"), null, 1, 1);
      x =
          x.add(
              architecture.norm().apply(residual, weights, name + ".norm", mode),
              new Scalar(RESIDUAL_SCALE));
    }
    return x;
  }

  private Tensor upsample(int level, Tensor x, ParameterStore weights, ForwardMode mode) {
    Tensor kernel = weights.get("up" + level + ".weight");
    if (level == 1) {
      return TensorOps.convolveTransposed(x, kernel, weights.get(OUTPUT_BIAS));
    }
    String normName = "up" + level + ".norm";
    if (level <= RIDGE_LEVEL) {
      return architecture
          .norm()
          .apply(TensorOps.convolveTransposed(x, kernel, null), weights, normName, mode);
    }
    Tensor coarse =
        architecture
            .norm()
            .apply(TensorOps.convolve(x, kernel, null, 1, 1), weights, normName, mode);
    return torch.upsample_bilinear2d(coarse, new long[] {2 * x.size(2), 2 * x.size(3)}, false);
  }
}
