package org.synfp.eval.matchers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.synfp.eval.matchers.KeypointTemplate.Keypoint;

/**
 * Scores two keypoint templates. It pairs keypoints with similar descriptors, takes each of the
 * most similar pairs as a hypothesis of the motion, and returns the largest weighted count of pairs
 * that agree with one hypothesis. Lengths are in pixels at 500 ppi.
 */
final class KeypointScorer {
  /** The Hamming distance, of 128 bits, at which the weight of a pair falls to 0. */
  private static final int MAX_DISTANCE = 44;

  /** The Hamming distance up to which a pair has the full weight of 1. */
  private static final int FULL_WEIGHT_DISTANCE = 34;

  /** Rejects most pairs by the even half of their descriptors alone. */
  private static final int MAX_EVEN_DISTANCE = MAX_DISTANCE / 2;

  /** Keypoints of one print within this Hamming distance count as repetitive. */
  private static final int MAX_REPETITION_DISTANCE = 38;

  private static final int MAX_HYPOTHESIS_COUNT = 16;

  /** The rotations of two consistent pairs differ by at most 16 degrees. */
  private static final double MIN_ROTATION_COSINE = 0.96;

  private static final double POSITION_TOLERANCE = 3;

  /** The position tolerance that skin deformation adds for each pixel between two pairs. */
  private static final double STRAIN_TOLERANCE = 0.12;

  /** Nearer keypoints share descriptor samples, so their agreement is weaker evidence. */
  private static final double INDEPENDENT_SEPARATION = 30;

  /** Two similar keypoints, and the rotation from the probe's to the candidate's. */
  private record Pair(Keypoint probe, Keypoint candidate, float cos, float sin, int distance) {
    static Pair of(Keypoint probe, Keypoint candidate, int distance) {
      int sign = Long.bitCount(probe.oddBits() ^ candidate.oddBits()) > Long.SIZE / 2 ? -1 : 1;
      float cos = probe.cos() * candidate.cos() + probe.sin() * candidate.sin();
      float sin = probe.cos() * candidate.sin() - probe.sin() * candidate.cos();
      return new Pair(probe, candidate, sign * cos, sign * sin, distance);
    }

    double computeWeight() {
      return Math.min(
          1, (double) (MAX_DISTANCE - distance) / (MAX_DISTANCE - FULL_WEIGHT_DISTANCE));
    }

    /** Returns the weight that {@code other} adds to this pair's motion: 0 for an outlier. */
    double computeSupport(Pair other) {
      if (cos * other.cos + sin * other.sin < MIN_ROTATION_COSINE) {
        return 0;
      }
      double dx = other.probe.x() - probe.x();
      double dy = other.probe.y() - probe.y();
      double errorX = other.candidate.x() - candidate.x() - (cos * dx - sin * dy);
      double errorY = other.candidate.y() - candidate.y() - (sin * dx + cos * dy);
      double separation = Math.sqrt(dx * dx + dy * dy);
      double tolerance = POSITION_TOLERANCE + STRAIN_TOLERANCE * separation;
      return errorX * errorX + errorY * errorY < tolerance * tolerance
          ? other.computeWeight() * Math.min(1, separation / INDEPENDENT_SEPARATION)
          : 0;
    }
  }

  private KeypointScorer() {}

  static double computeScore(KeypointTemplate probe, KeypointTemplate candidate) {
    List<Pair> pairs = new ArrayList<>();
    for (Keypoint keypoint : probe.keypoints) {
      addSimilarPairs(keypoint, candidate, pairs);
    }
    pairs.sort(Comparator.comparingInt(Pair::distance));
    double bestScore = 0;
    for (Pair hypothesis : pairs.subList(0, Math.min(pairs.size(), MAX_HYPOTHESIS_COUNT))) {
      double score = hypothesis.computeWeight();
      for (Pair pair : pairs) {
        score += hypothesis.computeSupport(pair);
      }
      bestScore = Math.max(bestScore, score);
    }
    return bestScore;
  }

  /**
   * Removes each keypoint that resembles another of the same print. Such keypoints lie where
   * parallel ridges cross a smooth outline or a crease, and match in any two prints.
   */
  static KeypointTemplate removeRepetitiveKeypoints(KeypointTemplate template) {
    return new KeypointTemplate(
        Arrays.stream(template.keypoints)
            .filter(keypoint -> isUnique(keypoint, template))
            .toList());
  }

  private static boolean isUnique(Keypoint keypoint, KeypointTemplate template) {
    List<Pair> pairs = new ArrayList<>();
    addSimilarPairs(keypoint, template, pairs);
    // One pair is that of the keypoint with itself.
    return pairs.stream().filter(pair -> pair.distance <= MAX_REPETITION_DISTANCE).count() == 1;
  }

  private static void addSimilarPairs(
      Keypoint keypoint, KeypointTemplate candidate, List<Pair> pairs) {
    int endIndex = candidate.getEndIndex(keypoint);
    for (int i =
            findSimilar(
                keypoint.evenBits(),
                candidate.evenBits,
                candidate.getStartIndex(keypoint),
                endIndex);
        i < endIndex;
        i = findSimilar(keypoint.evenBits(), candidate.evenBits, i + 1, endIndex)) {
      int evenDistance = Long.bitCount(keypoint.evenBits() ^ candidate.evenBits[i]);
      int oddDistance = Long.bitCount(keypoint.oddBits() ^ candidate.oddBits[i]);
      int distance = evenDistance + Math.min(oddDistance, Long.SIZE - oddDistance);
      if (distance < MAX_DISTANCE) {
        pairs.add(Pair.of(keypoint, candidate.keypoints[i], distance));
      }
    }
  }

  /**
   * Returns the first index from {@code startIndex} whose bits are similar, or {@code endIndex}.
   * The JIT unrolls this loop only while it contains no allocation.
   */
  private static int findSimilar(long bits, long[] candidateBits, int startIndex, int endIndex) {
    for (int i = startIndex; i < endIndex; i++) {
      if (Long.bitCount(bits ^ candidateBits[i]) <= MAX_EVEN_DISTANCE) {
        return i;
      }
    }
    return endIndex;
  }
}
