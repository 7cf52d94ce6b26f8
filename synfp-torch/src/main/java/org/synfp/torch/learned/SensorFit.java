package org.synfp.torch.learned;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.calibration.ApertureDetector;
import org.synfp.core.calibration.CalibrationMatchers;
import org.synfp.core.calibration.FittedRecipes;
import org.synfp.core.calibration.MatcherProvider;
import org.synfp.core.calibration.RecipeCalibrator;
import org.synfp.core.calibration.SensorTrainingSet;
import org.synfp.core.support.SystematicSampler;
import org.synfp.torch.AbstractTraining;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.TrainingLoop;

/**
 * Fits a model to real prints: first the sensor's appearance, then the matching difficulty of its
 * prints.
 *
 * <pre>{@code
 * new SensorFit(matcher, extractor).fit(fingers, file);
 * Population population = Population.of(LearnedModel.recipe(file).withSubjects(1000));
 * }</pre>
 *
 * <p>The same prints and settings give the same model on one CPU type. Not thread-safe.
 */
public final class SensorFit extends AbstractTraining<SensorFit> {
  /** The default number of training steps. */
  public static final int DEFAULT_STEP_COUNT = 500;

  /**
   * The minimum number of prints, counting at most {@link #MAX_IMPRESSIONS_PER_FINGER} per finger.
   */
  public static final int MIN_PRINT_COUNT = 80;

  /** The maximum number of prints used per finger, so that no finger dominates a statistic. */
  public static final int MAX_IMPRESSIONS_PER_FINGER = 10;

  /** More prints than this would take longer and barely improve the fit. */
  private static final int MAX_PRINT_COUNT = 400;

  /**
   * A large set is reduced to this many impressions per finger, so that more fingers are included.
   */
  private static final int REDUCED_IMPRESSIONS_PER_FINGER = 4;

  /** The minimum number of mated pairs for estimating the matching difficulty. */
  private static final int MIN_MATED_PAIR_COUNT = 20;

  private final Extractor extractor;
  private CalibrationMatchers matchers;
  private int stepCount = DEFAULT_STEP_COUNT;

  /**
   * Creates a fitter whose threads share {@code matcher}, under a lock unless it is thread-safe.
   * The matcher is not closed.
   *
   * @param matcher the matcher whose genuine scores should agree between synthetic and real prints
   * @param extractor extracts the minutiae by which mated prints are aligned
   */
  public SensorFit(Matcher<?> matcher, Extractor extractor) {
    this(MatcherProvider.ofShared(matcher), extractor);
  }

  /**
   * Creates a fitter whose threads each create, use and close their own matcher.
   *
   * @param matcherSupplier returns a new instance on every call, as {@code MyMatcher::new} does
   * @param extractor extracts the minutiae by which mated prints are aligned
   */
  public SensorFit(Supplier<? extends Matcher<?>> matcherSupplier, Extractor extractor) {
    this(MatcherProvider.ofSupplier(matcherSupplier), extractor);
  }

  private SensorFit(MatcherProvider matcherProvider, Extractor extractor) {
    matchers = CalibrationMatchers.of(matcherProvider);
    this.extractor = extractor;
  }

  /**
   * Also reproduces the genuine scores of a matcher that uses the skin's fine detail, such as
   * {@code keypoints}. Without one, only the correlation of aligned mates decides how much detail
   * survives.
   *
   * @param matcherSupplier returns a new instance on every call, which one thread uses and closes
   */
  public SensorFit textureMatcher(Supplier<? extends Matcher<?>> matcherSupplier) {
    matchers = matchers.withTextureMatcher(MatcherProvider.ofSupplier(matcherSupplier));
    return this;
  }

  /** Sets the number of steps that fine-tune the bundled network for the sensor. */
  public SensorFit steps(int count) {
    checkArgument(count >= 1, "steps must be at least 1, not %s", count);
    stepCount = count;
    return this;
  }

  @Override
  protected SensorFit self() {
    return this;
  }

  /**
   * Fits a model in memory, which takes minutes. From a large set, a systematic sample of 400
   * prints is used, and only those elements of the lists are accessed.
   *
   * @param fingers the 500 ppi images of each finger; one image each if no mates are known
   * @throws IllegalArgumentException if there are too few prints, or the device is unavailable
   * @throws IOException never; it is declared for source compatibility
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public LearnedModel fit(List<List<GreyImage>> fingers) throws IOException {
    List<List<GreyImage>> sample = sampleFingers(fingers);
    matchers.validateMatchers();
    return fitSample(sample, TorchRuntime.forDevice(device()), null);
  }

  /**
   * As {@link #fit(List)}, and writes the model to {@code modelFile}. Until then, the owner-only
   * directory {@code modelFile.work} holds checkpoints, from which the same call resumes.
   *
   * @throws IOException if that directory holds other files, or a fit with other prints or settings
   */
  public LearnedModel fit(List<List<GreyImage>> fingers, Path modelFile) throws IOException {
    List<List<GreyImage>> sample = sampleFingers(fingers);
    Map<String, Object> settings =
        new HashMap<>(
            createTraining().createSettings("fit", sample.stream().flatMap(List::stream).toList()));
    settings.put("matchers", matchers.validateMatchers());
    settings.put("extractor", extractor.name());
    settings.put("mates", describeMates(sample));
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    try (var directory = new CheckpointDirectory(modelFile, settings)) {
      return directory.saveModel(fitSample(sample, runtime, directory));
    }
  }

