package org.synfp.core.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Point;
import org.synfp.core.calibration.BlockMatcher.BlockMatch;
import org.synfp.core.math.Quantiles;

/**
 * Refines the alignment of two mated prints by block matching on a grid, and measures how the skin
 * deformed between them and how much of its detail both show.
 */
final class DenseAlignment {
  private static final int BLOCK_SPACING = 36;
  private static final int MIN_BLOCK_COUNT = 8;

  /** The range of distances in pixels between the blocks on which the strain is measured. */
  private static final double MIN_BASELINE = 60;

  private static final double MAX_BASELINE = 140;

  private final List<BlockMatch> matches;

  private DenseAlignment(List<BlockMatch> matches) {
    this.matches = matches;
  }

  /** Aligns two prints; empty if fewer than {@code MIN_BLOCK_COUNT} blocks match. */
  static Optional<DenseAlignment> of(
      PrintTexture source, PrintTexture target, MinutiaeAlignment minutiae) {
    BlockMatcher matcher = new BlockMatcher(source, target, minutiae.rotation());
    List<BlockMatch> matches = new ArrayList<>();
    for (int y = BlockMatcher.RADIUS; y < source.mask().height; y += BLOCK_SPACING) {
      for (int x = BlockMatcher.RADIUS; x < source.mask().width; x += BLOCK_SPACING) {
        Point centre = new Point(x, y);
        minutiae
            .interpolatePosition(centre)
            .flatMap(predicted -> matcher.matchBlock(centre, predicted))
            .ifPresent(matches::add);
      }
    }
    return matches.size() < MIN_BLOCK_COUNT
        ? Optional.empty()
        : Optional.of(new DenseAlignment(matches));
  }

  /**
   * Returns the median relative change of the distance between two blocks, which is independent of
   * the rigid motion, or NaN if no two blocks are at a suitable distance.
   */
  double computeStrain() {
    List<Double> strains = new ArrayList<>();
    for (int i = 0; i < matches.size(); i++) {
      for (BlockMatch other : matches.subList(0, i)) {
        double baseline = matches.get(i).source().distance(other.source());
        if (baseline >= MIN_BASELINE && baseline <= MAX_BASELINE) {
          strains.add(Math.abs(matches.get(i).target().distance(other.target()) / baseline - 1));
        }
      }
    }
    return EmpiricalDistribution.of(strains).computeTrimmedMean(0.4, 0.6);
  }

  double computeRidgeCorrelation() {
    return computeMedian(BlockMatch::ridgeCorrelation);
  }

  double computeDetailCorrelation() {
    return computeMedian(BlockMatch::detailCorrelation);
  }

  private double computeMedian(ToDoubleFunction<BlockMatch> value) {
    return Quantiles.computeMedian(matches.stream().mapToDouble(value));
  }
}
