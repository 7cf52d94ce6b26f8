package org.synfp.eval.quality;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Maps features to a score: a base score plus one leaf value from each of many shallow trees. A
 * tree applies the same splits on every path, so their outcomes are the bits of the leaf index.
 *
 * <p>The file is big-endian: the letters {@code SFQM}, the format version and the tree count as
 * 32-bit integers, and the base score as a float. Each tree then has a byte (the feature index) and
 * a float (the threshold) for each split, and 16 bits for each leaf, in thousandths of a point.
 */
final class ObliviousTreeEnsemble {
  static final int DEPTH = 5;
  static final int LEAF_COUNT = 1 << DEPTH;

  /** The unit of the stored leaf values, in score points. */
  static final double LEAF_VALUE_UNIT = 0.001;

  private static final int MAGIC = 0x5346514d;
  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 16;
  private static final int TREE_BYTES = DEPTH * (1 + Float.BYTES) + LEAF_COUNT * Short.BYTES;

  /**
   * One tree. Its creator fills the arrays, which must not be modified once it is in an ensemble.
   */
  static final class Tree {
    final byte[] featureIndices = new byte[DEPTH];
    final float[] thresholds = new float[DEPTH];
    final short[] leafValues = new short[LEAF_COUNT];

    private double evaluate(double[] features) {
      int leafIndex = 0;
      for (int level = 0; level < DEPTH; level++) {
        leafIndex =
            2 * leafIndex + ((float) features[featureIndices[level]] > thresholds[level] ? 1 : 0);
      }
      return LEAF_VALUE_UNIT * leafValues[leafIndex];
    }
  }

  private final float baseScore;
  private final List<Tree> trees;

  ObliviousTreeEnsemble(float baseScore, List<Tree> trees) {
    this.baseScore = baseScore;
    this.trees = List.copyOf(trees);
  }

  static ObliviousTreeEnsemble read(byte[] bytes) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER_BYTES || in.getInt() != MAGIC) {
      throw new IOException("not a quality model");
    }
    int version = in.getInt();
    if (version != VERSION) {
      throw new IOException("the quality model has format " + version + ", not " + VERSION);
    }
    if (bytes.length != HEADER_BYTES + (long) in.getInt() * TREE_BYTES) {
      throw new IOException(
          "the quality model's length of " + bytes.length + " bytes does not match its tree count");
    }
    float baseScore = in.getFloat();
    List<Tree> trees = new ArrayList<>();
    while (in.hasRemaining()) {
      Tree tree = new Tree();
      for (int level = 0; level < DEPTH; level++) {
        tree.featureIndices[level] = in.get();
        tree.thresholds[level] = in.getFloat();
      }
      for (int leafIndex = 0; leafIndex < LEAF_COUNT; leafIndex++) {
        tree.leafValues[leafIndex] = in.getShort();
      }
      trees.add(tree);
    }
    return new ObliviousTreeEnsemble(baseScore, trees);
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + trees.size() * TREE_BYTES);
    out.putInt(MAGIC).putInt(VERSION).putInt(trees.size()).putFloat(baseScore);
    for (Tree tree : trees) {
      for (int level = 0; level < DEPTH; level++) {
        out.put(tree.featureIndices[level]).putFloat(tree.thresholds[level]);
      }
      for (short leafValue : tree.leafValues) {
        out.putShort(leafValue);
      }
    }
    return out.array();
  }

  /** Returns the score of {@code features}, from 0 to 100. */
  double predictScore(double[] features) {
    double score = baseScore;
    for (Tree tree : trees) {
      score += tree.evaluate(features);
    }
    return Math.max(0, Math.min(100, score));
  }
}
