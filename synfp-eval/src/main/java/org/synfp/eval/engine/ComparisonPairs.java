package org.synfp.eval.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.synfp.eval.format.NumberFormats;

/**
 * The pairs to compare, sorted by probe and then by candidate. The pairs of one probe form a row.
 * If each row's candidates are consecutive, as in all-pairs, only the first is stored.
 */
public final class ComparisonPairs {
  /**
   * Peak heap bytes per pair, during a baseline comparison, with headroom for garbage collection.
   */
  private static final int BYTES_PER_PAIR = 85;

  /** The same for consecutive candidates with single-precision scores, and no baseline. */
  private static final int COMPACT_BYTES_PER_PAIR = 16;

  /** What stored candidate indices add to that. */
  private static final int CANDIDATE_BYTES_PER_PAIR = 6;

  private static final int BLOCK_BITS = 6;

  /** Each row's probe, and its first pair index; {@code rowStarts} ends with the pair count. */
  private final int[] probes;

  private final int[] rowStarts;
  private final int[] firstCandidates;

  /** Each pair's candidate; empty if the candidates of every row are consecutive. */
  private final int[] candidates;

  /** The row of the first pair of each block of pairs. */
  private final int[] rowsByBlock;

  /** Receives each pair once. */
  public interface Sink {
    void add(int probe, int candidate);
  }

  /** Receives pairs with their indices. */
  public interface Visitor {
    void visitPair(int pairIndex, int probe, int candidate);
  }

  /** Counts the pairs of each probe, and finds the range of its candidates. */
  private static final class RowCounter implements Sink {
    private final long maxPairCount = computeMaxPairCount(COMPACT_BYTES_PER_PAIR);
    private int[] counts = {};
    private int[] minCandidates = {};
    private int[] maxCandidates = {};
    private int pairCount;

    @Override
    public void add(int probe, int candidate) {
      if (++pairCount > maxPairCount) {
        throw createLimitException(BYTES_PER_PAIR);
      }
      if (probe >= counts.length) {
        counts = Arrays.copyOf(counts, 2 * probe + 1);
        minCandidates = Arrays.copyOf(minCandidates, counts.length);
        maxCandidates = Arrays.copyOf(maxCandidates, counts.length);
      }
      minCandidates[probe] =
          counts[probe] == 0 ? candidate : Math.min(minCandidates[probe], candidate);
      maxCandidates[probe] = Math.max(maxCandidates[probe], candidate);
      counts[probe]++;
    }

    boolean isConsecutive(int probe) {
      return maxCandidates[probe] - minCandidates[probe] + 1 == counts[probe];
    }
  }

  private ComparisonPairs(RowCounter counter, Consumer<Sink> pairEnumerator) {
    probes = IntStream.range(0, counter.counts.length).filter(p -> counter.counts[p] > 0).toArray();
    firstCandidates = Arrays.stream(probes).map(probe -> counter.minCandidates[probe]).toArray();
    rowStarts = new int[probes.length + 1];
    rowsByBlock = new int[(counter.pairCount >> BLOCK_BITS) + 1];
    int[] nextIndicesByProbe = new int[counter.counts.length];
    int block = 0;
    for (int row = 0; row < probes.length; row++) {
      nextIndicesByProbe[probes[row]] = rowStarts[row];
      rowStarts[row + 1] = rowStarts[row] + counter.counts[probes[row]];
      while (block << BLOCK_BITS < rowStarts[row + 1]) {
        rowsByBlock[block++] = row;
      }
    }
    int[] stored =
        new int[Arrays.stream(probes).allMatch(counter::isConsecutive) ? 0 : counter.pairCount];
    if (stored.length > 0) {
      pairEnumerator.accept((probe, candidate) -> stored[nextIndicesByProbe[probe]++] = candidate);
      for (int row = 0; row < probes.length; row++) {
        Arrays.sort(stored, rowStarts[row], rowStarts[row + 1]);
      }
    }
    candidates = stored;
  }

