package org.synfp.torch.render;

import com.google.auto.service.AutoService;
import java.util.Optional;
import org.synfp.core.appearance.PixelPipeline;
import org.synfp.core.appearance.PixelPipelineProvider;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.neural.DeviceNames;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TorchRuntime;

/** Provides the {@code learned} generator's pipeline for libtorch's devices. */
@AutoService(PixelPipelineProvider.class)
public final class TorchPipelineProvider implements PixelPipelineProvider {
  /** Loads nothing. */
  public TorchPipelineProvider() {}

  @Override
  public Optional<PixelPipeline> createPipeline(
      TextureModel model, TextureNetwork network, String device) {
    Optional<TorchRuntime> runtime =
        device.equals(DeviceNames.TORCH_CPU)
            ? Optional.of(TorchRuntime.forDevice(Device.CPU))
            : TorchRuntime.findGpu(new Device(device));
    return runtime.map(found -> new BatchPipeline(model, network, found));
  }
}
