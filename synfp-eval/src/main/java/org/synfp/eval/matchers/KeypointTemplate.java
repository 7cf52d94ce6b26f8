package org.synfp.eval.matchers;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The keypoints of one print, sorted by bucket. Immutable. The descriptors are repeated in
 * primitive arrays for the inner loop of {@link KeypointScorer}.
 */
public final class KeypointTemplate {
  /** The number of phase intervals from the centre of a valley to the centre of a ridge. */
  private static final int PHASE_COUNT = 32;

  /** Keypoints whose buckets differ by more are not compared. */
  private static final int BUCKET_TOLERANCE = 4;

  /** The buckets of one polarity, with empty ones on both sides that separate the polarities. */
  private static final int POLARITY_BUCKET_COUNT = PHASE_COUNT + 1 + 2 * BUCKET_TOLERANCE;

  /**
   * A local extremum of the {@link RidgeDetail}.
   *
   * @param cos the x component of the unit vector along the ridge, whose sign is arbitrary
   * @param sin its y component
   * @param bucket the result of {@link #computeBucket}
   * @param evenBits the half of the descriptor that a rotation by 180 degrees preserves
   * @param oddBits the half of the descriptor that a rotation by 180 degrees inverts
   */
  record Keypoint(
      float x, float y, float cos, float sin, int bucket, long evenBits, long oddBits) {}

  final Keypoint[] keypoints;
  final long[] evenBits;
  final long[] oddBits;

  /** For each bucket, the number of keypoints in all lower buckets. */
  private final int[] bucketStarts = new int[2 * POLARITY_BUCKET_COUNT + 1];

  KeypointTemplate(List<Keypoint> unsorted) {
    keypoints =
        unsorted.stream()
            .sorted(Comparator.comparingInt(Keypoint::bucket))
            .toArray(Keypoint[]::new);
    evenBits = Arrays.stream(keypoints).mapToLong(Keypoint::evenBits).toArray();
    oddBits = Arrays.stream(keypoints).mapToLong(Keypoint::oddBits).toArray();
    for (Keypoint keypoint : keypoints) {
      bucketStarts[keypoint.bucket + 1]++;
    }
    for (int bucket = 1; bucket < bucketStarts.length; bucket++) {
      bucketStarts[bucket] += bucketStarts[bucket - 1];
    }
  }

  /** Returns the bucket for a polarity and a {@linkplain RidgeDetail#computePhase phase}. */
  static int computeBucket(boolean isBright, double phase) {
    return (isBright ? 0 : POLARITY_BUCKET_COUNT) + BUCKET_TOLERANCE + (int) (phase * PHASE_COUNT);
  }

  /** Returns the index of the first keypoint to compare with {@code other}. */
  int getStartIndex(Keypoint other) {
    return bucketStarts[other.bucket - BUCKET_TOLERANCE];
  }

  /** Returns the index after the last keypoint to compare with {@code other}. */
  int getEndIndex(Keypoint other) {
    return bucketStarts[other.bucket + BUCKET_TOLERANCE + 1];
  }
}
