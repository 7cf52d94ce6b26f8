package org.synfp.eval.matchers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.eval.matchers.KeypointTemplate.Keypoint;

/**
 * Finds the strongest extrema of the {@link RidgeDetail}, and describes each by 128 signs of the
 * detail around it, in a frame that is aligned with the ridge. Lengths are in pixels at 500 ppi.
 */
final class KeypointExtractor {
  /** The limit for bright keypoints, and for dark ones. */
  private static final int MAX_KEYPOINT_COUNT = 300;

  private static final int SUPPRESSION_RADIUS = 2;
  private static final int BORDER_WIDTH = 6;
  private static final double SAMPLE_SPACING_ALONG = 4;
  private static final double SAMPLE_SPACING_ACROSS = 3;

  /** Nearer samples lie on the extremum itself, so their signs are alike in all keypoints. */
  private static final double MIN_SAMPLE_DISTANCE = 5.5;

  /** The position of a descriptor sample, relative to the keypoint and the ridge. */
  private record Offset(double along, double across) {
    double computeLength() {
      return Math.sqrt(along * along + across * across);
    }
  }

  private record Extremum(int x, int y, float strength) {}

  /** Half of a disc of samples. The other half is its reflection through the keypoint. */
  private static final List<Offset> SAMPLE_OFFSETS = createSampleOffsets();

  private final RidgeDetail detail;
  private final FloatGrid residual;

  private KeypointExtractor(RidgeDetail detail) {
    this.detail = detail;
    this.residual = detail.residual;
  }

  static KeypointTemplate extractTemplate(GreyImage image) {
    KeypointExtractor extractor = new KeypointExtractor(new RidgeDetail(image));
    return new KeypointTemplate(
        Stream.concat(extractor.findKeypoints(1), extractor.findKeypoints(-1)).toList());
  }

  /** {@code sign} is 1 for maxima and -1 for minima. */
  private Stream<Keypoint> findKeypoints(int sign) {
    List<Extremum> extrema = new ArrayList<>();
    for (int y = BORDER_WIDTH; y < residual.height - BORDER_WIDTH; y++) {
      for (int x = BORDER_WIDTH; x < residual.width - BORDER_WIDTH; x++) {
        if (isExtremum(y * residual.width + x, sign) && detail.isForeground(x, y)) {
          extrema.add(new Extremum(x, y, sign * residual.at(x, y)));
        }
      }
    }
    return extrema.stream()
        .sorted(Comparator.comparingDouble(Extremum::strength).reversed())
        .limit(MAX_KEYPOINT_COUNT)
        .map(extremum -> describeKeypoint(extremum.x, extremum.y, sign > 0));
  }

  private boolean isExtremum(int index, int sign) {
    float[] values = residual.values;
    float strength = sign * values[index];
    if (strength <= sign * values[index - 1] || strength <= sign * values[index + 1]) {
      return false;
    }
    for (int dy = -SUPPRESSION_RADIUS; dy <= SUPPRESSION_RADIUS; dy++) {
      for (int dx = -SUPPRESSION_RADIUS; dx <= SUPPRESSION_RADIUS; dx++) {
        int neighbour = index + dy * residual.width + dx;
        if (neighbour != index && sign * values[neighbour] >= strength) {
          return false;
        }
      }
    }
    return true;
  }

  private Keypoint describeKeypoint(int column, int row, boolean isBright) {
    double x = column + interpolatePeak(column, row, 1, 0);
    double y = row + interpolatePeak(column, row, 0, 1);
    double orientation = detail.sampleOrientation(x, y);
    double cos = StrictMath.cos(orientation);
    double sin = StrictMath.sin(orientation);
    long evenBits = 0;
    long oddBits = 0;
    for (Offset offset : SAMPLE_OFFSETS) {
      double dx = offset.along * cos - offset.across * sin;
      double dy = offset.along * sin + offset.across * cos;
      double forward = detail.sampleResidual(x + dx, y + dy);
      double backward = detail.sampleResidual(x - dx, y - dy);
      evenBits = (evenBits << 1) | (forward + backward > 0 ? 1 : 0);
      oddBits = (oddBits << 1) | (forward > backward ? 1 : 0);
    }
    int bucket = KeypointTemplate.computeBucket(isBright, detail.computePhase(x, y, cos, sin));
    return new Keypoint((float) x, (float) y, (float) cos, (float) sin, bucket, evenBits, oddBits);
  }

  /** Returns the offset along (dx, dy) of the vertex of the parabola through three pixels. */
  private double interpolatePeak(int x, int y, int dx, int dy) {
    double before = residual.at(x - dx, y - dy);
    double after = residual.at(x + dx, y + dy);
    return 0.5 * (before - after) / (before - 2 * residual.at(x, y) + after);
  }

  /**
   * Returns the nearest 64 points of a staggered lattice, one for each bit of a descriptor half.
   */
  private static List<Offset> createSampleOffsets() {
    int latticeRadius = 10;
    List<Offset> offsets = new ArrayList<>();
    for (int row = 0; row <= latticeRadius; row++) {
      for (int column = row == 0 ? 1 : -latticeRadius; column <= latticeRadius; column++) {
        offsets.add(
            new Offset(
                (column + 0.5 * (row % 2)) * SAMPLE_SPACING_ALONG, row * SAMPLE_SPACING_ACROSS));
      }
    }
    return offsets.stream()
        .filter(offset -> offset.computeLength() > MIN_SAMPLE_DISTANCE)
        .sorted(Comparator.comparingDouble(Offset::computeLength))
        .limit(Long.SIZE)
        .toList();
  }
}