  private static String describeMates(List<List<GreyImage>> fingers) {
    return String.format(
        Locale.ROOT,
        "%d pairs with checksum %08x",
        countMatedPairs(fingers),
        Lists.transform(fingers, List::size).hashCode());
  }

  private LearnedTraining createTraining() {
    return new LearnedTraining()
        .from(LearnedModel.bundled())
        .steps(stepCount)
        .seed(seed())
        .threads(threads())
        .progress(progress());
  }

  private LearnedModel fitSample(
      List<List<GreyImage>> sample, TorchRuntime runtime, @Nullable CheckpointDirectory directory)
      throws IOException {
    SensorTrainingSet trainingSet =
        SensorTrainingSet.measureImages(
            sample.stream().flatMap(List::stream).toList(),
            MIN_PRINT_COUNT / 2,
            getWorkerThreadCount(),
            progress());
    LearnedModel trained =
        directory == null
            ? createTraining().trainNetwork(trainingSet, runtime, TrainingLoop::runTraining)
            : createTraining().trainResumably(trainingSet, runtime, directory);
    boolean mated = countMatedPairs(sample) >= MIN_MATED_PAIR_COUNT;
    List<List<GreyImage>> calibrationFingers =
        mated
            ? sample.stream()
                .map(prints -> prints.stream().map(trainingSet::toDarkRidges).toList())
                .toList()
            : sample.stream()
                .flatMap(List::stream)
                .map(trainingSet::toDarkRidges)
                .map(List::of)
                .toList();
    List<Step> perturbations = new ArrayList<>(FittedRecipes.getDefaultRecipe().perturbations());
    ApertureDetector.detectAperture(trainingSet).ifPresent(perturbations::add);
    Recipe recipe =
        RecipeCalibrator.applyMedianSize(
            FittedRecipes.getDefaultRecipe().withPerturbations(perturbations), calibrationFingers);
    RecipeCalibrator calibrator =
        RecipeCalibrator.measurePrints(
            calibrationFingers, matchers, extractor, getWorkerThreadCount());
    return new LearnedModel(
        new SensorCalibration(calibrator, mated, getWorkerThreadCount(), progress())
            .calibrateModel(
                trained.getTextureModel().with(FittedRecipes.toFittedSensor(recipe, mated)),
                directory));
  }

  private static List<List<GreyImage>> sampleFingers(List<List<GreyImage>> fingers) {
    int usableCount = countPrints(fingers, MAX_IMPRESSIONS_PER_FINGER);
    checkArgument(
        usableCount >= MIN_PRINT_COUNT,
        "fitting requires at least %s prints, counting at most %s per finger; got %s prints of %s",
        MIN_PRINT_COUNT,
        MAX_IMPRESSIONS_PER_FINGER,
        countPrints(fingers, Integer.MAX_VALUE),
        fingers.size() == 1 ? "one finger" : fingers.size() + " fingers");
    int impressionLimit =
        IntStream.range(REDUCED_IMPRESSIONS_PER_FINGER, MAX_IMPRESSIONS_PER_FINGER)
            .filter(maxPerFinger -> countPrints(fingers, maxPerFinger) >= MAX_PRINT_COUNT)
            .findFirst()
            .orElse(MAX_IMPRESSIONS_PER_FINGER);
    int fingerCount =
        (int)
            Math.min(
                fingers.size(),
                1L * MAX_PRINT_COUNT * fingers.size() / countPrints(fingers, impressionLimit));
    return SystematicSampler.sample(fingers, fingerCount).stream()
        .map(prints -> List.copyOf(prints.subList(0, Math.min(impressionLimit, prints.size()))))
        .toList();
  }

  private static int countPrints(List<List<GreyImage>> fingers, int maxPerFinger) {
    return fingers.stream().mapToInt(prints -> Math.min(maxPerFinger, prints.size())).sum();
  }

  private static int countMatedPairs(List<List<GreyImage>> fingers) {
    return fingers.stream().mapToInt(prints -> prints.size() * (prints.size() - 1) / 2).sum();
  }
}
