package org.synfp.eval.quality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.eval.quality.ObliviousTreeEnsemble.Tree;

/**
 * Fits a model by gradient boosting. Each split is the best of a few random candidates, which
 * diversifies the thresholds and so smooths the fit.
 */
final class GradientBoostingTrainer {
  /** A print's features and its NFIQ 2 score. */
  @SuppressWarnings("ArrayRecordComponent") // Examples are never compared or modified.
  record Example(double[] features, double score) {}

  private static final int TREE_COUNT = 2000;
  private static final int SPLIT_CANDIDATE_COUNT = 16;
  private static final double LEARNING_RATE = 0.06;

  /**
   * A leaf value is shrunk towards 0 as if the leaf had this many additional examples with zero
   * residual.
   */
  private static final double L2_REGULARIZATION = 30;

  /** Thresholds are percentiles of a feature. */
  private static final int PERCENTILE_COUNT = 100;

  private final Chance random = new Chance(1);
  private final float[][] featureColumns = new float[QualityFeatures.COUNT][];
  private final float[][] sortedColumns = new float[QualityFeatures.COUNT][];
  private final double[] residuals;

  private GradientBoostingTrainer(List<Example> examples, float baseScore) {
    residuals = examples.stream().mapToDouble(example -> example.score - baseScore).toArray();
    for (int featureIndex = 0; featureIndex < QualityFeatures.COUNT; featureIndex++) {
      featureColumns[featureIndex] = new float[residuals.length];
      for (int i = 0; i < residuals.length; i++) {
        featureColumns[featureIndex][i] = (float) examples.get(i).features[featureIndex];
      }
      sortedColumns[featureIndex] = featureColumns[featureIndex].clone();
      Arrays.sort(sortedColumns[featureIndex]);
    }
  }

  static ObliviousTreeEnsemble fit(List<Example> examples) {
    float baseScore = (float) examples.stream().mapToDouble(Example::score).average().orElseThrow();
    GradientBoostingTrainer boosting = new GradientBoostingTrainer(examples, baseScore);
    List<Tree> trees = new ArrayList<>();
    while (trees.size() < TREE_COUNT) {
      trees.add(boosting.growTree());
    }
    return new ObliviousTreeEnsemble(baseScore, trees);
  }

  private Tree growTree() {
    Tree tree = new Tree();
    int[] leafIndices = new int[residuals.length];
    for (int level = 0; level < ObliviousTreeEnsemble.DEPTH; level++) {
      int[] parentIndices = leafIndices;
      double bestGain = -1;
      for (int candidate = 0; candidate < SPLIT_CANDIDATE_COUNT; candidate++) {
        int featureIndex = random.integer(0, QualityFeatures.COUNT - 1);
        float threshold =
            sortedColumns[featureIndex][
                residuals.length * random.integer(1, PERCENTILE_COUNT - 1) / PERCENTILE_COUNT];
        int[] childIndices = new int[residuals.length];
        Arrays.setAll(
            childIndices,
            i -> 2 * parentIndices[i] + (featureColumns[featureIndex][i] > threshold ? 1 : 0));
        double gain = new LeafStatistics(childIndices).computeGain();
        if (gain > bestGain) {
          bestGain = gain;
          leafIndices = childIndices;
          tree.featureIndices[level] = (byte) featureIndex;
          tree.thresholds[level] = threshold;
        }
      }
    }
    LeafStatistics statistics = new LeafStatistics(leafIndices);
    for (int leaf = 0; leaf < ObliviousTreeEnsemble.LEAF_COUNT; leaf++) {
      tree.leafValues[leaf] =
          (short)
              Math.round(
                  LEARNING_RATE
                      * statistics.computeRegularizedMean(leaf)
                      / ObliviousTreeEnsemble.LEAF_VALUE_UNIT);
    }
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] -= ObliviousTreeEnsemble.LEAF_VALUE_UNIT * tree.leafValues[leafIndices[i]];
    }
    return tree;
  }

  /** The sum and the count of the residuals in each leaf. */
  private final class LeafStatistics {
    private final double[] sums = new double[ObliviousTreeEnsemble.LEAF_COUNT];
    private final int[] counts = new int[ObliviousTreeEnsemble.LEAF_COUNT];

    LeafStatistics(int[] leafIndices) {
      for (int i = 0; i < leafIndices.length; i++) {
        sums[leafIndices[i]] += residuals[i];
        counts[leafIndices[i]]++;
      }
    }

    double computeRegularizedMean(int leaf) {
      return sums[leaf] / (counts[leaf] + L2_REGULARIZATION);
    }

    double computeGain() {
      double gain = 0;
      for (int leaf = 0; leaf < ObliviousTreeEnsemble.LEAF_COUNT; leaf++) {
        gain += sums[leaf] * computeRegularizedMean(leaf);
      }
      return gain;
    }
  }
}
