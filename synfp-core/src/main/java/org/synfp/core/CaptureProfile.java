package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;
import static org.synfp.core.Recipe.validateRange;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.Recipe.Step;
import org.synfp.core.capture.latent.LatentOptions;
import org.synfp.core.math.ImageFrame;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.support.GeneratedImpressionTypes;

/**
 * How fingers are captured: the sensor's frame, the placement and the appearance, or the options of
 * latent marks. A profile never changes a finger, so the profiles of a {@link Recipe} show the same
 * people.
 *
 * <pre>{@code
 * Recipe recipe = Recipe.preset("optical").withProfiles(List.of(
 *     CaptureProfile.preset("optical").withImpressions(1),
 *     CaptureProfile.preset("capacitive").withImpressions(4)));
 * }</pre>
 *
 * <p>Immutable, and equal by value. A value out of range is rejected immediately with an {@link
 * IllegalArgumentException}.
 */
public final class CaptureProfile {
  /** The name of the default preset, of both a profile and a {@link Recipe}. */
  public static final String DEFAULT_PRESET = "optical";

  /** The name of the default {@link #capture}: one finger, placed flat. */
  public static final String PLAIN = "plain";

  /** The name of the {@link #capture} of one finger that is rolled from nail to nail. */
  public static final String ROLLED = "rolled";

  /** The name of the {@link #capture} of four fingers, or both thumbs, in one image. */
  public static final String SLAP = "slap";

  /** The name of the {@link #capture} of one finger by a camera. It uses no generator. */
  public static final String CONTACTLESS = "contactless";

  /** The maximum of {@link #elapsedYears}. */
  public static final int MAX_ELAPSED_YEARS = 80;

  /** The maximum of {@link #weight}. */
  public static final int MAX_WEIGHT = 1_000_000;

  private static final List<String> CAPTURE_NAMES = List.of(PLAIN, ROLLED, SLAP, CONTACTLESS);

  private static final Pattern NAME_PATTERN = Pattern.compile("[A-Za-z0-9][\\w.-]{0,63}");

  /** A size in pixels: at {@code ppi} if {@code isImageSize}, and otherwise at 500 ppi. */
  private record Frame(int width, int height, boolean isImageSize, int ppi) {
    Frame {
      validateRange("width", width, Recipe.MIN_SIDE, Recipe.MAX_SIDE);
      validateRange("height", height, Recipe.MIN_SIDE, Recipe.MAX_SIDE);
      validateRange("ppi", ppi, Recipe.MIN_PPI, Recipe.MAX_PPI);
    }
  }

  private record Method(
      Step capture, List<Step> perturbations, Step generator, Optional<Options> latents) {}

  private final String name;
  private final int impressionCount;
  private final Frame frame;
  private final Method method;
  private final double elapsedYears;
  private final OptionalInt weight;

  private CaptureProfile(
      String name,
      int impressionCount,
      Frame frame,
      Method method,
      double elapsedYears,
      OptionalInt weight) {
    this.name = name;
    this.impressionCount = impressionCount;
    this.frame = frame;
    this.method = method;
    this.elapsedYears = elapsedYears;
    this.weight = weight;
  }

  /** Returns the profile that the presets override. */
  static CaptureProfile createDefault(String name) {
    return new CaptureProfile(
        name,
        8,
        new Frame(400, 500, false, GreyImage.STANDARD_PPI),
        new Method(Step.of(PLAIN), List.of(), Step.of("learned"), Optional.empty()),
        0,
        OptionalInt.empty());
  }

  /**
   * Returns the profile of one of the {@link #presets}.
   *
   * @throws IllegalArgumentException listing the presets, if there is no such preset
   */
  public static CaptureProfile preset(String name) {
    return ProfilePresets.createPreset(name);
  }

  /**
   * The names of the presets: those of {@link Recipe#presets} but {@code tenprint} and {@code
   * training}, and {@code ink}.
   */
  public static List<String> presets() {
    return ProfilePresets.NAMES;
  }

