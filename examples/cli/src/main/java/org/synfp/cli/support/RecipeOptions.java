package org.synfp.cli.support;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.RecipeFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that describe a population: a preset or a recipe file, and overrides of its values.
 */
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class RecipeOptions {

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      completionCandidates = PresetNames.class,
      description = "One of ${COMPLETION-CANDIDATES}; the first is the default.")
  public @Nullable String presetName;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description =
          "A JSON recipe, such as a dataset's recipe.json, instead of a preset. "
              + "Other options override its values.")
  public @Nullable Path recipeFile;

  @Option(
      names = "--profile",
      paramLabel = "NAME|MODEL",
      description =
          "A capture profile instead of the recipe's: a preset's name, ink, or a model from 'fit'."
              + " Repeat it to capture the same people in several ways.")
  List<String> profileNames = new ArrayList<>();

  @Option(
      names = "--subjects",
      paramLabel = "N",
      description = "Number of subjects (default: from the preset, usually 100).")
  public @Nullable Integer subjectCount;

  @Option(
      names = "--fingers",
      paramLabel = "N",
      description =
          "Fingers per subject, 1 to 10: right before left, in the order index, middle, ring, "
              + "little, thumb (default: from the preset, usually 2).")
  @Nullable Integer fingerCount;

  @Option(
      names = "--impressions",
      paramLabel = "N",
      description =
          "Impressions per finger and profile, up to 1000 (default: from the preset, usually 8).")
  public @Nullable Integer impressionCount;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The random seed; another seed generates other subjects (default: 1).")
  @Nullable Long seed;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description =
          "Frame in pixels at 500 ppi, 32 to 3200 per side; images scale with --ppi. A small frame"
              + " crops the finger (default: from the preset, usually 400x500).")
  @Nullable ImageSize size;

  @Option(
      names = "--image-size",
      paramLabel = "WxH",
      description = "Exact image size in pixels at --ppi, instead of --size.")
  @Nullable ImageSize imageSize;

  @Option(
      names = "--ppi",
      paramLabel = "N",
      description = "Resolution, 250 to 1000 (default: 500).")
  @Nullable Integer ppi;

  @Option(
      names = "--latent",
      paramLabel = "NAME=VALUE",
      description =
          "A latent print option: grades, developments, surfaces, backgrounds (a directory of "
              + "photos), overlay or rotation.")
  Map<String, String> latentOptions = new LinkedHashMap<>();

  @Option(
      names = "--pattern",
      paramLabel = "CLASS",
      description =
          "One class for all fingers: arch, tented-arch, left-loop, right-loop or whorl; one whorl"
              + " shape: concentric, spiral, double-loop, central-pocket-loop or accidental; or a"
              + " distribution: natural or paper.")
  @Nullable String pattern;

  @Mixin PeopleOptions peopleOptions;

  @Mixin GeneratorOptions generatorOptions;

  /** A population and the output settings of its recipe file. */
  public record Selection(Population population, Output output) {}

  public static final class PresetNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Recipe.presets().iterator();
    }
  }

  public Selection resolveSelection() throws IOException {
    if (recipeFile == null) {
      return new Selection(
          Population.of(
              applyOverrides(applyProfiles(generatorOptions.createPresetRecipe(presetName)))),
          Output.STANDARD);
    }
    if (presetName != null) {
      throw new IllegalArgumentException("specify --preset or --recipe, not both");
    }
    RecipeFile file = RecipeFile.read(recipeFile);
    Recipe recipe = applyProfiles(generatorOptions.applyTo(file.recipe()));
    if (!profileNames.isEmpty()
        || !getGeneratorNames(recipe).equals(getGeneratorNames(file.recipe()))) {
      file = file.withoutModelChecksum();
    }
    Population population = Population.of(applyOverrides(recipe));
    file.checkReproducedBy(population);
    return new Selection(population, file.output());
  }

  private static List<String> getGeneratorNames(Recipe recipe) {
    return recipe.profiles().stream().map(profile -> profile.generator().name()).toList();
  }

  private Recipe applyProfiles(Recipe recipe) throws IOException {
    if (profileNames.isEmpty()) {
      return recipe;
    }
    if (generatorOptions.model != null) {
      throw new IllegalArgumentException(
          "with --profile, specify a model as --profile MODEL, not as --model");
    }
    List<CaptureProfile> profiles = new ArrayList<>();
    for (String name : profileNames) {
      profiles.add(CaptureProfile.named(name));
    }
    return generatorOptions.applyTo(recipe.withProfiles(profiles));
  }

  private Recipe applyOverrides(Recipe baseRecipe) {
    if (size != null && imageSize != null) {
      throw new IllegalArgumentException("specify --size or --image-size, not both");
    }
    Recipe recipe = baseRecipe;
    recipe = subjectCount == null ? recipe : recipe.withSubjects(subjectCount);
    recipe = fingerCount == null ? recipe : recipe.withFingers(fingerCount);
    recipe = impressionCount == null ? recipe : recipe.withImpressions(impressionCount);
    recipe = seed == null ? recipe : recipe.withSeed(seed);
    recipe = size == null ? recipe : recipe.withSize(size.width(), size.height());
    recipe =
        imageSize == null ? recipe : recipe.withImageSize(imageSize.width(), imageSize.height());
    recipe = pattern == null ? recipe : recipe.withPatterns(pattern);
    recipe = ppi == null ? recipe : recipe.withPpi(ppi);
    if (!latentOptions.isEmpty()) {
      if (recipe.latents().isEmpty()) {
        throw new IllegalArgumentException("--latent requires --preset latent or --profile latent");
      }
      recipe = recipe.withLatents(new Options(latentOptions));
    }
    return peopleOptions.applyTo(recipe);
  }
}
