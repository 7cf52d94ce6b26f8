package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Generator;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.support.StoredGenerators;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Json;

/**
 * A recipe as a JSON file: a dataset's {@code recipe.json}, or one written by hand, which needs
 * only the settings that differ from its {@code preset}. Immutable.
 */
public final class RecipeFile {
  private static final int FORMAT_VERSION = 1;
  private static final String FITTED_WITHOUT_MATES_KEY = "fitted_without_mates";
  private static final ImmutableList<String> KEYS =
      ImmutableList.<String>builder()
          .addAll(RecipeJson.KEYS)
          .addAll(OutputJson.KEYS)
          .add(
              "format",
              "release",
              "model_checksum",
              "model_checksums",
              "backgrounds_checksum",
              "identity",
              FITTED_WITHOUT_MATES_KEY)
          .build();

  private final Recipe recipe;
  private final Output output;
  private final String release;

  /** The SHA-256 of each profile's model, by the profile's name. */
  private final Map<String, String> modelChecksums;

  private final @Nullable String backgroundsChecksum;
  private final @Nullable String storedIdentity;

  /** The names of the profiles whose models were fitted without mates; null if not recorded. */
  private final @Nullable List<String> fittedWithoutMates;

  private RecipeFile(
      Recipe recipe,
      Output output,
      String release,
      Map<String, String> modelChecksums,
      @Nullable String backgroundsChecksum,
      @Nullable String storedIdentity,
      @Nullable List<String> fittedWithoutMates) {
    this.fittedWithoutMates = fittedWithoutMates;
    this.recipe = recipe;
    this.output = output;
    this.release = release;
    this.modelChecksums = modelChecksums;
    this.backgroundsChecksum = backgroundsChecksum;
    this.storedIdentity = storedIdentity;
  }

  /**
   * Returns all settings of {@code population} except {@code device}, which is machine-specific.
   */
  public static RecipeFile of(Population population, Output output) {
    return new RecipeFile(
        withoutGeneratorOption("device", population.recipe()),
        population.recipe().latents().isPresent()
            ? output.with(GroundTruthMap.MASKS).with(GroundTruthMap.OVERLAYS)
            : output,
        ReleaseVersion.current(),
        getModelChecksums(population),
        population.backgroundsChecksum().orElse(null),
        null,
        population.recipe().profiles().stream()
            .filter(profile -> population.generator(profile).isFittedWithoutMates())
            .map(CaptureProfile::name)
            .toList());
  }

  private static Map<String, String> getModelChecksums(Population population) {
    Map<String, String> checksums = new TreeMap<>();
    for (CaptureProfile profile : population.recipe().profiles()) {
      population
          .generator(profile)
          .modelChecksum()
          .ifPresent(checksum -> checksums.put(profile.name(), checksum));
    }
    return checksums;
  }

  /**
   * Reads a recipe file.
   *
   * @throws IOException naming the file and the key, if a key is unknown or its value is invalid
   */
  public static RecipeFile read(Path file) throws IOException {
    return of(Json.read(file), file.toString());
  }

  /** As {@link #read}, from a string such as {@link #json} returns. */
  public static RecipeFile parse(String json) throws IOException {
    return of(Json.read(json, "the recipe"), "the recipe");
  }

  private static RecipeFile of(Json json, String sourceName) throws IOException {
    try {
      json.checkFormat(FORMAT_VERSION);
      json.validateKeys(KEYS);
      Recipe recipe = RecipeJson.parseRecipe(json);
      Map<String, String> modelChecksums = new TreeMap<>();
      json.find("model_checksum")
          .ifPresent(
              checksum -> modelChecksums.put(recipe.profiles().get(0).name(), checksum.asText()));
      json.find("model_checksums")
          .ifPresent(
              checksums -> modelChecksums.putAll(ProfileJson.parseOptions(checksums).values()));
      return new RecipeFile(
          recipe,
          OutputJson.parseOutput(json),
          json.find("release").map(Json::asText).orElse(ReleaseVersion.current()),
          modelChecksums,
          json.find("backgrounds_checksum").map(Json::asText).orElse(null),
          json.find("identity").map(Json::asText).orElse(null),
          json.find(FITTED_WITHOUT_MATES_KEY)
              .map(value -> parseProfileNames(value, recipe))
              .orElse(null));
    } catch (IllegalArgumentException e) {
      throw new IOException(sourceName + ": " + e.getMessage(), e);
    }
  }

  /** Parses a list of names, or a boolean that selects the first profile of {@code recipe}. */
  private static List<String> parseProfileNames(Json value, Recipe recipe) {
    if (value.isList()) {
      return value.asList().stream().map(Json::asText).toList();
    }
    return value.asBoolean() ? List.of(recipe.profiles().get(0).name()) : List.of();
  }

  /** Writes {@code file} atomically. */
  public void write(Path file) throws IOException {
    AtomicFile.write(file, json().getBytes(UTF_8));
  }

  /** Returns the JSON text, for example to send the recipe to another machine. */
  public String json() {
    Map<String, Object> members = toMembers(recipe, key -> true);
    if (fittedWithoutMates != null
        && (!fittedWithoutMates.isEmpty()
            || recipe.profiles().stream().anyMatch(RecipeFile::hasLearnedModelFile))) {
      members.put(
          FITTED_WITHOUT_MATES_KEY,
          RecipeJson.isFlat(recipe) ? !fittedWithoutMates.isEmpty() : fittedWithoutMates);
    }
    members.put("identity", RecipeIdentity.of(this).computeDigest());
    return Json.format(members);
  }

