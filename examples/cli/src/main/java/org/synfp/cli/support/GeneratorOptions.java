package org.synfp.cli.support;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.torch.learned.LearnedModel;
import picocli.CommandLine.Option;

/** The options that select the image generator. */
public final class GeneratorOptions {
  private static final String LEARNED = "learned";
  private static final ImmutableSet<String> WITHOUT_MODEL =
      ImmutableSet.of("gabor", "ink", "random-sensor");

  @Option(
      names = "--generator",
      paramLabel = "NAME",
      description =
          "learned (default), gabor (faster), ink (default for latents), random-sensor,"
              + " pix2pix or a plug-in.")
  @Nullable String generatorName;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "The generator's model, from 'fit' or 'train' (default: a bundled one).")
  @Nullable String model;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description = "The minutiae map encoder that a pix2pix .pth model was trained with.")
  @Nullable String encoderName;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description =
          "The inference device: cpu (default for learned), auto (default for pix2pix), cuda,"
              + " cuda:N, or torch-cpu: the GPU's batched pipeline on the CPU.")
  @Nullable String device;

  /**
   * Returns a preset's recipe with the selected generator. A fitted model supplies the image size
   * and, if {@code presetName} is null, the population parameters.
   */
  public Recipe createPresetRecipe(@Nullable String presetName) throws IOException {
    Recipe recipe = Recipe.preset(presetName == null ? CaptureProfile.DEFAULT_PRESET : presetName);
    if (model != null && Objects.requireNonNullElse(generatorName, LEARNED).equals(LEARNED)) {
      Path modelFile = Path.of(model);
      recipe =
          presetName == null
              ? LearnedModel.recipe(modelFile)
              : LearnedModel.recipe(modelFile, recipe);
    }
    return applyTo(recipe);
  }

  /** Applies these options to every plain profile of {@code recipe}. */
  Recipe applyTo(Recipe recipe) {
    boolean hasSeveralProfiles = recipe.withoutLatents().profiles().size() > 1;
    return recipe.withProfiles(
        recipe.profiles().stream()
            .map(
                profile ->
                    profile.latents().isPresent()
                        ? profile
                        : profile.withGenerator(
                            configureGenerator(profile.generator(), hasSeveralProfiles)))
            .toList());
  }

  /**
   * Applies these options to {@code current}, whose own options are kept only if the generator is
   * unchanged. A model replaces a generator that accepts none with {@code learned}. Among several
   * profiles, the device is set only for generators that use one.
   */
  private Step configureGenerator(Step current, boolean hasSeveralProfiles) {
    boolean needsLearned = model != null && WITHOUT_MODEL.contains(current.name());
    String name =
        Objects.requireNonNullElse(generatorName, needsLearned ? LEARNED : current.name());
    Step step = current.name().equals(name) ? current : Step.of(name);
    step = model == null ? step : step.with("model", model);
    step = encoderName == null ? step : step.with("encoder", encoderName);
    return device == null || (hasSeveralProfiles && WITHOUT_MODEL.contains(name))
        ? step
        : step.with("device", device);
  }
}
