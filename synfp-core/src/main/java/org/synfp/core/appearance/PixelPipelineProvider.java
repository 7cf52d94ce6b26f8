package org.synfp.core.appearance;

import java.util.Optional;
import org.synfp.core.neural.TextureNetwork;

/** The service through which {@code synfp-torch} renders batches on a device. */
public interface PixelPipelineProvider {
  /**
   * Returns a pipeline on {@code device}, or empty if that is {@code auto} and there is no GPU.
   *
   * @param network the network of {@code model}
   * @throws IllegalArgumentException if the device is unavailable or its libraries do not load
   */
  Optional<PixelPipeline> createPipeline(TextureModel model, TextureNetwork network, String device);
}
