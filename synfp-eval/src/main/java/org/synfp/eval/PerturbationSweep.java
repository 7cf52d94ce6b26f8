package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.math.Quantiles;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.analysis.ResultSubgroup;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.report.SweepReport;
import org.synfp.eval.sample.GenerationProvenance;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;
import org.synfp.eval.statistics.ComparisonTrials;
import org.synfp.eval.statistics.DetCurve;

/**
 * FNMR as a function of one perturbation at a time, on the same fingers at every level. The
 * threshold is the user's, or the matcher's, or else that of an FMR of 0.1% (1% for fewer than 78
 * fingers) among the unperturbed impressions. Immutable.
 */
public final class PerturbationSweep implements ReportableResult {
  /** The maximum number of fingers whose non-mated pairs are scored to estimate a threshold. */
  private static final int MAX_IMPOSTOR_FINGER_COUNT = 300;

  /** The factors that change an image and leave the true minutiae as they are. */
  private static final ImmutableSet<Factor> IMAGE_FACTORS =
      Sets.immutableEnumSet(Factor.PRESSURE, Factor.MOISTURE, Factor.NOISE);

  /** The factors that describe contact with a platen. */
  private static final ImmutableSet<Factor> CONTACT_FACTORS =
      Sets.immutableEnumSet(Factor.PRESSURE, Factor.MOISTURE);

  private static final String MINUTIAE_ONLY_REASON =
      "the factor leaves the minutiae unchanged, and the matcher (with --templates) or the"
          + " generator receives only those";
  private static final String CONTACTLESS_REASON =
      "the factor does not apply to a contactless photo";

  /**
   * The perturbed quantity. Each is the option of the same name in the {@code fixed} perturbation.
   */
  public enum Factor {
    /** Rotation in degrees. */
    ROTATION("degrees", 0, 10, 20, 30, 45, 90, 180),
    /** Translation in pixels. */
    SHIFT("pixels", 0, 60, 120, 180, 240, 300),
    /** The fraction of minutiae that are removed by cropping. */
    CUT("fraction of minutiae", 0, 0.15, 0.3, 0.45, 0.6, 0.75),
    /** Elastic displacement of the skin in pixels. */
    STRETCH("pixels", 0, 5, 10, 20, 30, 40),
    /** A multiplier; 1 is nominal. */
    PRESSURE("1 is ordinary", 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2),
    /** From -1, dry, to 1, wet. */
    MOISTURE("-1 is dry, 1 is wet", -1, -0.75, -0.5, 0, 0.5, 0.75, 1),
    /** A multiplier; 1 is nominal. */
    NOISE("1 is ordinary", 1, 10, 20, 25, 30, 40);

    private final String unit;
    private final ImmutableList<Double> levels;

    Factor(String unit, double... levels) {
      this.unit = unit;
      this.levels = ImmutableList.copyOf(Arrays.stream(levels).iterator());
    }

    /**
     * Returns the factor whose {@link #label} is {@code label}.
     *
     * @throws IllegalArgumentException listing the valid labels, if there is no such factor
     */
    public static Factor of(String label) {
      return EnumLabels.parseLabel("factor", Factor.class, label);
    }

    /** The name in files and commands. */
    public String label() {
      return EnumLabels.of(this);
    }

    /** The default levels. */
    public List<Double> levels() {
      return levels;
    }
  }

  private record Level(Factor factor, double value, Population population) {
    Optional<String> findUnmeasuredReason(boolean minutiaeOnly) {
      if (minutiaeOnly && IMAGE_FACTORS.contains(factor)) {
        return Optional.of(MINUTIAE_ONLY_REASON);
      }
      String captureName = population.recipe().profiles().get(0).capture().name();
      return captureName.equals(CaptureProfile.CONTACTLESS) && CONTACT_FACTORS.contains(factor)
          ? Optional.of(CONTACTLESS_REASON)
          : Optional.empty();
    }
  }

  private final ScoredRun scored;
  private final double threshold;
  private final Map<Factor, SortedMap<Double, Rate>> fnmr;
  private final Map<Map.Entry<Factor, Double>, Double> medianScores = new HashMap<>();

