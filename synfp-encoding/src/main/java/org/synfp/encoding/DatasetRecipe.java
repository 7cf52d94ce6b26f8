package org.synfp.encoding;

import static org.synfp.api.GreyImage.STANDARD_PPI;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.LanczosResampler;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.GeneratedImpressionTypes;
import org.synfp.encoding.support.Json;
import org.synfp.encoding.support.TarArchives;

/** Reads the settings in a dataset's recipe that the dataset's print files may not store. */
final class DatasetRecipe {
  private static final int FORMAT = 1;

  private static final Pattern IMPRESSION_NUMBER = Pattern.compile(".*_(\\d{1,9})", Pattern.DOTALL);
  private static final Pattern SLAP_NAME = Pattern.compile("\\d+_1[345]_\\d+");

  /** A capture profile. {@code settings} is the whole recipe if that has no {@code profiles}. */
  private record Profile(Json settings, boolean isLatent, long impressionCount) {
    String getCaptureName() {
      return settings.find("capture").map(Profile::getStepName).orElse("plain");
    }

    boolean isSlap() {
      return !isLatent && getCaptureName().equals("slap");
    }

    static String getStepName(Json step) {
      return (step.isObject() ? step.get("name") : step).asText();
    }
  }

  private DatasetRecipe() {}

  /** A manifest is not sufficient: real collections have one too, with prints elsewhere. */
  static boolean isDataset(Path source) {
    return Files.isDirectory(source.resolve(DatasetPaths.IMAGES_DIRECTORY))
        && Files.exists(source.resolve(DatasetPaths.RECIPE_FILE));
  }

  /** Throws if {@code source} is a dataset whose prints are in tar files. */
  static void checkHasNoTarLayout(Path source) throws IOException {
    if (Files.isDirectory(source.resolve(DatasetPaths.TAR_DIRECTORY))
        && Files.exists(source.resolve(DatasetPaths.RECIPE_FILE))
        && parseRecipe(source, recipe -> recipe.find("layout").map(Json::asText))
            .equals(Optional.of("webdataset"))) {
      throw TarArchives.createLayoutException(source);
    }
  }

