package org.synfp.core.appearance;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.neural.DeviceNames;

/**
 * The {@code learned} generator. Its options are {@code model}, a file or {@code bundled:PRESET},
 * and {@code device}, by default the CPU.
 */
@AutoService(Generator.class)
public final class LearnedGenerator implements Generator {
  private final Supplier<Generator> defaultGenerator = Suppliers.memoize(() -> with(Options.NONE));

  /** Creates the provider without loading a model. */
  public LearnedGenerator() {}

  @Override
  public String name() {
    return TextureModel.KIND;
  }

  @Override
  public String description() {
    return "a small network renders ridges with a real sensor's appearance (options: model,"
        + " device)";
  }

  @Override
  public Generator with(Options options) {
    options.allowOnly(this, "model", "device");
    Optional<String> name = options.text("model");
    try {
      TextureModel model =
          name.isPresent()
              ? TextureModel.loadByName(name.get())
              : TextureModel.getBundled(TextureModel.DEFAULT_PRESET);
      return model.createGenerator(options.text("device").orElse(DeviceNames.CPU));
    } catch (IOException e) {
      throw new IllegalArgumentException("the model cannot be read: " + e, e);
    }
  }

  @Override
  public GreyImage render(Contact contact, Chance chance) {
    return defaultGenerator.get().render(contact, chance);
  }

  @Override
  public Optional<String> modelChecksum() {
    return defaultGenerator.get().modelChecksum();
  }
}