  /** The recipe. */
  public Recipe recipe() {
    return recipe;
  }

  /** The files that a dataset of this recipe stores for each impression. */
  public Output output() {
    return output;
  }

  DatasetLayout createLayout(Path directory) {
    return new DatasetLayout(directory, recipe, output);
  }

  /** Returns the release that wrote the file, or the running release if the file specifies none. */
  String getRelease() {
    return release;
  }

  boolean isCurrentRelease() {
    return release.equals(ReleaseVersion.current());
  }

  /** The SHA-256 of the first profile's model, if the file names one. */
  public Optional<String> modelChecksum() {
    return modelChecksum(recipe.profiles().get(0));
  }

  /** The SHA-256 of the model of {@code profile}, if the file names one. */
  public Optional<String> modelChecksum(CaptureProfile profile) {
    return Optional.ofNullable(modelChecksums.get(profile.name()));
  }

  /** Whether templates in a dataset of this recipe describe its images. */
  public boolean hasGroundTruth() {
    return hasGroundTruth(recipe);
  }

  static boolean hasGroundTruth(Recipe recipe) {
    return recipe.profiles().stream()
        .allMatch(profile -> StoredGenerators.preservesGroundTruth(profile.generator().name()));
  }

  /**
   * Whether the model of {@code profile} was fitted without mated pairs. If the file does not
   * record this, the model is loaded; the result is empty if it is unavailable or has changed.
   */
  public Optional<Boolean> isFittedWithoutMates(CaptureProfile profile) {
    if (fittedWithoutMates != null || !hasLearnedModelFile(profile)) {
      return Optional.of(fittedWithoutMates != null && fittedWithoutMates.contains(profile.name()));
    }
    try {
      return Optional.of(Population.of(recipe.withProfiles(List.of(profile))).generator())
          .filter(generator -> generator.modelChecksum().equals(modelChecksum(profile)))
          .map(Generator::isFittedWithoutMates);
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Optional.empty();
    }
  }

  private static boolean hasLearnedModelFile(CaptureProfile profile) {
    Step step = profile.generator();
    return step.name().equals("learned")
        && step.options().text("model").filter(name -> !name.startsWith("bundled:")).isPresent();
  }

  /**
   * Checks that {@code population} reproduces the prints that this file describes: the release, the
   * generator's model and the background photos must be the same.
   *
   * @throws IllegalArgumentException naming the one that differs
   */
  public void checkReproducedBy(Population population) {
    checkArgument(
        isCurrentRelease(),
        "the recipe is from release %s, and %s may generate different prints; to continue, delete"
            + " 'release'",
        release,
        ReleaseVersion.current());
    Map<String, String> actualChecksums = getModelChecksums(population);
    modelChecksums.forEach(
        (name, checksum) ->
            checkArgument(
                checksum.equals(actualChecksums.get(name)),
                "the recipe requires another model, with SHA-256 %s; to continue, delete '%s'",
                checksum,
                RecipeJson.isFlat(recipe) ? "model_checksum" : "model_checksums"));
    checkArgument(
        backgroundsChecksum == null
            || backgroundsChecksum.equals(population.backgroundsChecksum().orElse(null)),
        "the recipe requires other background photos; to continue, delete 'backgrounds_checksum'");
  }

  /** Returns a copy without the model checksum, for use with another generator. */
  public RecipeFile withoutModelChecksum() {
    return new RecipeFile(recipe, output, release, Map.of(), backgroundsChecksum, null, null);
  }

  /**
   * Returns the identity stored in a dataset's recipe file. After an edit, it differs from {@link
   * RecipeIdentity#computeDigest}.
   */
  Optional<String> getStoredIdentity() {
    return Optional.ofNullable(storedIdentity);
  }

  Map<String, Object> toMembers(Recipe sourceRecipe, Predicate<String> latentKeyFilter) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("format", FORMAT_VERSION);
    members.put("release", release);
    members.putAll(RecipeJson.toMembers(sourceRecipe, latentKeyFilter));
    if (RecipeJson.isFlat(sourceRecipe)) {
      modelChecksum().ifPresent(checksum -> members.put("model_checksum", checksum));
    } else if (!modelChecksums.isEmpty()) {
      members.put("model_checksums", modelChecksums);
    }
    if (backgroundsChecksum != null) {
      members.put("backgrounds_checksum", backgroundsChecksum);
    }
    members.putAll(OutputJson.toMembers(output));
    return members;
  }

  static Recipe withoutGeneratorOption(String option, Recipe recipe) {
    return recipe.withProfiles(
        recipe.profiles().stream()
            .map(profile -> withoutGeneratorOption(option, profile))
            .toList());
  }

  static CaptureProfile withoutGeneratorOption(String option, CaptureProfile profile) {
    Step step = profile.generator();
    Options remainingOptions =
        new Options(Maps.filterKeys(step.options().values(), k -> !k.equals(option)));
    return profile.withGenerator(new Step(step.name(), remainingOptions));
  }
}