  private final List<Provenance> provenance;

  /** The reason for each factor that is not measured, by its label. */
  private final Map<String, String> unmeasuredReasons = new LinkedHashMap<>();

  private PerturbationSweep(ScoredRun scored, List<Level> levels, Provenance provenance) {
    this.scored = scored;
    this.provenance = List.of(provenance);
    RawScores results = scored.results();
    results.checkAnySuccess();
    boolean minutiaeOnly =
        scored.input().equals(new MatcherInputMode(false, null).getLabel())
            || !provenance.hasGroundTruth();
    threshold = scored.threshold().orElseGet(() -> estimateThreshold(results));
    ComparisonTrials noTrials = ComparisonTrials.builder(0).build();
    Map<Factor, ImmutableSortedMap.Builder<Double, Rate>> rates = new LinkedHashMap<>();
    for (int i = 0; i < levels.size(); i++) {
      Optional<String> reason = levels.get(i).findUnmeasuredReason(minutiaeOnly);
      if (reason.isPresent()) {
        unmeasuredReasons.put(levels.get(i).factor().label(), reason.get());
        continue;
      }
      int levelNumber = i + 1;
      ComparisonTrials mated =
          results.collectTrials(
              p -> results.pairs.getCandidate(p) % (levels.size() + 1) == levelNumber);
      rates
          .computeIfAbsent(levels.get(i).factor(), factor -> ImmutableSortedMap.naturalOrder())
          .put(
              levels.get(i).value(),
              results.computeDetCurve(mated, noTrials).evaluateAtThreshold(threshold).fnmr());
      double[] scores = mated.streamScores().map(s -> results.higherIsBetter ? s : -s).toArray();
      medianScores.put(
          Map.entry(levels.get(i).factor(), levels.get(i).value()),
          scores.length == 0 ? Double.NaN : Quantiles.computeMedian(Arrays.stream(scores)));
    }
    ImmutableMap.Builder<Factor, SortedMap<Double, Rate>> ratesByFactor = ImmutableMap.builder();
    rates.forEach((factor, factorRates) -> ratesByFactor.put(factor, factorRates.buildOrThrow()));
    fnmr = ratesByFactor.buildOrThrow();
    checkArgument(
        !fnmr.isEmpty(),
        "%s cannot be measured: %s",
        unmeasuredReasons.keySet(),
        Iterables.getFirst(unmeasuredReasons.values(), ""));
  }

  /**
   * Runs the sweep. Each finger has its unperturbed impression, followed by one impression for each
   * level.
   */
  static PerturbationSweep run(
      PairScorer pairScorer, Recipe recipe, Map<Factor, List<Double>> factors) throws IOException {
    Recipe sweptRecipe = selectSweptProfile(recipe);
    List<Level> levels = new ArrayList<>();
    for (Factor factor : factors.keySet().stream().sorted().toList()) {
      factors.getOrDefault(factor, List.of()).stream()
          .map(value -> value + 0.0)
          .distinct()
          .forEach(
              value ->
                  levels.add(
                      new Level(factor, value, createPopulation(sweptRecipe, factor, value))));
    }
    checkArgument(
        !levels.isEmpty(), "factors must contain at least one factor with at least one level");
    PrintSet.validateCount(
        (long) recipe.subjects() * recipe.fingers().size() * (levels.size() + 1));
    List<PrintHandle> handles = new ArrayList<>();
    Population firstPopulation = levels.get(0).population();
    firstPopulation
        .subjects()
        .filter(subject -> subject.duplicateOf().isEmpty())
        .flatMap(subject -> subject.fingers().stream())
        .forEachOrdered(
            finger -> {
              PrintHandle reference = PrintSet.createGeneratedHandle(firstPopulation, finger, 1);
              handles.add(
                  new PrintHandle(
                      reference.name(),
                      reference.finger(),
                      reference.pattern(),
                      new PrintHandle.GeneratedSource(
                          firstPopulation, finger.subject(), finger.position(), 1, true)));
              for (Level level : levels) {
                handles.add(
                    new PrintHandle(
                        reference.finger() + " at " + level.factor().label() + " " + level.value(),
                        reference.finger(),
                        reference.pattern(),
                        new PrintHandle.GeneratedSource(
                            level.population(), finger.subject(), finger.position(), 2, true)));
              }
            });
    PrintSet prints =
        new PrintSet(
            "generated prints of seed " + recipe.seed(),
            handles,
            new GenerationProvenance(recipe, Optional.empty()));
    return new PerturbationSweep(
        pairScorer.scorePairs(prints, hasThreshold -> createPairs(prints, hasThreshold), null),
        levels,
        ProvenanceResolver.ofSweep(firstPopulation, sweptRecipe));
  }

