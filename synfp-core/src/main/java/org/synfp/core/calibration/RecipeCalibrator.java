package org.synfp.core.calibration;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.synfp.api.Chance;
import org.synfp.api.Extractor;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.core.Finger;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.math.Quantiles;
import org.synfp.core.parameter.RecipeParameter;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.ProgressListener;

/**
 * Calibrates a recipe to real prints from a sensor: finger size, ridge period, placement, overlap
 * and distortion of mated prints, and variation in quality.
 *
 * <p>The method is simulated moments. Each iteration samples new subjects, measures their images
 * exactly as the real ones, and updates each parameter to reduce the discrepancy in its statistic.
 * Measurement bias therefore cancels, and the generator's effect on a print is accounted for. Only
 * the parameters, about twenty numbers, are kept.
 */
public final class RecipeCalibrator {
  private static final String STAGE = "fitting the difficulty";

  /**
   * One simulation and update. Later ones simulate more fingers and correct a smaller fraction of
   * the discrepancy, which averages out the sampling noise.
   */
  record Iteration(int fingerCount, double stepSize) {}

  /** The first iterations fit only size and placement, on which the difficulty depends. */
  static final ImmutableList<Iteration> ITERATIONS =
      ImmutableList.of(
          new Iteration(14, 1),
          new Iteration(14, 0.8),
          new Iteration(16, 0.8),
          new Iteration(20, 0.7),
          new Iteration(24, 0.5),
          new Iteration(32, 0.4),
          new Iteration(40, 0.3));

  /** The number of calls of {@link #runIteration} in a calibration. */
  public static final int ITERATION_COUNT = ITERATIONS.size();

  /** The number of leading iterations that fit only the fingers' size, period and placement. */
  public static final int GEOMETRY_ITERATION_COUNT = 2;

  private static final int MATED_IMPRESSION_COUNT = 4;

  /** More real prints would increase the run time with little gain in accuracy. */
  private static final int MAX_FINGER_COUNT = 100;

  private static final int MAX_IMPRESSIONS_PER_FINGER = 8;
  private static final String PHYSICAL = "physical";

  private final PrintSetStatistics real;
  private final CalibrationMatchers matchers;
  private final Extractor extractor;
  private final int threadCount;

  RecipeCalibrator(
      PrintSetStatistics real, CalibrationMatchers matchers, Extractor extractor, int threadCount) {
    this.real = real;
    this.matchers = matchers;
    this.extractor = extractor;
    this.threadCount = threadCount;
  }

  /**
   * Measures the real prints, and returns a calibrator to them. {@code threadCount} does not affect
   * its results.
   *
   * @throws IllegalArgumentException if fewer than eight of the images contain a print, or a
   *     matcher scores too few of the mated pairs
   */
  public static RecipeCalibrator measurePrints(
      List<List<GreyImage>> fingers,
      CalibrationMatchers matchers,
      Extractor extractor,
      int threadCount) {
    PrintSetStatistics real =
        PrintSetStatistics.of(
            subsampleFingers(fingers),
            RecipeCalibrator::limitImpressions,
            matchers,
            extractor,
            threadCount);
    checkArgument(
        real.isMeasured(CalibrationStatistic.PERIOD),
        "calibration requires at least 8 images with a detectable print");
    RecipeCalibrator calibrator = new RecipeCalibrator(real, matchers, extractor, threadCount);
    checkArgument(
        !calibrator.hasMates() || matchers.getStatistics().stream().allMatch(real::isMeasured),
        "a matcher scored fewer than 8 mated pairs of the real prints; 'evaluate' lists its"
            + " failures");
    return calibrator;
  }

  /**
   * Returns {@code initialRecipe} with a fitted image size, {@linkplain Recipe#build() build} and
   * {@code physical} perturbation, which precedes any other perturbations. Takes about two minutes
   * of CPU time.
   *
   * @param fingers the 500 ppi images of each real finger. Without mated prints, the parameters
   *     that require them keep their initial values.
   * @param initialRecipe a recipe whose generator already reproduces the sensor's appearance
   * @param matcher the matcher whose mated score distribution the fitted recipe should reproduce
   * @param threadCount does not affect the result
   * @param progress receives the completed fraction of the work
   * @throws IllegalArgumentException if fewer than eight of the images contain a print
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public static Recipe fit(
      List<List<GreyImage>> fingers,
      Recipe initialRecipe,
      Matcher<?> matcher,
      Extractor extractor,
      int threadCount,
      ProgressListener progress) {
    RecipeCalibrator calibrator =
        measurePrints(
            fingers,
            CalibrationMatchers.of(MatcherProvider.ofShared(matcher)),
            extractor,
            threadCount);
    Generator generator = Population.of(initialRecipe).generator();
    Recipe recipe = applyMedianSize(initialRecipe, fingers);
    for (int index = 0; index < ITERATION_COUNT; index++) {
      recipe = calibrator.runIteration(recipe, generator, index, progress);
    }
    return recipe;
  }

  /** Returns {@code recipe} with the median width and height of the images of {@code fingers}. */
  public static Recipe applyMedianSize(Recipe recipe, List<List<GreyImage>> fingers) {
    List<List<GreyImage>> sampledFingers = subsampleFingers(fingers);
    return recipe.withSize(
        computeMedianSize(sampledFingers, GreyImage::width),
        computeMedianSize(sampledFingers, GreyImage::height));
  }

