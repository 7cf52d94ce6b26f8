package org.synfp.encoding.codec;

import java.util.Arrays;

/** Builds the prefix codes of {@link DeflateEncoder} and {@link WsqEntropyEncoder}. */
final class HuffmanCodeBuilder {
  private HuffmanCodeBuilder() {}

  /**
   * Returns the code length of each symbol, or 0 for an unused one. At least two {@code counts}
   * must be positive.
   */
  static int[] computeCodeLengths(int[] counts, int maxCodeLength) {
    long[] leaves = new long[counts.length];
    int leafCount = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      if (counts[symbol] > 0) {
        leaves[leafCount++] = (long) counts[symbol] << 32 | symbol;
      }
    }
    Arrays.sort(leaves, 0, leafCount);
    // Raising the rarest symbols' counts makes the tree shallower, with negligible loss of
    // compression.
    for (long minWeight = 1; ; minWeight *= 4) {
      int[] depths = computeNodeDepths(leaves, leafCount, minWeight);
      if (depths[0] <= maxCodeLength) {
        int[] lengths = new int[counts.length];
        for (int leaf = 0; leaf < leafCount; leaf++) {
          lengths[(int) leaves[leaf]] = depths[leaf];
        }
        return lengths;
      }
    }
  }

  /**
   * Builds the Huffman tree by merging the two nodes of least weight, and returns each node's
   * depth. The first leaf is the deepest.
   */
  private static int[] computeNodeDepths(long[] leaves, int leafCount, long minWeight) {
    int nodeCount = 2 * leafCount - 1;
    long[] weights = new long[nodeCount];
    int[] parents = new int[nodeCount];
    for (int leaf = 0; leaf < leafCount; leaf++) {
      weights[leaf] = Math.max(minWeight, leaves[leaf] >>> 32);
    }
    int leaf = 0;
    int internalNode = leafCount;
    for (int node = leafCount; node < nodeCount; node++) {
      for (int childIndex = 0; childIndex < 2; childIndex++) {
        boolean takeLeaf =
            leaf < leafCount && (internalNode == node || weights[leaf] <= weights[internalNode]);
        int child = takeLeaf ? leaf++ : internalNode++;
        weights[node] += weights[child];
        parents[child] = node;
      }
    }
    int[] depths = new int[nodeCount];
    for (int node = nodeCount - 2; node >= 0; node--) {
      depths[node] = depths[parents[node]] + 1;
    }
    return depths;
  }

  /** Returns the canonical codes of RFC 1951, section 3.2.2, which JPEG and WSQ also use. */
  static int[] computeCanonicalCodes(int[] lengths) {
    int[] nextCode = new int[17];
    for (int length : lengths) {
      nextCode[length + 1] += length == 0 ? 0 : 1;
    }
    for (int length = 1; length < nextCode.length; length++) {
      nextCode[length] = (nextCode[length - 1] + nextCode[length]) << 1;
    }
    int[] codes = new int[lengths.length];
    for (int symbol = 0; symbol < lengths.length; symbol++) {
      int length = lengths[symbol];
      codes[symbol] = length == 0 ? 0 : nextCode[length]++;
    }
    return codes;
  }
}