  /**
   * Returns the label directories of {@code directory}, if it is the output of a reconstruction.
   */
  static List<Path> listRebuiltLabelDirectories(Path directory) throws IOException {
    Path file = directory.resolve(DatasetPaths.RECONSTRUCTION_FILE);
    if (!Files.exists(file)) {
      return List.of();
    }
    try {
      return Json.read(file).find("labels").map(Json::asList).orElse(List.of()).stream()
          .map(label -> directory.resolve(label.asText()))
          .toList();
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  /** Returns the directory to scan: {@code images} for a dataset, otherwise {@code directory}. */
  static Path resolvePrintRoot(Path directory) {
    return isDataset(directory) ? directory.resolve(DatasetPaths.IMAGES_DIRECTORY) : directory;
  }

  /**
   * Returns, for each file of {@code dataset}, {@code reader} with that file's size, resolution and
   * {@code .xyt} convention.
   */
  static Function<Path, PrintReader> configureReaders(PrintReader reader, Path dataset)
      throws IOException {
    return parseRecipe(
        dataset,
        recipe ->
            mapProfiles(recipe, profile -> configureReader(reader, recipe, profile.settings())));
  }

  /** Returns the impression type of each file, if {@code source} is a dataset that synfp wrote. */
  static Optional<Function<Path, ImpressionType>> readImpressionTypes(Path source)
      throws IOException {
    if (!isDataset(source)) {
      return Optional.empty();
    }
    // Only a recipe that synfp wrote has an identity, and all settings.
    return parseRecipe(
        source,
        recipe ->
            recipe
                .find("identity")
                .map(identity -> mapProfiles(recipe, DatasetRecipe::getImpressionType)));
  }

  private static ImpressionType getImpressionType(Profile profile) {
    String generatorName = profile.settings().get("generator").get("name").asText();
    return GeneratedImpressionTypes.getType(
        profile.getCaptureName(), generatorName, profile.isLatent());
  }

  /**
   * Applies {@code mapper} once to each profile, and returns the look-up of its result by file.
   * Slaps and single fingers number their impressions separately.
   */
  private static <T> Function<Path, T> mapProfiles(Json recipe, Function<Profile, T> mapper) {
    List<Profile> profiles = readProfiles(recipe);
    NavigableMap<Long, T> fingerResults =
        indexByFirstImpression(profiles, profile -> !profile.isSlap(), mapper);
    NavigableMap<Long, T> slapResults = indexByFirstImpression(profiles, Profile::isSlap, mapper);
    return file -> {
      String baseName = FileNames.getBaseName(file);
      Matcher name = IMPRESSION_NUMBER.matcher(baseName);
      long number = name.matches() ? Math.max(1, Long.parseLong(name.group(1))) : 1;
      boolean isSlap =
          fingerResults.isEmpty()
              || (!slapResults.isEmpty() && SLAP_NAME.matcher(baseName).matches());
      return Objects.requireNonNull((isSlap ? slapResults : fingerResults).floorEntry(number))
          .getValue();
    };
  }

  private static <T> NavigableMap<Long, T> indexByFirstImpression(
      List<Profile> profiles, Predicate<Profile> filter, Function<Profile, T> mapper) {
    NavigableMap<Long, T> results = new TreeMap<>();
    long firstNumber = 1;
    for (Profile profile : profiles.stream().filter(filter).toList()) {
      results.put(firstNumber, mapper.apply(profile));
      firstNumber += profile.impressionCount();
    }
    return results;
  }

  private static List<Profile> readProfiles(Json recipe) {
    List<Json> listed = recipe.find("profiles").map(Json::asList).orElse(List.of());
    if (listed.isEmpty()) {
      // Top-level latents are all impressions after the first.
      return List.of(
          new Profile(recipe, false, 1),
          new Profile(recipe, recipe.find("latents").isPresent(), 1));
    }
    return listed.stream()
        .map(
            settings ->
                new Profile(
                    settings,
                    settings.find("latents").isPresent(),
                    settings.get("impressions").asLong(1, Integer.MAX_VALUE)))
        .toList();
  }

  private static <T> T parseRecipe(Path dataset, Function<Json, T> parser) throws IOException {
    Path file = dataset.resolve(DatasetPaths.RECIPE_FILE);
    Json recipe = Json.read(file);
    try {
      recipe.checkFormat(FORMAT);
      return parser.apply(recipe);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private static PrintReader configureReader(PrintReader reader, Json recipe, Json profile) {
    Format imageFormat = Format.named(recipe.find("image_format").map(Json::asText).orElse("png"));
    int ppi =
        profile.find("ppi").map(n -> (int) n.asLong(1, InputLimits.MAX_PPI)).orElse(STANDARD_PPI);
    boolean lacksSize = imageFormat == Format.RAW || imageFormat.isXyt();
    boolean lacksPpi = lacksSize || imageFormat == Format.PGM || imageFormat == Format.J2K;
    PrintReader configured = reader;
    // Minutiae records round any other resolution to whole pixels per centimetre.
    if ((lacksPpi || ppi % STANDARD_PPI != 0) && reader.settings().ppi() == 0) {
      configured = configured.withPpi(ppi);
    }
    if (lacksSize) {
      configured =
          configured.withSize(
              readImageLength(profile, "image_width", "width", ppi),
              readImageLength(profile, "image_height", "height", ppi));
    }
    configured = imageFormat.isXyt() ? configured.withXyt(imageFormat) : configured;
    for (Json truth : recipe.find("truth").map(Json::asList).orElse(List.of())) {
      Format format = Format.named(truth.asText());
      configured = format.isXyt() ? configured.withXyt(format) : configured;
    }
    return configured;
  }

  /** The value of {@code imageKey} is in pixels at {@code ppi}, that of {@code frameKey} at 500. */
  private static int readImageLength(Json profile, String imageKey, String frameKey, int ppi) {
    if (profile.find(imageKey).isPresent()) {
      return (int) profile.get(imageKey).asLong(1, Character.MAX_VALUE);
    }
    int frameLength = (int) profile.get(frameKey).asLong(1, Character.MAX_VALUE);
    return LanczosResampler.scaleLength(frameLength, STANDARD_PPI, ppi);
  }
}
