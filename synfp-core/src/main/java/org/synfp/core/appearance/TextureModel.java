package org.synfp.core.appearance;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.synfp.api.Generator;
import org.synfp.core.neural.DeviceNames;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.NetworkArchitecture;
import org.synfp.core.neural.Safetensors;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;

/**
 * The appearance model of one sensor: a small network's weights, statistics of ink and contrast,
 * and the sensor background. A fitted model also has the parameters of the sensor's subject
 * population. It holds no finger's image, ridges or minutiae. Immutable.
 */
public final class TextureModel {
  public static final String KIND = "learned";
  public static final String DEFAULT_PRESET = "optical";

  private static final String NETWORK_PREFIX = "painter.";
  private static final String BUNDLED_PREFIX = "bundled:";

  /** The setting that holds the checksum of maps that have passed {@link RidgeRemovalFilter}. */
  private static final String FILTERED_CHECKSUM = "maps.filtered";

  private static final Map<String, TextureModel> BUNDLED_MODELS = new ConcurrentHashMap<>();

  /** The model as it was read, whose SHA-256 datasets record. Its maps may hold ridges. */
  private final ModelArchive source;

  private final Supplier<String> checksum;
  private final boolean sourceIsRidgeFree;
  private final NetworkArchitecture network;
  private final Map<String, TensorData> weights;
  private final AppearanceModel appearance;
  private final Optional<FittedSensor> fittedSensor;

  private TextureModel(ModelArchive model) {
    source = model;
    checksum = Suppliers.memoize(() -> ModelFiles.computeChecksum(model));
    network = NetworkArchitecture.read(model);
    weights = model.tensors(NETWORK_PREFIX, network.getParameterShapes());
    AppearanceModel stored = AppearanceModel.read(model);

    sourceIsRidgeFree = stored.computeMapChecksum().equals(model.settings().get(FILTERED_CHECKSUM));
    appearance = sourceIsRidgeFree ? stored : stored.removeRidges();
    fittedSensor = FittedSensor.read(model);
  }

  /**
   * Returns a model of a newly trained network, with any ridges removed from {@code appearance}.
   */
  public static TextureModel of(
      NetworkArchitecture network, Map<String, TensorData> weights, AppearanceModel appearance) {
    return new TextureModel(
        encodeModel(network, weights, appearance.removeRidges(), Optional.empty()));
  }

  /** The maps of {@code appearance} must have been filtered. */
  private static ModelArchive encodeModel(
      NetworkArchitecture network,
      Map<String, TensorData> weights,
      AppearanceModel appearance,
      Optional<FittedSensor> fittedSensor) {
    Map<String, Object> settings = new HashMap<>(network.getSettings());
    Map<String, TensorData> tensors = new HashMap<>();
    appearance.write(settings, tensors);
    settings.put(FILTERED_CHECKSUM, appearance.computeMapChecksum());
    fittedSensor.ifPresent(fitted -> fitted.write(settings));
    weights.forEach((name, values) -> tensors.put(NETWORK_PREFIX + name, values));
    return ModelArchive.of(KIND, settings, tensors);
  }

  public NetworkArchitecture getNetwork() {
    return network;
  }

  public Map<String, TensorData> getWeights() {
    return weights;
  }

  public TextureModel with(FittedSensor fitted) {
    return new TextureModel(encodeModel(network, weights, appearance, Optional.of(fitted)));
  }

  /** The maps of {@code other} must be those of {@link #getAppearance}. */
  public TextureModel with(AppearanceModel other) {
    return new TextureModel(encodeModel(network, weights, other, fittedSensor));
  }

  public AppearanceModel getAppearance() {
    return appearance;
  }

  /**
   * Reads a model file. Any ridges in the maps of a file from release 0.1.0 are removed in memory.
   *
   * @throws IllegalArgumentException if {@code file} is truncated, not a synfp model or of another
   *     kind
   */
  public static TextureModel load(Path file) throws IOException {
    return new TextureModel(ModelFiles.read(file, KIND));
  }

  /** Writes a safetensors file. An existing {@code file} is replaced atomically. */
  public void save(Path file) throws IOException {
    ModelFiles.write(
        sourceIsRidgeFree ? source : encodeModel(network, weights, appearance, fittedSensor), file);
  }

  /**
   * Loads the model that {@code name}, the generator's {@code model} option, specifies: a file, or
   * {@code bundled:PRESET}.
   */
  public static TextureModel loadByName(String name) throws IOException {
    return name.startsWith(BUNDLED_PREFIX)
        ? getBundled(name.substring(BUNDLED_PREFIX.length()))
        : load(Path.of(name));
  }

  /** Returns the model of {@code preset} in this library's jar, which is read once. */
  public static TextureModel getBundled(String preset) {
    return BUNDLED_MODELS.computeIfAbsent(preset, TextureModel::readBundled);
  }

  private static TextureModel readBundled(String preset) {
    String name = BUNDLED_PREFIX + preset;
    URL resource = TextureModel.class.getResource(preset + ".safetensors");
    if (resource == null) {
      throw new IllegalArgumentException("there is no model " + name);
    }
    try {
      return new TextureModel(Safetensors.read(Resources.asByteSource(resource), name, KIND));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the sensor's frame and subjects, if the model was fitted and not only trained. */
  public Optional<FittedSensor> getFittedSensor() {
    return fittedSensor;
  }

  /** Returns the SHA-256 of the file that the model was read from, in hexadecimal. */
  public String getChecksum() {
    return checksum.get();
  }

  /**
   * Returns a generator that runs this model.
   *
   * @throws IllegalArgumentException if {@code device} is unknown or unavailable
   */
  public Generator createGenerator(String device) {
    PixelPipeline pipeline =
        findBatchedPipeline(DeviceNames.normalizeDeviceName(device))
            .orElseGet(() -> new JavaPixelPipeline(this));
    return new LearnedRenderer(this, pipeline);
  }

  /**
   * Returns empty if {@code device} selects plain Java, in which a format 1 network always runs.
   */
  private Optional<PixelPipeline> findBatchedPipeline(String device) {
    if (device.equals(DeviceNames.CPU) || !(network instanceof TextureNetwork textureNetwork)) {
      return Optional.empty();
    }
    Optional<PixelPipelineProvider> provider =
        ServiceLoader.load(PixelPipelineProvider.class, TextureModel.class.getClassLoader())
            .findFirst();
    checkArgument(
        provider.isPresent() || device.equals(DeviceNames.AUTO),
        "device '%s' requires the synfp-torch library",
        device);
    return provider.flatMap(found -> found.createPipeline(this, textureNetwork, device));
  }
}
