package org.synfp.eval.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Generator;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.core.support.StoredGenerators;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Json;
import org.synfp.eval.metrics.Provenance;

/** Finds what generated a set of prints, from their populations or the datasets that hold them. */
public final class ProvenanceResolver {
  private static final String BUNDLED = "bundled";

  private static final String LATENT_GENERATOR = "none (latent marks)";
  private static final String PHOTO_GENERATOR = "none (contactless photos)";

  private ProvenanceResolver() {}

  /** Returns the provenance of each profile of {@code population}. */
  public static List<Provenance> of(Population population) {
    return streamProfiles(population.recipe())
        .map(profile -> of(population.recipe(), profile, population.generator(profile)))
        .toList();
  }

  /**
   * Returns the provenance of a sweep's {@code population}, named after its original {@code
   * recipe}.
   */
  public static Provenance ofSweep(Population population, Recipe recipe) {
    return of(recipe, recipe.profiles().get(0), population.generator());
  }

  private static Provenance of(Recipe recipe, CaptureProfile profile, Generator generator) {
    return of(
        recipe,
        profile,
        generator.modelChecksum(),
        generator.preservesGroundTruth(),
        generator.isFittedWithoutMates());
  }

  private static List<Provenance> of(RecipeFile file) {
    return streamProfiles(file.recipe())
        .map(
            profile ->
                of(
                    file.recipe(),
                    profile,
                    file.modelChecksum(profile),
                    StoredGenerators.preservesGroundTruth(profile.generator().name()),
                    file.isFittedWithoutMates(profile).orElse(null)))
        .toList();
  }

  private static Provenance of(
      Recipe recipe,
      CaptureProfile profile,
      Optional<String> checksum,
      boolean hasGroundTruth,
      @Nullable Boolean fittedWithoutMates) {
    String preset = findPreset(recipe, profile);
    // A recipe that names no profile has the default name, whichever sensor it describes.
    boolean isUnnamed =
        recipe.profiles().size() == 1
            && profile.name().equals(CaptureProfile.DEFAULT_PRESET)
            && !preset.startsWith(profile.name());
    String profileName = isUnnamed ? "" : profile.name();
    if (profile.capture().name().equals(CaptureProfile.CONTACTLESS)) {
      return new Provenance(
          profileName, preset, PHOTO_GENERATOR, "none", "", hasGroundTruth, false);
    }
    return new Provenance(
        profileName,
        preset,
        profile.latents().isPresent() ? LATENT_GENERATOR : profile.generator().name(),
        getModelName(profile, checksum),
        checksum.orElse(""),
        hasGroundTruth,
        fittedWithoutMates);
  }

  private static Stream<CaptureProfile> streamProfiles(Recipe recipe) {
    return recipe.profiles().stream().filter(profile -> profile.impressions() > 0);
  }

  /** Directories are omitted, since they may hold a user name. */
  private static String getModelName(CaptureProfile profile, Optional<String> checksum) {
    return profile
        .generator()
        .options()
        .text("model")
        .map(path -> path.replaceFirst(".*[/\\\\]", ""))
        .orElse(checksum.isPresent() ? BUNDLED : "none");
  }

  private static String findPreset(Recipe recipe, CaptureProfile profile) {
    for (String name : CaptureProfile.presets()) {
      CaptureProfile preset = CaptureProfile.preset(name);
      if (preset.perturbations().equals(profile.perturbations())
          && preset.latents().isPresent() == profile.latents().isPresent()) {
        boolean isModified =
            recipe.profiles().size() == 1
                && Recipe.presets().contains(name)
                && !Recipe.preset(name).build().equals(recipe.build());
        return isModified ? name + " (modified)" : name;
      }
    }
    return "custom";
  }

  /** Returns each distinct provenance among {@code prints}; real prints have none. */
  public static List<Provenance> findAll(PrintSet prints) throws IOException {
    Set<Provenance> found = new LinkedHashSet<>();
    Set<Population> populations = new HashSet<>();
    Set<Path> roots = new LinkedHashSet<>();
    Set<Path> directories = new HashSet<>();
    for (PrintHandle print : prints.getAll()) {
      PrintHandle.Source source = print.source();
      source
          .findPopulation()
          .filter(populations::add)
          .map(ProvenanceResolver::of)
          .ifPresent(found::addAll);
      Path directory =
          source.findContainingFile().map(file -> file.toAbsolutePath().getParent()).orElse(null);
      if (directory != null && directories.add(directory)) {
        roots.addAll(listEnclosingRoots(directory.normalize()));
        roots.addAll(listEnclosingRoots(directory.toRealPath()));
      }
    }
    for (Path root : roots) {
      found.addAll(read(root));
    }
    return List.copyOf(found);
  }

  /** Returns those of {@code provenances} that are of one of {@code profiles}, or are unnamed. */
  public static List<Provenance> selectProfiles(
      List<Provenance> provenances, List<CaptureProfile> profiles) {
    List<String> names = profiles.stream().map(CaptureProfile::name).toList();
    return provenances.stream()
        .filter(
            provenance -> provenance.profile().isEmpty() || names.contains(provenance.profile()))
        .toList();
  }

  /** Lists the parent of each ancestor of {@code directory} that may hold a dataset's prints. */
  static List<Path> listEnclosingRoots(Path directory) {
    List<Path> roots = new ArrayList<>();
    for (Path path = directory; path != null; path = path.getParent()) {
      Path parent = path.getParent();
      if (parent != null
          && (path.endsWith(DatasetPaths.IMAGES_DIRECTORY)
              || path.endsWith(DatasetPaths.TRANSACTIONS_DIRECTORY))) {
        roots.add(parent);
      }
    }
    return roots;
  }

  private static List<Provenance> read(Path root) throws IOException {
    return Files.exists(root.resolve(DatasetPaths.RECONSTRUCTION_FILE))
        ? List.of(readReconstruction(root.resolve(DatasetPaths.RECONSTRUCTION_FILE)))
        : Dataset.findRecipeFile(root).map(ProvenanceResolver::of).orElse(List.of());
  }

  private static Provenance readReconstruction(Path file) throws IOException {
    Json json = Json.read(file);
    Json step = json.get("generator");
    String generator = (step.isObject() ? step.get("name") : step).asText();
    String checksum = json.find("model_checksum").map(Json::asText).orElse("");
    return new Provenance(
        "",
        "none (rebuilt from templates)",
        generator,
        checksum.isEmpty() ? "none" : "unnamed",
        checksum,
        StoredGenerators.preservesGroundTruth(generator),
        false);
  }

  /**
   * Whether a report may show the image of {@code source} by default: it is synthetic, and all
   * {@code provenances} of its set are built-in generators that were not trained on the user's
   * prints.
   */
  public static boolean isSafeToDisplay(PrintHandle.Source source, List<Provenance> provenances)
      throws IOException {
    return !provenances.isEmpty()
        && provenances.stream()
            .allMatch(provenance -> isBuiltIn(provenance.generator(), provenance.model()))
        && source.isSynthetic();
  }

  private static boolean isBuiltIn(String generator, String model) {
    return switch (generator) {
      case "gabor", "ink", "random-sensor", LATENT_GENERATOR, PHOTO_GENERATOR -> true;
      case "pix2pix" -> model.equals(BUNDLED);
      case "learned" -> model.equals(BUNDLED) || model.startsWith(BUNDLED + ":");
      default -> false;
    };
  }
}