  /** Returns {@code recipe} after the iteration with {@code index}, from 0. */
  public Recipe runIteration(
      Recipe recipe, Generator generator, int index, ProgressListener progress) {
    progress.report(STAGE, index + 1L, ITERATION_COUNT + 1L, "");
    Recipe updated = updateRecipe(recipe, simulate(recipe, generator, index), index);
    if (index == ITERATION_COUNT - 1) {
      progress.report(STAGE, ITERATION_COUNT + 1L, ITERATION_COUNT + 1L, "");
    }
    return updated;
  }

  /** Returns a checksum of the real prints' statistics, which include the matchers' scores. */
  public String computeTargetChecksum() {
    Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
    for (CalibrationStatistic statistic : CalibrationStatistic.values()) {
      real.getDistribution(statistic).streamValues().forEach(hasher::putDouble);
    }
    return hasher.hash().toString();
  }

  Recipe updateRecipe(Recipe recipe, PrintSetStatistics synthetic, int iterationIndex) {
    double stepSize = ITERATIONS.get(iterationIndex).stepSize;
    ToDoubleFunction<RecipeParameter> current =
        parameter -> parameter.getValue(getOptions(recipe, parameter));
    Map<RecipeParameter, Double> values = new EnumMap<>(RecipeParameter.class);
    List<CalibrationRule> rules = new ArrayList<>(CalibrationRule.RULES);
    if (iterationIndex >= GEOMETRY_ITERATION_COUNT) {
      rules.addAll(CalibrationRule.DISPERSION_RULES);
      values.putAll(
          DifficultySolver.solveParameters(
              current,
              statistic ->
                  real.getDistribution(statistic)
                      .computeRankShift(synthetic.getDistribution(statistic))));
      values.replaceAll(
          (parameter, solved) ->
              stepSize * solved + (1 - stepSize) * current.applyAsDouble(parameter));
    }
    for (CalibrationRule rule : rules) {
      double value = values.getOrDefault(rule.parameter(), current.applyAsDouble(rule.parameter()));
      values.put(rule.parameter(), rule.updateValue(value, real, synthetic, stepSize));
    }
    Recipe updated = recipe;
    for (Map.Entry<RecipeParameter, Double> entry : values.entrySet()) {
      updated = withParameter(updated, entry.getKey(), entry.getValue());
    }
    return updated;
  }

  private boolean hasMates() {
    return real.isMeasured(CalibrationStatistic.AREA_CHANGE);
  }

  PrintSetStatistics simulate(Recipe recipe, Generator generator, int iterationIndex) {
    Recipe trialRecipe =
        recipe
            .withSeed(-1L - iterationIndex)
            .withSubjects(ITERATIONS.get(iterationIndex).fingerCount)
            .withFingers(1)
            .withImpressions(hasMates() ? MATED_IMPRESSION_COUNT : 1);
    return PrintSetStatistics.of(
        Population.of(trialRecipe).fingers().toList(),
        finger -> renderImages(finger, generator, new Chance(trialRecipe.seed())),
        matchers,
        extractor,
        threadCount);
  }

  private static List<GreyImage> renderImages(Finger finger, Generator generator, Chance random) {
    Chance fingerRandom = random.derive("look").derive(finger.subject());
    return finger.impressions().stream()
        .map(
            impression ->
                generator.render(impression.contact(), fingerRandom.derive(impression.number())))
        .toList();
  }

  private static List<List<GreyImage>> subsampleFingers(List<List<GreyImage>> fingers) {
    return SystematicSampler.sample(fingers, MAX_FINGER_COUNT);
  }

  private static List<GreyImage> limitImpressions(List<GreyImage> images) {
    return images.subList(0, Math.min(images.size(), MAX_IMPRESSIONS_PER_FINGER));
  }

  private static int computeMedianSize(
      List<List<GreyImage>> fingers, ToIntFunction<GreyImage> dimension) {
    return (int)
        Quantiles.computeMedian(
            fingers.stream().flatMap(List::stream).mapToInt(dimension).asDoubleStream());
  }

  private static Options getOptions(Recipe recipe, RecipeParameter parameter) {
    if (parameter.group == RecipeParameter.Group.BUILD) {
      return recipe.build();
    }
    return recipe.perturbations().stream()
        .filter(step -> step.name().equals(PHYSICAL))
        .map(Step::options)
        .findFirst()
        .orElse(Options.NONE);
  }

  private static Recipe withParameter(Recipe recipe, RecipeParameter parameter, double value) {
    Options options = parameter.withValue(getOptions(recipe, parameter), value);
    if (parameter.group == RecipeParameter.Group.BUILD) {
      return recipe.withBuild(options);
    }
    Stream<Step> otherSteps =
        recipe.perturbations().stream().filter(step -> !step.name().equals(PHYSICAL));
    return recipe.withPerturbations(
        Stream.concat(Stream.of(new Step(PHYSICAL, options)), otherSteps).toList());
  }
}
