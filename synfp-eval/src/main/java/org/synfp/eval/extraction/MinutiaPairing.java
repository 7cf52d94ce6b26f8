package org.synfp.eval.extraction;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.Minutia;

/**
 * A one-to-one pairing of two lists of minutiae. Of all pairs within the tolerance, the nearest is
 * selected first, then the nearest of the remaining minutiae, and so on.
 */
public record MinutiaPairing(
    List<Pair> pairs, List<Minutia> unpairedTruth, List<Minutia> unpairedDetections) {
  /** The largest differences within a pair, inclusive. {@code maxDistance} is in pixels. */
  public record Tolerance(double maxDistance, double maxAngleDegrees) {
    /** Slightly more than a ridge period. */
    public static final int DEFAULT_DISTANCE = 12;

    public static final int DEFAULT_ANGLE = 30;
    public static final Tolerance DEFAULT = new Tolerance(DEFAULT_DISTANCE, DEFAULT_ANGLE);

    private static final int DISTANCE_LIMIT = 100;
    private static final int ANY_ANGLE = 180;

    public Tolerance {
      checkArgument(
          maxDistance > 0 && maxDistance <= DISTANCE_LIMIT,
          "the maximum distance must be above 0 and at most " + DISTANCE_LIMIT + " pixels, not %s",
          maxDistance);
      checkArgument(
          maxAngleDegrees > 0 && maxAngleDegrees <= ANY_ANGLE,
          "the maximum angle must be above 0 and at most " + ANY_ANGLE + " degrees, not %s",
          maxAngleDegrees);
    }

    Tolerance withAnyAngle() {
      return new Tolerance(maxDistance, ANY_ANGLE);
    }
  }

  /** A true minutia and its detection. */
  public record Pair(Minutia truth, Minutia detection) {
    double getOffsetX() {
      return detection.x() - truth.x();
    }

    double getOffsetY() {
      return detection.y() - truth.y();
    }

    double computeDistance() {
      return Math.sqrt(getOffsetX() * getOffsetX() + getOffsetY() * getOffsetY());
    }

    double computeAngleDegrees() {
      double difference = Math.toDegrees(Math.abs(detection.direction() - truth.direction()));
      return Math.min(difference, 360 - difference);
    }
  }

  private record Candidate(int truthIndex, int detectionIndex, Pair pair) {}

  static MinutiaPairing of(List<Minutia> truth, List<Minutia> detections, Tolerance tolerance) {
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < truth.size(); i++) {
      for (int j = 0; j < detections.size(); j++) {
        Pair pair = new Pair(truth.get(i), detections.get(j));
        if (pair.computeDistance() <= tolerance.maxDistance()
            && pair.computeAngleDegrees() <= tolerance.maxAngleDegrees()) {
          candidates.add(new Candidate(i, j, pair));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(candidate -> candidate.pair().computeDistance()));
    List<Pair> pairs = new ArrayList<>();
    BitSet pairedTruth = new BitSet();
    BitSet pairedDetections = new BitSet();
    for (Candidate candidate : candidates) {
      if (!pairedTruth.get(candidate.truthIndex())
          && !pairedDetections.get(candidate.detectionIndex())) {
        pairedTruth.set(candidate.truthIndex());
        pairedDetections.set(candidate.detectionIndex());
        pairs.add(candidate.pair());
      }
    }
    return new MinutiaPairing(
        pairs, listUnpaired(truth, pairedTruth), listUnpaired(detections, pairedDetections));
  }

  private static List<Minutia> listUnpaired(List<Minutia> minutiae, BitSet pairedIndexes) {
    return IntStream.range(0, minutiae.size())
        .filter(index -> !pairedIndexes.get(index))
        .mapToObj(minutiae::get)
        .toList();
  }
}
