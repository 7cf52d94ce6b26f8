package org.synfp.torch.pix2pix;

import static org.synfp.torch.nn.TensorOps.concatChannels;
import static org.synfp.torch.nn.TensorOps.convolve;
import static org.synfp.torch.nn.TensorOps.convolveTransposed;
import static org.synfp.torch.nn.TensorOps.leakyRelu;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;

/**
 * The paper's generator. Its tensors are named as in the authors' checkpoints, which index the
 * layers of nested PyTorch {@code Sequential} modules.
 */
record UNet(Architecture architecture) implements Pix2pixNetwork {
  /** This level and those inside it, except the innermost, end in a dropout of 0.5. */
  private static final int FIRST_DROPOUT_LEVEL = 5;

  /** The names of one level's layers. Level 1 is the outermost. */
  record Level(int number, int depth) {
    private String getLayerName(int index) {
      return (number == 1 ? "model.model." : "model.model.1.model." + "3.model.".repeat(number - 2))
          + index;
    }

    boolean isIntermediate() {
      return number > 1 && number < depth;
    }

    String getDownConvName() {
      return getLayerName(number == 1 ? 0 : 1);
    }

    String getDownNormName() {
      return getLayerName(2);
    }

    String getUpConvName() {
      return getLayerName(isIntermediate() ? 5 : 3);
    }

    String getUpNormName() {
      return getLayerName(isIntermediate() ? 6 : 4);
    }
  }

  @Override
  public Map<String, long[]> getParameterShapes() {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (int number = 1; number <= architecture.depth(); number++) {
      Level level = new Level(number, architecture.depth());
      long outerChannels = architecture.getChannelCount(number - 1);
      long innerChannels = architecture.getChannelCount(number);
      shapes.put(
          level.getDownConvName() + ".weight", new long[] {innerChannels, outerChannels, 4, 4});
      long concatenatedChannels =
          number == architecture.depth() ? innerChannels : 2 * innerChannels;
      shapes.put(
          level.getUpConvName() + ".weight",
          new long[] {concatenatedChannels, outerChannels, 4, 4});
      if (architecture.norm() == Norm.INSTANCE) {
        shapes.put(level.getDownConvName() + ".bias", new long[] {innerChannels});
      }
      if (architecture.norm() == Norm.INSTANCE || number == 1) {
        shapes.put(level.getUpConvName() + ".bias", new long[] {outerChannels});
      }
      if (level.isIntermediate()) {
        architecture.norm().addParameterShapes(shapes, level.getDownNormName(), innerChannels);
      }
      if (number > 1) {
        architecture.norm().addParameterShapes(shapes, level.getUpNormName(), outerChannels);
      }
    }
    return shapes;
  }

  /** Returns one tensor for each dropout layer, which is positive where an activation is kept. */
  @Override
  public List<Tensor> sampleNoise(Tensor maps, ForwardMode mode, RandomTensorSource random) {
    List<Tensor> noise = new ArrayList<>();
    if (mode != ForwardMode.EVAL) {
      for (int number = FIRST_DROPOUT_LEVEL; number < architecture.depth(); number++) {
        int outerLevel = number - 1;
        noise.add(
            random.sampleNormal(
                maps.size(0),
                architecture.getChannelCount(outerLevel),
                maps.size(2) >> outerLevel,
                maps.size(3) >> outerLevel));
      }
    }
    return noise;
  }

  @Override
  public Tensor forward(ParameterStore weights, Tensor maps, List<Tensor> noise, ForwardMode mode) {
    return forwardLevel(new Level(1, architecture.depth()), weights, maps, noise, mode).tanh();
  }

  private Tensor forwardLevel(
      Level level, ParameterStore weights, Tensor input, List<Tensor> noise, ForwardMode mode) {
    Tensor x =
        convolve(
            input,
            weights.get(level.getDownConvName() + ".weight"),
            weights.find(level.getDownConvName() + ".bias"),
            2,
            1);
    if (level.isIntermediate()) {
      x = architecture.norm().apply(x, weights, level.getDownNormName(), mode);
    }
    if (level.number() < architecture.depth()) {
      Tensor skip = leakyRelu(x);
      x =
          concatChannels(
              skip,
              forwardLevel(
                  new Level(level.number() + 1, architecture.depth()), weights, skip, noise, mode));
    }
    x =
        convolveTransposed(
            x.relu_(),
            weights.get(level.getUpConvName() + ".weight"),
            weights.find(level.getUpConvName() + ".bias"));
    if (level.number() > 1) {
      x = architecture.norm().apply(x, weights, level.getUpNormName(), mode);
    }
    int dropoutIndex = level.number() - FIRST_DROPOUT_LEVEL;
    return dropoutIndex >= 0 && dropoutIndex < noise.size()
        ? TensorOps.multiply(x.mul(noise.get(dropoutIndex).gt(new Scalar(0))), 2)
        : x;
  }
}
