package org.synfp.torch.learned;

import java.io.IOException;
import java.nio.file.Path;
import org.synfp.api.Generator;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.appearance.FittedSensor;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.calibration.FittedRecipes;
import org.synfp.torch.Device;

/**
 * The appearance model of one sensor: a small network's weights, statistics of ink and contrast,
 * and the sensor background. A model from {@link SensorFit} also has the parameters of the sensor's
 * subject population. It holds no finger's image, ridges or minutiae. Immutable.
 */
public final class LearnedModel {
  private final TextureModel model;

  LearnedModel(TextureModel model) {
    this.model = model;
  }

  /** Returns the default model in this library's jar, which is of an optical sensor. */
  public static LearnedModel bundled() {
    return new LearnedModel(TextureModel.getBundled(TextureModel.DEFAULT_PRESET));
  }

  /**
   * Reads a model file. Any ridges in the maps of a file from release 0.1.0 are removed in memory.
   *
   * @throws IllegalArgumentException if {@code file} is truncated, not a synfp model or of another
   *     kind
   */
  public static LearnedModel load(Path file) throws IOException {
    return new LearnedModel(TextureModel.load(file));
  }

  /**
   * Returns a recipe for new subjects on the sensor modelled in {@code file}. They follow the
   * fitted population, or the {@code optical} preset if the model has only an appearance.
   *
   * @throws IllegalArgumentException if {@code file} is truncated, not a synfp model or of another
   *     kind
   */
  public static Recipe recipe(Path file) throws IOException {
    return FittedRecipes.createRecipe(TextureModel.loadByName(file.toString()))
        .withGenerator(createGeneratorStep(file));
  }

  /**
   * Returns {@code subjectRecipe} on the sensor modelled in {@code file}: with its appearance and,
   * if it was fitted, its frame.
   *
   * @throws IllegalArgumentException if {@code file} is truncated, not a synfp model or of another
   *     kind
   */
  public static Recipe recipe(Path file, Recipe subjectRecipe) throws IOException {
    return TextureModel.loadByName(file.toString())
        .getFittedSensor()
        .map(sensor -> FittedRecipes.applyFrame(sensor, subjectRecipe))
        .orElse(subjectRecipe)
        .withGenerator(createGeneratorStep(file));
  }

  static Step createGeneratorStep(Path file) {
    return Step.of(TextureModel.KIND).with("model", file.toString());
  }

  /** Returns whether the matching difficulty was fitted from mated prints. */
  public boolean knowsDifficulty() {
    return model.getFittedSensor().map(FittedSensor::mated).orElse(false);
  }

  /** Writes a safetensors file. An existing {@code file} is replaced atomically. */
  public void save(Path file) throws IOException {
    model.save(file);
  }

  /**
   * Returns a generator that runs this model. On the CPU it loads no native code.
   *
   * @throws IllegalArgumentException if {@code device} is unavailable
   */
  public Generator generator(Device device) {
    return model.createGenerator(device.name());
  }

  TextureModel getTextureModel() {
    return model;
  }
}
