package org.synfp.torch.nn;

import org.bytedeco.pytorch.GeneratorOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.api.Chance;

/**
 * The random tensors of one step or one sample. It is valid only as long as the tensors of its
 * pointer scope.
 */
public final class RandomTensorSource {
  private final Chance random;
  private final TorchRuntime runtime;
  private final GeneratorOptional generator;

  /** Creates a source that is seeded from {@code random}. */
  public RandomTensorSource(Chance random, TorchRuntime runtime) {
    this.random = random;
    this.runtime = runtime;
    generator = new GeneratorOptional(torch.createCPUGenerator(random.bits()));
  }

  /** Returns the source of random scalars. */
  public Chance getRandom() {
    return random;
  }

  /** Returns a tensor of standard normal values. */
  public Tensor sampleNormal(long... shape) {
    return runtime.moveToDevice(torch.empty(shape).normal_(0, 1, generator));
  }

  /** Returns a tensor that is uniformly distributed from 0 to 1. */
  public Tensor sampleUniform(long... shape) {
    return runtime.moveToDevice(torch.empty(shape).uniform_(0, 1, generator));
  }

  /** Returns one standard normal value for each pixel of the batch {@code x}. */
  public Tensor samplePixelNoise(Tensor x) {
    return sampleNormal(x.size(0), 1, x.size(2), x.size(3));
  }
}
