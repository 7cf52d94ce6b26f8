package org.synfp.eval.person;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the rates need of one search with one number of fingers. Its size does not depend on the
 * number of candidates. Higher similarities are better, and NaN means none. Not thread-safe.
 */
public final class CandidateList implements Serializable {
  private static final long serialVersionUID = 1;

  /** A gallery entry that a search returned. */
  public record Candidate(String name, int galleryIndex, boolean mated, double similarity)
      implements Serializable {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingDouble((Candidate candidate) -> -candidate.similarity() + 0.0)
          .thenComparingInt(Candidate::galleryIndex);

  private final int capacity;
  private final ArrayList<Candidate> bestCandidates = new ArrayList<>(0);

  /** The best non-mated similarity among the entries that each gallery size adds. */
  private final double[] bestNonMatedBySize;

  private double mateSimilarity = Double.NaN;
  private double worstNonMated = Double.NaN;
  private int length;
  private boolean isTruncated;

  /** Creates an empty list that retains its best {@code capacity} candidates. */
  CandidateList(int sizeCount, int capacity) {
    this.capacity = capacity;
    bestNonMatedBySize = new double[sizeCount];
    Arrays.fill(bestNonMatedBySize, Double.NaN);
  }

  /** Returns the index of the smallest of {@code gallerySizes} that includes an entry. */
  static int findSizeIndex(List<Integer> gallerySizes, int galleryIndex) {
    int index = Collections.binarySearch(gallerySizes, galleryIndex + 1);
    return index < 0 ? -index - 1 : index;
  }

  /** Adds {@code candidate}, which is in the galleries from that of {@code sizeIndex} on. */
  void add(Candidate candidate, int sizeIndex) {
    double similarity = candidate.similarity();
    length++;
    if (candidate.mated()) {
      mateSimilarity = selectBetter(mateSimilarity, similarity);
    } else {
      bestNonMatedBySize[sizeIndex] = selectBetter(bestNonMatedBySize[sizeIndex], similarity);
      worstNonMated = -selectBetter(-worstNonMated, -similarity);
    }
    retainCandidate(candidate);
  }

  /** Returns the list of this search in two disjoint parts of a gallery. */
  CandidateList merge(CandidateList other) {
    CandidateList merged = new CandidateList(bestNonMatedBySize.length, capacity);
    Arrays.setAll(
        merged.bestNonMatedBySize,
        i -> selectBetter(bestNonMatedBySize[i], other.bestNonMatedBySize[i]));
    merged.mateSimilarity = selectBetter(mateSimilarity, other.mateSimilarity);
    merged.worstNonMated = -selectBetter(-worstNonMated, -other.worstNonMated);
    merged.length = length + other.length;
    bestCandidates.forEach(merged::retainCandidate);
    other.bestCandidates.forEach(merged::retainCandidate);
    return merged;
  }

  /** Records that an external system may have omitted candidates to limit the list's length. */
  void markTruncated() {
    isTruncated = true;
  }

  /** Returns the best similarity that an omitted candidate can have; NaN if none was omitted. */
  double getOmittedBound() {
    return isTruncated ? -selectBetter(-worstNonMated, -mateSimilarity) : Double.NaN;
  }

  /** Returns the retained candidates, best first. */
  public List<Candidate> getBestCandidates() {
    return Collections.unmodifiableList(bestCandidates);
  }

  /** Returns the best retained candidate of another person. */
  public Optional<Candidate> findBestNonMated() {
    return bestCandidates.stream().filter(candidate -> !candidate.mated()).findFirst();
  }

  /** Returns the best similarity of any entry of the probe's person. */
  public double getMateSimilarity() {
    return mateSimilarity;
  }

  /** Returns the best non-mated similarity in the gallery of {@code sizeIndex}. */
  double getBestNonMated(int sizeIndex) {
    double best = Double.NaN;
    for (int i = 0; i <= sizeIndex; i++) {
      best = selectBetter(best, bestNonMatedBySize[i]);
    }
    return best;
  }

  double getWorstNonMated() {
    return worstNonMated;
  }

  /** Returns the number of candidates that were added. */
  public int getLength() {
    return length;
  }

  private void retainCandidate(Candidate candidate) {
    int index = bestCandidates.size();
    while (index > 0 && BEST_FIRST.compare(candidate, bestCandidates.get(index - 1)) < 0) {
      index--;
    }
    if (index < capacity) {
      if (bestCandidates.size() == capacity) {
        bestCandidates.remove(capacity - 1);
      }
      bestCandidates.add(index, candidate);
    }
  }

  static double selectBetter(double first, double second) {
    return Double.isNaN(first) || second > first ? second : first;
  }
}
