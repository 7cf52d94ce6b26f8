package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.fidelity.FeatureComparison;
import org.synfp.eval.fidelity.FeatureDistance;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.report.ResemblanceReport;

/**
 * The similarity of synthetic to real prints in scores, quality, minutiae and appearance; see
 * {@link Evaluation#compare}. Immutable.
 */
public final class Resemblance implements ReportableResult {
  /** The compared quantities. All but the scores are measured once per print. */
  public enum Measure {
    /** The matcher's scores of mated pairs. */
    GENUINE,
    /** The matcher's scores of non-mated pairs. */
    IMPOSTOR,
    /** The texture matcher's scores of mated pairs, with {@link Evaluation#ofDefaultMatchers}. */
    KEYPOINTS_GENUINE,
    /** The texture matcher's scores of non-mated pairs. */
    KEYPOINTS_IMPOSTOR,
    /** The quality score. */
    QUALITY,
    /** The number of minutiae that SourceAFIS finds. */
    MINUTIAE,
    /** The fraction of minutiae that are bifurcations. */
    BIFURCATIONS,
    /**
     * The fraction of minutiae whose direction is opposite to their nearest neighbour's, as on a
     * short ridge.
     */
    OPPOSED,
    /** The area of the print. */
    AREA,
    /** The distance from the print's centre to the image centre. */
    OFFSET,
    /** The mean grey level of the print. */
    GREY,
    /**
     * The spatial variation of the print's grey level after low-pass filtering removes the ridges.
     */
    SHADING,
    /** The deviation of ridges and valleys from the local mean grey level. */
    CONTRAST,
    /** The fraction of the print that is darker than the local mean. */
    RIDGE_SHARE,
    /** Detail finer than ridges, such as pores, sharp edges and noise. */
    GRAIN,
    /** The ridge period. */
    PERIOD,
    /** The local coherence of the ridge orientation. */
    COHERENCE,
    /** The spatial rate of change of the ridge orientation. */
    TURNING,
    /** The grey level of the background, with a tolerance of 2 levels. */
    BACKGROUND,
    /** The amplitude of the background noise, with a tolerance of 0.25 levels. */
    BACKGROUND_NOISE;

    /** The name in reports, such as {@code ridge-share}. */
    public String label() {
      return EnumLabels.of(this);
    }
  }

  /**
   * Kolmogorov-Smirnov distances, from 0 for identical to 1 for disjoint distributions.
   *
   * @param value the distance between the synthetic and the real prints
   * @param halves the median distance between two halves of the real prints, over up to 20 splits;
   *     NaN if they cannot be split
   * @param halvesMost the maximum distance over those splits
   */
  public record Distance(double value, double halves, double halvesMost) {
    /**
     * Whether {@code value} exceeds the distance between the halves of every split of the real
     * prints.
     */
    public boolean differs() {
      return value > halvesMost;
    }
  }

  private final FeatureComparison comparison;
  private final boolean includeRealImages;

  Resemblance(FeatureComparison comparison, boolean includeRealImages) {
    this.comparison = comparison;
    this.includeRealImages = includeRealImages;
  }

  /**
   * The distance in each measure that is available for both sets; scores require names that
   * identify the finger.
   */
  public Map<Measure, Distance> distances() {
    Map<Measure, Distance> distances = new EnumMap<>(Measure.class);
    comparison
        .getDistances()
        .forEach(
            (feature, distance) ->
                distances.put(Measure.valueOf(feature.name()), convertDistance(distance)));
    return Collections.unmodifiableMap(distances);
  }

  /** The mean distance over the appearance measures, from {@link Measure#AREA} on. */
  public Distance look() {
    return convertDistance(comparison.computeAppearanceDistance());
  }

  /** The first matcher's error rates on the synthetic prints, if pairs were scored. */
  public Optional<VerificationMetrics> syntheticRates() {
    return syntheticRates(comparison.synthetic.scoredRun.matcher());
  }

  /** The first matcher's error rates on the real prints, if pairs were scored. */
  public Optional<VerificationMetrics> realRates() {
    return realRates(comparison.real.scoredRun.matcher());
  }

  /** The error rates of {@code matcher} on the synthetic prints, if it scored pairs. */
  public Optional<VerificationMetrics> syntheticRates(String matcher) {
    return comparison.synthetic.computeMetrics(matcher);
  }

  /** The error rates of {@code matcher} on the real prints, if it scored pairs. */
  public Optional<VerificationMetrics> realRates(String matcher) {
    return comparison.real.computeMetrics(matcher);
  }

  private static Distance convertDistance(FeatureDistance distance) {
    return new Distance(distance.value(), distance.halves(), distance.halvesMost());
  }

  /** Returns this comparison, set to show samples even if they may be real people's prints. */
  public Resemblance withRealImages() {
    return new Resemblance(comparison, true);
  }

  @Override
  public String summary() {
    return new ResemblanceReport(comparison).formatSummary();
  }

  /**
   * Writes the report. It includes images of generated prints only, unless {@link #withRealImages}
   * was called.
   */
  @Override
  public void write(Path directory) throws IOException {
    new ResemblanceReport(comparison).write(directory, includeRealImages);
  }

  @Override
  public String toString() {
    return summary();
  }
}
