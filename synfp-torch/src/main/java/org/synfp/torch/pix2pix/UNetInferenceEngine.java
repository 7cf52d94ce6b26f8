package org.synfp.torch.pix2pix;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.api.Chance;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.DynamicBatcher;
import org.synfp.torch.nn.ImageTensors;
import org.synfp.torch.nn.InferenceFunction;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TorchRuntime;

/** Runs a trained U-Net on a device. Thread-safe. */
final class UNetInferenceEngine implements AutoCloseable {
  private final Architecture architecture;
  private final Pix2pixNetwork uNet;
  private final ForwardMode mode;
  private final Encoder encoder;
  private final ParameterStore weights;
  private final TorchRuntime runtime;
  private final InferenceFunction network;

  UNetInferenceEngine(
      Architecture architecture,
      Map<String, TensorData> values,
      ForwardMode mode,
      Encoder encoder,
      TorchRuntime runtime) {
    this.architecture = architecture;
    uNet = architecture.createNetwork();
    this.mode = mode;
    this.encoder = encoder;
    this.runtime = runtime;
    weights = ParameterStore.forInference(values, runtime);
    network = DynamicBatcher.wrapNetwork(runtime, this::forward);
  }

  /** Returns the prints for {@code inputs}: the maps, then the noise. */
  private Tensor forward(List<Tensor> inputs) {
    List<Tensor> noise = inputs.subList(1, inputs.size());
    return ImageTensors.toBytes(upsample(uNet.forward(weights, inputs.get(0), noise, mode)));
  }

  /** Converts {@code images} to a batch tensor at the network's resolution. */
  static Tensor toBatchTensor(
      List<GreyImage> images, Architecture architecture, UnaryOperator<Tensor> toDevice) {
    Tensor batch = ImageTensors.toBatch(images, toDevice);
    return architecture.shrink() == 1
        ? batch
        : torch.avg_pool2d(batch, architecture.shrink(), architecture.shrink());
  }

  private Tensor upsample(Tensor prints) {
    if (architecture.shrink() == 1) {
      return prints;
    }
    long[] size = {prints.size(2) * architecture.shrink(), prints.size(3) * architecture.shrink()};
    return torch.upsample_bicubic2d(prints, size, false);
  }

  /**
   * Renders {@code template} centred on the network's canvas, and crops the result to the
   * template's size.
   */
  GreyImage render(Template template, Chance random) {
    int width = architecture.computeCanvasSize(template.width());
    int height = architecture.computeCanvasSize(template.height());
    int left = (width - template.width()) / 2;
    int top = (height - template.height()) / 2;
    List<Minutia> centred =
        template.minutiae().stream()
            .map(m -> Minutia.of(m.x() + left, m.y() + top, m.direction(), m.type()))
            .toList();
    GreyImage map = encodeMinutiaeMap(Template.of(width, height, centred));
    return runtime.runInference(
        () -> {
          Tensor input =
              toBatchTensor(List.of(map), architecture, runtime::moveToDeviceForInference);
          List<Tensor> inputs = new ArrayList<>(List.of(input));
          inputs.addAll(uNet.sampleNoise(input, mode, new RandomTensorSource(random, runtime)));
          Tensor canvas = network.apply(inputs);
          Tensor cropped =
              canvas.narrow(2, top, template.height()).narrow(3, left, template.width());
          return ImageTensors.toImage(cropped, GreyImage.STANDARD_PPI);
        });
  }

  GreyImage encodeMinutiaeMap(Template template) {
    return encoder.encode(template);
  }

  @Override
  public void close() {
    weights.close();
  }
}
