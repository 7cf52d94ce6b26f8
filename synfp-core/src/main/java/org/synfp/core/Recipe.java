package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;
import static org.synfp.core.FingerPosition.selectFingers;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Options;
import org.synfp.core.math.ImageFrame;

/**
 * All parameters that determine a population's prints. Start from a {@link #preset} and override
 * values as needed. Immutable, and equal by value; a value out of range is rejected immediately
 * with an {@link IllegalArgumentException}.
 *
 * <p>A recipe is one population and one or more {@link CaptureProfile}s. Its methods for the frame,
 * the perturbations and the generator read the first profile, and change every profile.
 */
public final class Recipe {
  /** The maximum number of subjects in a population. */
  public static final int MAX_SUBJECTS = 999_999_999;

  /** The maximum number of impressions of one finger. */
  public static final int MAX_IMPRESSIONS = 1000;

  /** The minimum width or height of an image, in pixels. */
  public static final int MIN_SIDE = 32;

  /** The maximum width or height of an image, in pixels. */
  public static final int MAX_SIDE = ImageFrame.MAX_STANDARD_SIDE;

  /** The minimum resolution. */
  public static final int MIN_PPI = 250;

  /** The maximum resolution. */
  public static final int MAX_PPI = 1000;

  /**
   * The name of a plug-in, with its options.
   *
   * @param name the plug-in's name
   * @param options the plug-in's options
   */
  public record Step(String name, Options options) {
    /** Returns the step of plug-in {@code name} with default options. */
    public static Step of(String name) {
      return new Step(name, Options.NONE);
    }

    /** Returns this step with {@code option} set to {@code value}. */
    public Step with(String option, String value) {
      return new Step(name, options.with(option, value));
    }

    /** Returns this step with the numeric {@code option} set to {@code value}. */
    public Step with(String option, double value) {
      return new Step(name, options.with(option, value));
    }
  }

  private final PopulationParameters population;
  private final int subjectCount;
  private final List<FingerPosition> fingers;
  private final List<CaptureProfile> profiles;

  private Recipe(
      PopulationParameters population,
      int subjectCount,
      List<FingerPosition> fingers,
      List<CaptureProfile> profiles) {
    this.population = population;
    this.subjectCount = subjectCount;
    this.fingers = fingers;
    this.profiles = profiles;
  }

  /** Returns the recipe that the presets override. */
  static Recipe createDefault(CaptureProfile profile) {
    return new Recipe(PopulationParameters.DEFAULT, 100, selectFingers(2), List.of(profile));
  }

  /**
   * Returns a preset, with seed 1. The presets {@code optical}, {@code desktop}, {@code
   * capacitive}, {@code small-96}, {@code small-160} and {@code latent} have the same people.
   *
   * @throws IllegalArgumentException listing the {@link #presets}, if there is no such preset
   */
  public static Recipe preset(String name) {
    return RecipePresets.createPreset(name);
  }

  /** The names of the presets; the first is the default. */
  public static List<String> presets() {
    return RecipePresets.NAMES;
  }

  /** The seed from which all random values are derived. */
  public long seed() {
    return population.seed();
  }

  /** The number of subjects. No subject's prints depend on this number. */
  public int subjects() {
    return subjectCount;
  }

  /** The finger positions of each subject, in ISO order. */
  public List<FingerPosition> fingers() {
    return fingers;
  }

  /** The capture profiles. Their impressions are numbered in turn, unless {@link #hasWeights}. */
  public List<CaptureProfile> profiles() {
    return profiles;
  }

  /** Whether each impression samples its profile by weight. The first profile sets the count. */
  public boolean hasWeights() {
    return ProfileLists.hasWeights(profiles);
  }

  /**
   * Returns the profile of the impression {@code number}, from 1; beyond the count, the last.
   * Throws an {@link IllegalStateException} if {@link #hasWeights}.
   */
  public CaptureProfile profileOf(int number) {
    return ProfileLists.findProfile(profiles, number);
  }

  /** Returns the profile of one finger's impression {@code number}, with or without weights. */
  public CaptureProfile profileOf(int subject, FingerPosition position, int number) {
    return hasWeights()
        ? ProfileLists.sampleProfile(profiles, seed(), subject, position, number)
        : profileOf(number);
  }

  /** Returns the profile of the {@link Slap} {@code number}, from 1; beyond the count, the last. */
  public CaptureProfile slapProfileOf(int number) {
    return ProfileLists.findSlapProfile(profiles, number);
  }