  /**
   * Returns the profile of the sensor in a model from {@code fit} or {@code train learned}, named
   * after the file. A fitted model supplies the frame and the placement too.
   *
   * @throws IllegalArgumentException if {@code modelFile} is not such a model
   */
  public static CaptureProfile ofModel(Path modelFile) throws IOException {
    return ProfilePresets.createFromModel(modelFile);
  }

  /**
   * Returns the profile that a user means by {@code presetOrModel}: the {@link #preset} of that
   * name, or else that {@linkplain #ofModel of the model file} at that path.
   */
  public static CaptureProfile named(String presetOrModel) throws IOException {
    Path modelFile = Path.of(presetOrModel);
    return presets().contains(presetOrModel)
            || (presetOrModel.matches("[\\w-]*") && !Files.isRegularFile(modelFile))
        ? preset(presetOrModel)
        : ofModel(modelFile);
  }

  /**
   * The name in manifests and reports. It also seeds the placements, which are therefore
   * independent between profiles of different names.
   */
  public String name() {
    return name;
  }

  /** The number of impressions of each finger. */
  public int impressions() {
    return impressionCount;
  }

  /** The relative frequency with which an impression {@linkplain Recipe#hasWeights samples} it. */
  public OptionalInt weight() {
    return weight;
  }

  /** {@code latent} for a profile of marks, and otherwise the name of its {@link #capture}. */
  public String captureName() {
    return latents().isPresent() ? "latent" : capture().name();
  }

  /** The frame's width in pixels at 500 ppi. */
  public int width() {
    return getImageFrame().standardWidth();
  }

  /** The frame's height in pixels at 500 ppi. */
  public int height() {
    return getImageFrame().standardHeight();
  }

  /** The images' width in pixels at {@link #ppi}. */
  public int imageWidth() {
    return getImageFrame().imageWidth();
  }

  /** The images' height in pixels at {@link #ppi}. */
  public int imageHeight() {
    return getImageFrame().imageHeight();
  }

  /** Whether the size was set by {@link #withImageSize}, and so does not scale with the ppi. */
  public boolean hasImageSize() {
    return frame.isImageSize;
  }

  /** The images' resolution. */
  public int ppi() {
    return frame.ppi;
  }

  /**
   * How the fingers are presented, with its options: {@value #PLAIN}, {@value #ROLLED} or {@value
   * #SLAP}. The capture is inked if the {@link #generator} is {@code ink}, and otherwise live-scan.
   */
  public Step capture() {
    return method.capture;
  }

  /** Whether this profile makes slaps instead of impressions of single fingers. */
  public boolean isSlap() {
    return capture().name().equals(SLAP);
  }

  /** The impression type that templates and containers state for this profile's images. */
  public ImpressionType impressionType() {
    return GeneratedImpressionTypes.getType(
        capture().name(), generator().name(), latents().isPresent());
  }

  /** The time from the subjects' first enrolment to this capture, in years. */
  public double elapsedYears() {
    return elapsedYears;
  }

  /** The perturbations, in the order that they are applied. Latent marks do not use them. */
  public List<Step> perturbations() {
    return method.perturbations;
  }

  /** The generator that renders the images. Latent marks do not use it. */
  public Step generator() {
    return method.generator;
  }

  /** The options of the marks, if every impression of this profile is a {@link Mark}. */
  public Optional<Options> latents() {
    return method.latents;
  }

  /** Sets the {@link #name}: up to 64 letters, digits, dots, hyphens and underscores. */
  public CaptureProfile withName(String name) {
    checkArgument(
        NAME_PATTERN.matcher(name).matches(),
        "a profile's name must be 1 to 64 letters, digits, '.', '-' or '_', starting with a letter"
            + " or digit, not '%s'",
        name);
    return new CaptureProfile(name, impressionCount, frame, method, elapsedYears, weight);
  }

  /** Sets the number of impressions of each finger, which may be 0 for latent marks. */
  public CaptureProfile withImpressions(int count) {
    validateRange("impressions", count, latents().isPresent() ? 0 : 1, Recipe.MAX_IMPRESSIONS);
    return new CaptureProfile(name, count, frame, method, elapsedYears, weight);
  }

  /** Sets the {@link #weight}, from 1 to {@value #MAX_WEIGHT}. */
  public CaptureProfile withWeight(int weight) {
    validateRange("weight", weight, 1, MAX_WEIGHT);
    return new CaptureProfile(
        name, impressionCount, frame, method, elapsedYears, OptionalInt.of(weight));
  }

