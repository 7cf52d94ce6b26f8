package org.synfp.eval.fidelity;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.synfp.api.QualityScorer;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;
import org.synfp.eval.statistics.KolmogorovSmirnov;

/** The distances between the feature distributions of a synthetic and a real set. */
public final class FeatureComparison {
  public final FeatureDistributions synthetic;
  public final FeatureDistributions real;
  public final String scorer;
  public final List<Provenance> provenance;
  private final Map<Feature, FeatureDistance> distances = new EnumMap<>(Feature.class);
  private final Map<Feature, double[]> splitDistances = new EnumMap<>(Feature.class);

  /** A second element of {@code pairScorers} is that of the {@code keypoints} matcher. */
  public static FeatureComparison of(
      List<PairScorer> pairScorers,
      PrintSet synthetic,
      PrintSet real,
      @Nullable QualityScorer scorer)
      throws IOException {
    boolean canScorePairs = synthetic.hasFingerIds() && real.hasFingerIds();
    return new FeatureComparison(
        FeatureDistributions.of(
            pairScorers, "measuring the synthetic set", synthetic, scorer, canScorePairs),
        FeatureDistributions.of(pairScorers, "measuring the real set", real, scorer, canScorePairs),
        scorer == null ? "" : scorer.name());
  }

  private FeatureComparison(
      FeatureDistributions synthetic, FeatureDistributions real, String scorer) throws IOException {
    synthetic.scoredRun.results().checkAnySuccess();
    real.scoredRun.results().checkAnySuccess();
    provenance = ProvenanceResolver.findAll(synthetic.scoredRun.results().prints);
    this.synthetic = synthetic;
    this.real = real;
    this.scorer = scorer;
    List<IntPredicate> halves = real.createRandomSplits();
    for (Feature measure : Feature.values()) {
      double value =
          KolmogorovSmirnov.computeDistance(
              synthetic.getSortedValues(measure, print -> true),
              real.getSortedValues(measure, print -> true),
              measure.tolerance);
      if (!Double.isNaN(value)) {
        double[] halfDistances =
            halves.stream().mapToDouble(half -> computeSplitDistance(half, measure)).toArray();
        splitDistances.put(measure, halfDistances);
        distances.put(measure, FeatureDistance.of(value, halfDistances));
      }
    }
  }

  private double computeSplitDistance(IntPredicate half, Feature measure) {
    return KolmogorovSmirnov.computeDistance(
        real.getSortedValues(measure, half),
        real.getSortedValues(measure, half.negate()),
        measure.tolerance);
  }

  public Map<Feature, FeatureDistance> getDistances() {
    return Collections.unmodifiableMap(distances);
  }

  /** The mean distance over the appearance measures, from {@link Feature#AREA} on. */
  public FeatureDistance computeAppearanceDistance() {
    List<Feature> appearanceMeasures =
        distances.keySet().stream().filter(Feature::isAppearance).toList();
    double[] means =
        new double[splitDistances.values().stream().findAny().orElse(new double[0]).length];
    Arrays.setAll(
        means,
        split ->
            appearanceMeasures.stream()
                .mapToDouble(measure -> Objects.requireNonNull(splitDistances.get(measure))[split])
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    double mean =
        distances.entrySet().stream()
            .filter(entry -> entry.getKey().isAppearance())
            .mapToDouble(entry -> entry.getValue().value())
            .average()
            .orElse(Double.NaN);
    return FeatureDistance.of(mean, means);
  }
}