  /** The number of slaps of each position, over all slap profiles. */
  public int slapImpressions() {
    return ProfileLists.countSlapImpressions(profiles);
  }

  /** The slaps that show any of the {@link #fingers}, in ISO order; none without slap profiles. */
  public List<SlapPosition> slapPositions() {
    return ProfileLists.listSlapPositions(profiles, fingers);
  }

  /** The number of impressions of each finger, over all profiles but those of slaps. */
  public int impressions() {
    return ProfileLists.countImpressions(profiles);
  }

  /** The images' width in pixels, at 500 ppi. */
  public int width() {
    return profiles.get(0).width();
  }

  /** The images' height in pixels, at 500 ppi. */
  public int height() {
    return profiles.get(0).height();
  }

  /** The images' resolution. At 1000 ppi they have twice the {@link #width} and height. */
  public int ppi() {
    return profiles.get(0).ppi();
  }

  /**
   * The rule that assigns pattern classes: {@code natural} frequencies, the ten rows of the {@code
   * paper}'s Table 1 cyclically, or the {@linkplain PatternClass#label label} of one class or
   * {@linkplain WhorlShape#label whorl shape} for all fingers.
   */
  public String patterns() {
    return population.patterns();
  }

  /**
   * Scale factors relative to the default finger: {@code width} and {@code height} of the pad,
   * ridge {@code period}, {@code variety} between subjects, {@code wear}, and the number of opposed
   * {@code pairs} of minutiae.
   */
  public Options build() {
    return population.build();
  }

  /**
   * The mix from which {@linkplain Subject#traits traits} are sampled, if subjects have any: {@code
   * age} as ranges with optional weights, such as {@code 5-17:0.3,18-90:0.7} (default 18-65); the
   * fraction {@code female} (0.5); and the fractions {@code manual-work}, {@code twins}, {@code
   * missing}, {@code missing-hands} and {@code bandaged} (0).
   */
  public Optional<Options> people() {
    return population.people();
  }

  /** The fraction of subjects that are {@linkplain Subject#duplicateOf re-enrolments}. */
  public double duplicates() {
    return population.duplicates();
  }

  /** The perturbations, in the order that they are applied. */
  public List<Step> perturbations() {
    return profiles.get(0).perturbations();
  }

  /** The generator that renders the images. */
  public Step generator() {
    return profiles.get(0).generator();
  }

  /** The options of the first profile that makes {@link Mark}s, if there is one. */
  public Optional<Options> latents() {
    return profiles.stream().flatMap(profile -> profile.latents().stream()).findFirst();
  }

  /** The number of images in the whole population, if every finger is present. */
  public long images() {
    return (long) subjects()
        * (fingers().size() * impressions() + slapPositions().size() * slapImpressions());
  }

  /**
   * Whether {@code other} has the same subjects and fingers, as it does if the seed, patterns,
   * build, people and duplicates are equal. Otherwise its people are independent of these.
   */
  public boolean hasSamePeopleAs(Recipe other) {
    return population.isEquivalentTo(other.population);
  }

  /** Sets the seed. A different seed produces different subjects. */
  public Recipe withSeed(long seed) {
    return withPopulation(population.withSeed(seed));
  }

  /** Sets the number of subjects to {@code count}. */
  public Recipe withSubjects(int count) {
    validateRange("subjects", count, 1, MAX_SUBJECTS);
    return new Recipe(population, count, fingers, profiles);
  }

  /**
   * Sets the number of fingers per subject, from 1 to 10, selected right before left in the order
   * index, middle, ring, little, thumb.
   */
  public Recipe withFingers(int count) {
    validateRange("fingers", count, 1, FingerPosition.values().length);
    return withFingers(selectFingers(count));
  }

  /** Sets the finger positions of each subject. */
  public Recipe withFingers(Collection<FingerPosition> positions) {
    List<FingerPosition> sorted = positions.stream().sorted().distinct().toList();
    checkArgument(!sorted.isEmpty(), "fingers must contain at least one position");
    checkArgument(
        sorted.size() == positions.size(), "fingers contains a duplicate position: %s", positions);
    return new Recipe(population, subjectCount, sorted, profiles);
  }

  /** Replaces the capture profiles, which need different names, and all a weight or none. */
  public Recipe withProfiles(List<CaptureProfile> profiles) {
    return new Recipe(population, subjectCount, fingers, ProfileLists.normalize(profiles));
  }