  /** Returns {@code recipe} with only its first profile that is not of slaps or latent marks. */
  private static Recipe selectSweptProfile(Recipe recipe) {
    List<CaptureProfile> profiles =
        recipe.profiles().stream().filter(profile -> !profile.isSlap()).toList();
    checkArgument(
        !profiles.isEmpty(), "a sweep perturbs single fingers, but the recipe has only slaps");
    return GenerationProvenance.selectFirstPlainProfile(recipe.withProfiles(profiles));
  }

  private static Population createPopulation(Recipe recipe, Factor factor, double value) {
    Recipe.Step fixed = Recipe.Step.of("fixed").with(factor.label(), value);
    return Population.of(recipe.withImpressions(2).withPerturbations(List.of(fixed)));
  }

  private static ComparisonPairs createPairs(PrintSet prints, boolean hasThreshold) {
    List<Integer> firstImpressions =
        prints.listFirstImpressions().stream().limit(MAX_IMPOSTOR_FINGER_COUNT).toList();
    checkArgument(
        hasThreshold
            || firstImpressions.size() * (firstImpressions.size() - 1) / 2
                >= OperatingPoint.getRequiredTrialCount(0.01),
        "the matcher has no default threshold; specify one, or sweep at least 25 fingers to"
            + " estimate one");
    return ComparisonPairs.of(
        sink -> {
          for (List<Integer> finger : prints.getPrintIndicesByFinger()) {
            finger.stream().skip(1).forEach(print -> sink.add(finger.get(0), print));
          }
          PairGenerator.addAllPairs(hasThreshold ? List.of() : firstImpressions, sink);
        });
  }

  private static double estimateThreshold(RawScores results) {
    DetCurve curve = results.computeDetCurve(ResultSubgroup.ALL.pairs());
    return curve
        .evaluateAtFmr(0.001)
        .or(() -> curve.evaluateAtFmr(0.01))
        .map(OperatingPoint::threshold)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "too many pairs failed to estimate a threshold; specify one"));
  }

  /** The decision threshold: the worst score that counts as a match. */
  public double threshold() {
    return threshold;
  }

  /** What generated the prints, and the limitations of rates on them. */
  public List<Provenance> provenance() {
    return provenance;
  }

  /**
   * For each factor that affects the matcher's input, the FNMR at each level. A failure counts as a
   * false non-match.
   */
  public Map<Factor, SortedMap<Double, Rate>> fnmr() {
    return fnmr;
  }

  /**
   * The median mated score at {@code level} of {@code factor}, which shows degradation before
   * errors occur. NaN if every pair failed, or the level was not evaluated.
   */
  public double medianScore(Factor factor, double level) {
    return medianScores.getOrDefault(Map.entry(factor, level + 0.0), Double.NaN);
  }

  /** The causes of the matcher's failures. */
  public List<MatcherFailure> failures() {
    return scored.results().listFailures();
  }

  @Override
  public String summary() {
    return createReport().formatSummary();
  }

  @Override
  public void write(Path directory) throws IOException {
    createReport().write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }

  private SweepReport createReport() {
    List<SweepReport.Curve> curves = new ArrayList<>();
    fnmr.forEach(
        (factor, rates) ->
            curves.add(
                new SweepReport.Curve(
                    factor.label(), factor.unit, rates, level -> medianScore(factor, level))));
    return new SweepReport(scored, provenance, threshold, curves, unmeasuredReasons);
  }
}
