package org.synfp.core;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.api.Generator;
import org.synfp.core.demography.Census;
import org.synfp.core.demography.PeopleMix;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.RenderingMemory;

/**
 * The synthetic subjects of a recipe. Each print is a pure function of the recipe, subject, finger
 * and impression, so any print can be generated independently of the others:
 *
 * <pre>{@code
 * Population people = Population.of(Recipe.preset("optical").withSeed(42));
 * Impression print = people.subject(7).finger(FingerPosition.RIGHT_INDEX).impression(3);
 * GreyImage image = print.image();
 * }</pre>
 *
 * <p>Immutable and thread-safe, as are all objects that it returns. It caches no prints.
 */
public final class Population {
  private final Recipe recipe;
  private final Census census;
  private final Map<String, ConfiguredProfile> profilesByName = new LinkedHashMap<>();

  private Population(Recipe recipe) {
    this.recipe = recipe;
    PopulationParameters parameters = recipe.getPopulationParameters();
    census =
        new Census(
            recipe.people().map(PeopleMix::parse), recipe.duplicates(), parameters.createRandom());
    for (CaptureProfile profile : recipe.profiles()) {
      profilesByName.put(profile.name(), ConfiguredProfile.load(profile, recipe.build()));
    }
  }

  /**
   * Returns the population of {@code recipe}.
   *
   * @throws IllegalArgumentException if the recipe names an unknown plug-in or an invalid option
   * @throws java.io.UncheckedIOException if it names background photos that cannot be read
   */
  public static Population of(Recipe recipe) {
    return new Population(recipe);
  }

  /** The recipe. */
  public Recipe recipe() {
    return recipe;
  }

  /** The first profile's generator, configured with its options. */
  public Generator generator() {
    return generator(recipe.profiles().get(0));
  }

  /** The generator of {@code profile}, one of the recipe's, configured with its options. */
  public Generator generator(CaptureProfile profile) {
    return getConfiguredProfile(profile.name()).generator();
  }

  /**
   * The number of impressions that each thread should pass to {@link Impression#renderAll} at once.
   * It is 1 unless a generator renders in batches, and is reduced so that one batch for each CPU
   * fits in the heap.
   */
  public int batchSize() {
    int cpuCount = Runtime.getRuntime().availableProcessors();
    int imageCount =
        cpuCount
            * recipe.profiles().stream()
                .mapToInt(profile -> generator(profile).batchSize())
                .max()
                .orElseThrow();
    Stream<ImageFrame> frames = recipe.profiles().stream().map(CaptureProfile::getImageFrame);
    return Math.max(1, RenderingMemory.limitThreadCount(imageCount, frames) / cpuCount);
  }

  /** The SHA-256 of the marks' background photos, if the recipe names any. */
  public Optional<String> backgroundsChecksum() {
    return profilesByName.values().stream()
        .flatMap(profile -> profile.backgroundsChecksum().stream())
        .distinct()
        .reduce(
            (first, second) -> Hashing.sha256().hashString(first + second, US_ASCII).toString());
  }

  /**
   * Returns the subject with {@code number}, from 1. The number may exceed the recipe's subject
   * count, which only bounds the streams.
   */
  public Subject subject(int number) {
    Recipe.validateRange("subject number", number, 1, Recipe.MAX_SUBJECTS);
    return new Subject(this, census.createEnrolment(number));
  }

  /** The recipe's subjects, in order. */
  public Stream<Subject> subjects() {
    return IntStream.rangeClosed(1, recipe.subjects()).mapToObj(this::subject);
  }

  /** The recipe's fingers that are present, subject by subject. Lazy, and may be made parallel. */
  public Stream<Finger> fingers() {
    return subjects().flatMap(subject -> subject.fingers().stream());
  }

  /**
   * The recipe's impressions, finger by finger. Lazy, and may be made parallel; nothing is
   * synthesised or rendered until an impression's image or ground truth is requested.
   */
  public Stream<Impression> impressions() {
    return fingers().flatMap(finger -> finger.impressions().stream());
  }

  /** The recipe's slaps, subject by subject. Lazy like {@link #impressions}. */
  public Stream<Slap> slaps() {
    return subjects().flatMap(subject -> subject.slaps().stream());
  }

  ConfiguredProfile getConfiguredProfile(String name) {
    ConfiguredProfile profile = profilesByName.get(name);
    if (profile == null) {
      throw new IllegalArgumentException("the recipe has no profile '" + name + "'");
    }
    return profile;
  }
}
