package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Encoder;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.Safetensors;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TorchRuntime;

/**
 * The {@code pix2pix} generator, which uses only the minutiae of a contact. Its options are {@code
 * model}, a file from {@link Pix2pixTraining} or a {@code .pth} file of the paper's authors, by
 * default the bundled model; {@code encoder} and its {@code direction}, which a {@code .pth} file
 * does not record; {@code mode}, {@code authors} or {@code eval}; and {@code device}.
 */
@AutoService(Generator.class)
public final class Pix2pixGenerator implements Generator {
  private static final String BUNDLED_MODEL_RESOURCE = "bundled.safetensors";
  private static final String BUNDLED_MODEL_NAME = "the bundled model";

  private final Supplier<Generator> defaultGenerator = Suppliers.memoize(() -> with(Options.NONE));

  private record LoadedGenerator(UNetInferenceEngine engine, String checksum) implements Generator {
    @Override
    public String name() {
      return Pix2pixModel.KIND;
    }

    @Override
    public GreyImage render(Contact contact, Chance random) {
      return engine.render(contact.template(), random);
    }

    @Override
    public boolean preservesGroundTruth() {
      return false;
    }

    @Override
    public Optional<String> modelChecksum() {
      return Optional.of(checksum);
    }
  }

  /** Creates the provider without loading a model. */
  public Pix2pixGenerator() {}

  @Override
  public String name() {
    return Pix2pixModel.KIND;
  }

  @Override
  public String description() {
    return "a U-Net renders a minutiae map (options: model, encoder, mode, device)";
  }

  @Override
  public boolean preservesGroundTruth() {
    return false;
  }

  @Override
  public GreyImage render(Contact contact, Chance random) {
    return defaultGenerator.get().render(contact, random);
  }

  @Override
  public Optional<String> modelChecksum() {
    return defaultGenerator.get().modelChecksum();
  }

  @Override
  public Generator with(Options options) {
    options.allowOnly(this, "model", "encoder", "direction", "mode", "device");

    try {
      return loadGenerator(options);
    } catch (IOException e) {
      throw new IllegalArgumentException("the model cannot be read: " + e, e);
    }
  }

  private static Generator loadGenerator(Options options) throws IOException {
    Device device = options.text("device").map(Device::new).orElse(Device.AUTO);
    Optional<Path> file = options.text("model").map(Path::of);
    ByteSource bytes =
        file.map(ModelFiles::toByteSource).orElseGet(Pix2pixGenerator::getBundledModel);
    Pix2pixModel model =
        file.isPresent()
            ? Pix2pixModel.read(file.get())
            : Pix2pixModel.of(Safetensors.read(bytes, BUNDLED_MODEL_NAME, Pix2pixModel.KIND));
    Encoder encoder =
        resolveEncoder(model, options, file.map(Path::toString).orElse(BUNDLED_MODEL_NAME));
    return new LoadedGenerator(
        new UNetInferenceEngine(
            model.architecture(),
            model.weights(),
            options.text("mode").map(ForwardMode::parseInferenceMode).orElse(model.mode()),
            encoder,
            TorchRuntime.forDevice(device)),
        bytes.hash(Hashing.sha256()).toString());
  }

  private static ByteSource getBundledModel() {
    return Resources.asByteSource(
        requireNonNull(Pix2pixGenerator.class.getResource(BUNDLED_MODEL_RESOURCE)));
  }

  private static Encoder resolveEncoder(Pix2pixModel model, Options options, String modelName) {
    Optional<String> requestedEncoder = options.text("encoder");
    Optional<String> direction = options.text("direction");
    if (model.encoder().isEmpty()) {
      checkArgument(
          requestedEncoder.isPresent(),
          "%s does not record which encoder it was trained with: set the option 'encoder'",
          modelName);
      Options encoderOptions =
          Options.NONE.with("sizes", "published").with("direction", direction.orElse("iso"));
      return Plugins.find(Encoder.class, requestedEncoder.get()).with(encoderOptions);
    }
    checkArgument(direction.isEmpty(), "the option 'direction' is only for a .pth file");
    String trainedEncoder = model.encoder().get();
    checkArgument(
        requestedEncoder.orElse(trainedEncoder).equals(trainedEncoder),
        "%s was trained with the encoder '%s', not '%s'",
        modelName,
        trainedEncoder,
        requestedEncoder.orElse(trainedEncoder));
    return Plugins.find(Encoder.class, trainedEncoder).with(Options.NONE);
  }
}