  /**
   * Sets the number of impressions of each finger in every profile. For one reference and its
   * marks, as in the {@code latent} preset, {@code count} is their total.
   */
  public Recipe withImpressions(int count) {
    validateRange("impressions", count, 1, MAX_IMPRESSIONS);
    return withProfiles(ProfileLists.withImpressions(profiles, count));
  }

  /**
   * Sets the frame in pixels at 500 ppi. The fingers keep their size, so a small frame crops them.
   */
  public Recipe withSize(int width, int height) {
    return mapProfiles(profile -> profile.withSize(width, height));
  }

  /** Sets the images' exact size in pixels at any {@link #ppi}, in place of {@link #withSize}. */
  public Recipe withImageSize(int width, int height) {
    return mapProfiles(profile -> profile.withImageSize(width, height));
  }

  /** Sets the resolution, from 250 to 1000 ppi. */
  public Recipe withPpi(int ppi) {
    return mapProfiles(profile -> profile.withPpi(ppi));
  }

  /** Sets the rule that assigns pattern classes; see {@link #patterns()}. */
  public Recipe withPatterns(String patterns) {
    return withPopulation(population.withPatterns(patterns));
  }

  /** Assigns the class {@code pattern} to every finger. */
  public Recipe withPatterns(PatternClass pattern) {
    return withPatterns(pattern.label());
  }

  /** Sets the {@link #build()} factors that {@code build} names, and keeps the others. */
  public Recipe withBuild(Options build) {
    return withPopulation(population.withBuild(build().withAll(build)));
  }

  /** Resets every {@link #build()} factor to 1. */
  public Recipe withoutBuild() {
    return withPopulation(population.withBuild(Options.NONE));
  }

  /** Enables {@link #people()}, sets the {@code options} specified, and keeps the others. */
  public Recipe withPeople(Options options) {
    return withPopulation(population.withPeople(options));
  }

  /** Sets the fraction of {@link #duplicates()}, from 0 to 0.5. */
  public Recipe withDuplicates(double fraction) {
    return withPopulation(population.withDuplicates(fraction));
  }

  /** Replaces the perturbations. If {@code steps} is empty, all impressions have the same pose. */
  public Recipe withPerturbations(List<Step> steps) {
    return mapPlainProfiles(profile -> profile.withPerturbations(steps));
  }

  /** Sets the generator by name, with default options. */
  public Recipe withGenerator(String name) {
    return withGenerator(Step.of(name));
  }

  /** Sets the generator and its options. */
  public Recipe withGenerator(Step step) {
    return mapPlainProfiles(profile -> profile.withGenerator(step));
  }

  /**
   * Enables {@linkplain #latents marks}. With one plain profile, each finger's first impression
   * becomes its reference and the others marks; several plain profiles gain the {@code latent}
   * profile. The options are {@code grades}, {@code developments} and {@code surfaces}, each a
   * comma-separated list of names such as {@code black-powder}; {@code backgrounds}, a directory of
   * photos; {@code overlay}, the fraction of marks that another finger's print overlaps; and {@code
   * rotation}, a standard deviation in degrees. Options that are not specified keep their values.
   */
  public Recipe withLatents(Options options) {
    return withProfiles(ProfileLists.withLatents(profiles, options));
  }

  /** Disables marks, so that every impression is a plain print. */
  public Recipe withoutLatents() {
    return withProfiles(ProfileLists.withoutLatents(profiles));
  }

  PopulationParameters getPopulationParameters() {
    return population;
  }

  private Recipe withPopulation(PopulationParameters parameters) {
    return new Recipe(parameters, subjectCount, fingers, profiles);
  }

  private Recipe mapProfiles(UnaryOperator<CaptureProfile> function) {
    return withProfiles(profiles.stream().map(function).toList());
  }

  private Recipe mapPlainProfiles(UnaryOperator<CaptureProfile> function) {
    return mapProfiles(profile -> profile.latents().isEmpty() ? function.apply(profile) : profile);
  }

  private List<Object> toList() {
    return List.of(population, subjectCount, fingers, profiles);
  }

  static void validateRange(String name, int value, int min, int max) {
    checkArgument(
        value >= min && value <= max, "%s must be from %s to %s, not %s", name, min, max, value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Recipe recipe && toList().equals(recipe.toList());
  }

  @Override
  public int hashCode() {
    return toList().hashCode();
  }

  @Override
  public String toString() {
    return "Recipe" + toList();
  }
}