  /**
   * Calls {@code pairEnumerator} up to twice: to count the pairs, so that too many fail early, and
   * to collect them.
   *
   * @throws IllegalArgumentException if the heap cannot hold their results for any matcher
   */
  public static ComparisonPairs of(Consumer<Sink> pairEnumerator) {
    RowCounter counter = new RowCounter();
    pairEnumerator.accept(counter);
    return new ComparisonPairs(counter, pairEnumerator);
  }

  /**
   * Throws unless the heap can hold the results, of which {@code compactCount} are stored
   * compactly.
   */
  void checkHeapSize(int compactCount) {
    int compactBytes =
        COMPACT_BYTES_PER_PAIR + (candidates.length > 0 ? CANDIDATE_BYTES_PER_PAIR : 0);
    double meanBytes =
        BYTES_PER_PAIR
            - (BYTES_PER_PAIR - compactBytes) * (double) compactCount / Math.max(1, size());
    if (size() > computeMaxPairCount(meanBytes)) {
      throw createLimitException(meanBytes);
    }
  }

  private static long computeMaxPairCount(double bytesPerPair) {
    return (long) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / bytesPerPair);
  }

  private static IllegalArgumentException createLimitException(double bytesPerPair) {
    return new IllegalArgumentException(
        ("the pair count exceeds %s, the maximum for this heap size; use a protocol with"
                + " fewer pairs, such as paper or fvc, or raise -Xmx by 1 GB per ten million"
                + " pairs (per 50 million for a matcher of vectors, without a baseline)")
            .formatted(NumberFormats.formatCount(computeMaxPairCount(bytesPerPair))));
  }

  public int size() {
    return rowStarts[probes.length];
  }

  public int getProbe(int pairIndex) {
    return probes[findRow(pairIndex)];
  }

  public int getCandidate(int pairIndex) {
    return candidates.length > 0
        ? candidates[pairIndex]
        : getCandidate(findRow(pairIndex), pairIndex);
  }

  private int getCandidate(int row, int pairIndex) {
    return candidates.length > 0
        ? candidates[pairIndex]
        : firstCandidates[row] + pairIndex - rowStarts[row];
  }

  private int findRow(int pairIndex) {
    int row = rowsByBlock[pairIndex >> BLOCK_BITS];
    while (rowStarts[row + 1] <= pairIndex) {
      row++;
    }
    return row;
  }

  /** Returns the index of the pair, or a negative number if it is absent. */
  public int indexOf(int probe, int candidate) {
    int index = findLowerBound(probe, candidate);
    return index < size() && getProbe(index) == probe && getCandidate(index) == candidate
        ? index
        : -1;
  }

  /** Returns the index of the pair, or its insertion point if it is absent. */
  public int findLowerBound(int probe, int candidate) {
    int row = Arrays.binarySearch(probes, probe);
    if (row < 0) {
      return rowStarts[-row - 1];
    }
    int from = rowStarts[row];
    int to = rowStarts[row + 1];
    if (candidates.length == 0) {
      return from + Math.max(0, Math.min(to - from, candidate - firstCandidates[row]));
    }
    int index = Arrays.binarySearch(candidates, from, to, candidate);
    return index < 0 ? -index - 1 : index;
  }

  /** Visits the pairs whose indices are in {@code selection}, in ascending order. */
  public void forEachPair(BitSet selection, Visitor visitor) {
    long[] words = selection.toLongArray();
    int row = 0;
    for (int wordIndex = 0; wordIndex < words.length; wordIndex++) {
      for (long word = words[wordIndex]; word != 0; word &= word - 1) {
        int pairIndex = wordIndex * Long.SIZE + Long.numberOfTrailingZeros(word);
        while (rowStarts[row + 1] <= pairIndex) {
          row++;
        }
        visitor.visitPair(pairIndex, probes[row], getCandidate(row, pairIndex));
      }
    }
  }

  public IntStream streamIndices() {
    return IntStream.range(0, size());
  }
}
