package org.synfp.torch.gan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.gan.ridge.RidgeLayout;
import org.synfp.torch.gan.ridge.RidgeTextureGenerator;
import org.synfp.torch.nn.ImageTensors;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TorchRuntime;

/**
 * Generates patches from a GAN snapshot. Any patch may be a copy of a real print until an audit
 * shows otherwise. Thread-safe, except for {@link #close}.
 */
public final class GanSampler implements AutoCloseable {
  static final String KIND = "gan";

  private final GanShape shape;
  private final int ppi;
  private final GrowthStage stage;
  private final GeneratorNetwork generator;
  private final TorchRuntime runtime;
  private final ParameterStore weights;
  private final RidgeTextureGenerator textureGenerator = new RidgeTextureGenerator();

  /** Empty unless the network draws layouts. */
  private final ParameterStore textureWeights;

  private GanSampler(ModelArchive model, Device device) {
    shape = GanShape.readMetadata(model);
    ppi = (int) model.getNumber("ppi", 1, Integer.MAX_VALUE);
    int resolution =
        Integer.highestOneBit(
            (int)
                model.getNumber(
                    "side",
                    TrainingSchedule.getInitialResolution(shape),
                    shape.getMaxResolution()));
    stage =
        new GrowthStage(
            resolution,
            model.getNumber("blend", resolution == GanShape.BASE_RESOLUTION ? 1 : 0, 1));
    generator = shape.createGenerator();
    runtime = TorchRuntime.forDevice(device);
    weights =
        ParameterStore.forTraining(model.tensors("", generator.getRegistry().getShapes()), runtime);
    textureWeights =
        ParameterStore.forTraining(
            shape.generatesLayout()
                ? model.tensors(
                    RidgeTextureGenerator.PREFIX, textureGenerator.getRegistry().getShapes())
                : Map.of(),
            runtime);
  }

  /**
   * Loads a {@linkplain GanSnapshot#file snapshot}.
   *
   * @throws IllegalArgumentException naming {@code file}, if it is not a GAN snapshot
   */
  public static GanSampler load(Path file, Device device) throws IOException {
    return new GanSampler(ModelFiles.read(file, KIND), device);
  }

  static ModelArchive createArchive(
      GanShape shape, int ppi, GrowthStage stage, Map<String, TensorData> weights) {
    Map<String, Object> metadata = new HashMap<>(shape.toMetadata());
    metadata.putAll(Map.of("ppi", ppi, "side", stage.resolution(), "blend", stage.blend()));
    return ModelArchive.of(KIND, metadata, weights);
  }

  /** Returns the network's dimensions. */
  public GanShape shape() {
    return shape;
  }

  /**
   * Generates the patch for {@code seed}, deterministically on one machine. The output of a network
   * that is still growing is upsampled to the full size.
   */
  public GreyImage sample(long seed) {
    return runtime.runInference(
        () -> {
          RandomTensorSource randomSource = new RandomTensorSource(new Chance(seed), runtime);
          Tensor image = generator.generateImages(weights, randomSource, 1, stage, false);
          while (image.size(2) < shape.getMaxResolution()) {
            image = StatelessLayers.upsample(image);
          }
          if (shape.generatesLayout()) {
            image =
                textureGenerator.renderPatches(
                    textureWeights, new RidgeLayout(image), randomSource);
          }
          return ImageTensors.toImage(ImageTensors.toBytes(image), ppi);
        });
  }

  @Override
  public void close() {
    weights.close();
    textureWeights.close();
  }
}
