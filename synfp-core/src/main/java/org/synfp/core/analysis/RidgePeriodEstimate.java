package org.synfp.core.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.Quantiles;

/**
 * The ridge period of an image of unknown resolution, from 2.5 to 45 pixels. Windows on each level
 * of an image pyramid vote with their spectral peaks, and the largest cluster of votes wins.
 *
 * @param pixels the distance from one ridge to the next
 * @param isReliable whether the image clearly shows a print with this period. Noise, text and the
 *     straight lines of a printed background give no reliable estimate.
 * @param faintAmplitude the amplitude, in grey levels, of a large area of clear ridges that are
 *     much fainter than the strongest, such as a residue print; 0 if there is none
 */
public record RidgePeriodEstimate(double pixels, boolean isReliable, double faintAmplitude) {
  private static final int LEVEL_COUNT = 3;
  private static final int MAX_WINDOWS_PER_LEVEL = 200;

  /** On a reduced level, a shorter period in that level's pixels may be an alias. */
  private static final double MIN_REDUCED_PERIOD = 4;

  /** Periods within this factor of a cluster's centre belong to it. */
  private static final double CLUSTER_RATIO = 1.3;

  // Blurred noise has impure peaks, at the longest periods that a window resolves.
  private static final double MIN_CLEAR_PURITY = 0.45;
  private static final double MAX_CLEAR_LEVEL_PERIOD = 9.5;

  // Areas are in squared ridge periods; a plain print has about 1,000.
  private static final double MIN_RELIABLE_AREA = 60;
  private static final double MIN_FAINT_AREA = 200;

  /** SourceAFIS ignores a region with under a third of the image's highest contrast. */
  private static final double MAX_FAINT_AMPLITUDE_RATIO = 0.35;

  private static final double MIN_RELIABLE_WEIGHT_FRACTION = 0.8;
  private static final double MAX_RELIABLE_ALIGNMENT = 0.8;

  /** One window's peak, on a level that is reduced by {@code scale}. */
  private record Vote(WindowSpectrum.Peak peak, int scale, int stride) {
    double period() {
      return scale * peak.period();
    }

    double area() {
      return stride * (double) stride / (peak.period() * peak.period());
    }

    double weight() {
      return (double) stride * stride * scale * scale * peak.purity() * peak.amplitude();
    }

    boolean isClear() {
      return peak.purity() >= MIN_CLEAR_PURITY && peak.period() <= MAX_CLEAR_LEVEL_PERIOD;
    }
  }

  /** Estimates the period; empty if no part of {@code image} shows ridges. */
  public static Optional<RidgePeriodEstimate> of(GreyImage image) {
    List<Vote> votes = new ArrayList<>();
    FloatGrid level = FloatGrid.of(image);
    for (int index = 0; index < LEVEL_COUNT; index++) {
      level = index == 0 ? level : level.downsample(2);
      collectVotes(level, 1 << index, votes);
    }
    return votes.stream()
        .map(vote -> selectCluster(votes, vote.period()))
        .max(Comparator.comparingDouble(RidgePeriodEstimate::sumWeights))
        .map(cluster -> summarize(selectCluster(votes, computeMeanPeriod(cluster)), votes));
  }

  private static void collectVotes(FloatGrid level, int scale, List<Vote> votes) {
    int stride =
        Math.max(
            WindowSpectrum.SIZE / 3,
            (int) Math.sqrt(level.values.length / (double) MAX_WINDOWS_PER_LEVEL));
    WindowSpectrum.findPeaks(level, stride).values().stream()
        .filter(peak -> scale == 1 || peak.period() >= MIN_REDUCED_PERIOD)
        .forEach(peak -> votes.add(new Vote(peak, scale, stride)));
  }

  private static List<Vote> selectCluster(List<Vote> votes, double period) {
    return votes.stream()
        .filter(vote -> vote.period() <= period * CLUSTER_RATIO)
        .filter(vote -> vote.period() >= period / CLUSTER_RATIO)
        .toList();
  }

  private static double sumWeights(List<Vote> votes) {
    return votes.stream().mapToDouble(Vote::weight).sum();
  }

  private static double computeMeanPeriod(List<Vote> votes) {
    return votes.stream().mapToDouble(vote -> vote.weight() * vote.period()).sum()
        / sumWeights(votes);
  }

  private static RidgePeriodEstimate summarize(List<Vote> cluster, List<Vote> votes) {
    return new RidgePeriodEstimate(
        computeMeanPeriod(cluster),
        sumClearArea(cluster) >= MIN_RELIABLE_AREA
            && sumWeights(cluster) >= MIN_RELIABLE_WEIGHT_FRACTION * sumWeights(votes)
            && computeAlignment(cluster) <= MAX_RELIABLE_ALIGNMENT,
        computeFaintAmplitude(votes));
  }

  private static double sumClearArea(List<Vote> votes) {
    return votes.stream().filter(Vote::isClear).mapToDouble(Vote::area).sum();
  }

  private static double computeFaintAmplitude(List<Vote> votes) {
    double maxAmplitude = votes.stream().mapToDouble(v -> v.peak.amplitude()).max().orElseThrow();
    List<Vote> faint =
        votes.stream()
            .filter(
                v -> v.isClear() && v.peak.amplitude() < MAX_FAINT_AMPLITUDE_RATIO * maxAmplitude)
            .toList();
    return sumClearArea(faint) < MIN_FAINT_AREA
        ? 0
        : Quantiles.computeMedian(faint.stream().mapToDouble(v -> v.peak.amplitude()));
  }

  /** Returns 1 for straight lines or a square grid, and less for ridges that curve. */
  private static double computeAlignment(List<Vote> votes) {
    double cos =
        votes.stream().mapToDouble(v -> v.weight() * StrictMath.cos(4 * v.peak.angle())).sum();
    double sin =
        votes.stream().mapToDouble(v -> v.weight() * StrictMath.sin(4 * v.peak.angle())).sum();
    return Math.sqrt(cos * cos + sin * sin) / sumWeights(votes);
  }
}