  /** Sets the frame in pixels at 500 ppi. Fingers keep their size, so a small frame crops them. */
  public CaptureProfile withSize(int width, int height) {
    return withFrame(new Frame(width, height, false, frame.ppi));
  }

  /** Sets the images' exact size in pixels at any {@link #ppi}, in place of {@link #withSize}. */
  public CaptureProfile withImageSize(int width, int height) {
    return withFrame(new Frame(width, height, true, frame.ppi));
  }

  /** Sets the resolution, from 250 to 1000 ppi. */
  public CaptureProfile withPpi(int ppi) {
    return withFrame(new Frame(frame.width, frame.height, frame.isImageSize, ppi));
  }

  /** Sets the {@link #capture} and its options. It keeps the frame and the perturbations. */
  public CaptureProfile withCapture(Step step) {
    checkArgument(
        CAPTURE_NAMES.contains(step.name()),
        "unknown capture '%s'; known: %s",
        step.name(),
        String.join(", ", CAPTURE_NAMES));
    checkArgument(
        !step.name().equals(PLAIN) || step.options().values().isEmpty(),
        "capture 'plain' has no options, but %s was specified",
        step.options().values().keySet());
    checkArgument(
        latents().isEmpty() || step.name().equals(PLAIN),
        "profile '%s' makes latent marks, so its capture cannot be '%s'",
        name,
        step.name());
    return withMethod(new Method(step, perturbations(), generator(), latents()));
  }

  /** Sets {@link #elapsedYears}, from 0 to {@value #MAX_ELAPSED_YEARS}. */
  public CaptureProfile withElapsedYears(double years) {
    checkArgument(
        years >= 0 && years <= MAX_ELAPSED_YEARS,
        "elapsed_years must be from 0 to " + MAX_ELAPSED_YEARS + ", not %s",
        years);
    // Math.abs maps -0.0, which Double.equals distinguishes, to 0.0.
    return new CaptureProfile(name, impressionCount, frame, method, Math.abs(years), weight);
  }

  /** Replaces the perturbations. If {@code steps} is empty, all impressions have the same pose. */
  public CaptureProfile withPerturbations(List<Step> steps) {
    return withMethod(new Method(capture(), List.copyOf(steps), generator(), latents()));
  }

  /** Sets the generator and its options. */
  public CaptureProfile withGenerator(Step step) {
    return withMethod(
        new Method(capture(), perturbations(), Objects.requireNonNull(step), latents()));
  }

  /** Makes every impression a mark, with the options of {@link Recipe#withLatents}. */
  public CaptureProfile withLatents(Options options) {
    Options merged = latents().orElse(Options.NONE).withAll(options);
    LatentOptions.of(merged);
    return withMethod(new Method(Step.of(PLAIN), List.of(), Step.of("ink"), Optional.of(merged)));
  }

  private CaptureProfile withFrame(Frame newFrame) {
    return new CaptureProfile(name, impressionCount, newFrame, method, elapsedYears, weight);
  }

  private CaptureProfile withMethod(Method newMethod) {
    return new CaptureProfile(name, impressionCount, frame, newMethod, elapsedYears, weight);
  }

  /** Derives the sequence of placements, which depends on the name and the elapsed time. */
  Chance deriveRandom(Chance random) {
    Chance named = random.derive(name);
    return elapsedYears == 0
        ? named
        : named.derive("elapsed").derive(Double.doubleToLongBits(elapsedYears));
  }

  ImageFrame getImageFrame() {
    return frame.isImageSize
        ? ImageFrame.ofImageSize(frame.width, frame.height, frame.ppi)
        : ImageFrame.ofStandardSize(frame.width, frame.height, frame.ppi);
  }

  private List<Object> toList() {
    return List.of(name, impressionCount, frame, method, elapsedYears, weight);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CaptureProfile profile && toList().equals(profile.toList());
  }

  @Override
  public int hashCode() {
    return toList().hashCode();
  }

  @Override
  public String toString() {
    return "CaptureProfile" + toList();
  }
}
